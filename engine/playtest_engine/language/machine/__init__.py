"""The interpreter and its bots. One source runs as plain Python, and compiled by Numba."""
