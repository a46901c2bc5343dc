"""The table of sentence forms. Each is a pattern, an example, and a function that translates it.

In these functions `c` is the translator and `n` is the phrase. Their docstrings are the reference manual,
whose chapters are these modules, in this order.
"""

from playtest_engine.language.forms import (
    advice,
    board,
    cards,
    choices,
    conditions,
    counters,
    decks,
    descriptions,
    dice,
    endings,
    events,
    groups,
    headings,
    looks,
    matches,
    numbers,
    pawns,
    pieces,
    places,
    qualities,
    rules,
    sentences,
    talk,
    things,
    turns,
)

CHAPTERS = (
    *(headings, pieces, decks, board, looks, sentences, cards, dice, counters, pawns, choices, talk, turns),
    *(endings, matches, rules, events, things, descriptions, qualities, places, groups, numbers, conditions),
    advice,
)
