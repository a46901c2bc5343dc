"""Starts a rulebook from a student's own description of their game."""

import re


def rulebook_from_words(title: str, prose: str) -> str:
    """What is not understood stays as rules in words."""
    said = [" ".join(each.replace("#", "").split()) for each in re.split(r"(?<=[.!?])\s+|\n", prose)]
    lines = [f"Game: {' '.join(title.split())}", "", *(f"In words: {each}" for each in said if each)]
    return "\n".join(lines) + "\n"
