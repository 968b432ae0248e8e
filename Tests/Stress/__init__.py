"""Puts the daemon under load, from outside. `scripts/stress` builds it and runs this package."""
