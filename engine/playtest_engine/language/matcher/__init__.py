"""Finds the sentences of the rule language that say what a student wrote in their own words.

`lexicon` turns words into concepts. Several readers then propose ideas, and `placement` keeps only those that
load in this game.
"""

from playtest_engine.language.matcher.cookbook import Recipe, cookbook
from playtest_engine.language.matcher.errors import house_rules_for, with_suggestions
from playtest_engine.language.matcher.placement import Blank, Offer
from playtest_engine.language.matcher.prose import rulebook_from_words
from playtest_engine.language.matcher.search import in_words, offers

__all__ = [
    "Blank",
    "Offer",
    "Recipe",
    "cookbook",
    "house_rules_for",
    "in_words",
    "offers",
    "rulebook_from_words",
    "with_suggestions",
]
