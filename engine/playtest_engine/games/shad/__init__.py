"""Shad: rotate pieces of cloth into groups, dye them, and fill every order."""
