"""VS Code's tokenizer and grammars, for the comparison of scopes and for the benchmark."""
