"""Compares the lexer with the syntax layer on real files. `scripts/sweep` fetches them and runs this package."""
