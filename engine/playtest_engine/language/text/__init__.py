"""From a text to a tree of sentences."""
