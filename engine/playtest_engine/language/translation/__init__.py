"""From a tree of sentences to a program of integers."""
