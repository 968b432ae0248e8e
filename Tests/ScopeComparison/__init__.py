"""Compares the scopes that limn gives with those of VS Code's tokenizer. Tests/Tools/check_textmate runs it."""
