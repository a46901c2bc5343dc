"""The rule language: a rulebook in plain sentences is the program that tables and bots play.

`text/` reads it, `forms/` is the table of sentence forms, `translation/` is what those forms build code
with, and `machine/` runs that code.
"""
