"""Make a game: the ways to start one, and the page on which it is first written."""
