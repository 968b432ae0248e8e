"""Drives Neovim as its user interface, for the tests of the plugin and for the benchmark."""
