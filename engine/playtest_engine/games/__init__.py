"""One folder per game. A folder with a `definition.py` is on offer everywhere."""
