"""Measures limn beside its peers. `scripts/bench` installs them and runs this package."""
