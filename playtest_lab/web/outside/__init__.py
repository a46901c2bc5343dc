"""Blind playtests: the plain pages that a link opens, and the group's controls for its links."""
