"""Holds limn to what it has promised. `Tests/Tools/check_compatibility` runs this package."""
