"""Makes up sentences from the table of forms, and damages real texts."""

from collections import defaultdict
from functools import cache

from playtest_engine.language.text.grammar import FORMS, Slot

NAMES = [
    "score",
    "bet",
    "coins",
    "hand",
    "spot",
    "discs",
    "deck",
    "discard pile",
    "led suit",
    "dealer",
    "target",
]
LEAVES = {
    "numeral": ["0", "1", "1", "2", "2", "3", "7", "13", "40", "-2", "999999999"],
    "quoted": ['"Hold"', '"Go on"', '"safe"'],
    "word": ["hearts", "red", "Queen", "Ace", "spades"],
    "name": [*NAMES, "suit", "rank", "value", "row"],
    "step": ["rest"],
    "own_adjective": ["strong"],
}
DEFINITIONS = """To rest:
  Gain 1 coin.
A card is strong if its value is at least 10.
When you play a King, you are "safe" this round.
"""
# Most phrases made up blindly are of the wrong kind, so slots often get one that is known to make sense.
SOUND = {
    "things": [
        *(
            "a card",
            "2 cards",
            "a red card",
            "it",
            "them",
            "you",
            "each player",
            "the next player",
            "another player",
        ),
        *("your pawn", "a disc", "an empty space", "your hand", "the discard pile", "your score", "2 coins"),
        *("the top card of the deck", "the player with the most coins", "any number of cards", "the dealer"),
    ],
    "value": ["2", "the die", "your score", "your coins", "the number of cards in your hand"],
    "condition": ["the die is odd", "you have a heart", "your score is at least 2", "a player has 4 cards"],
    "sentence": [
        "draw a card",
        "each player gains 1 coin",
        "you may discard a card",
        "end your turn",
        "roll the die",
    ],
}


@cache
def _variants():
    found = defaultdict(list)
    for form in FORMS.values():
        usable = [each for each in form.variants() if not any(_is_unusable(part) for part in each)]
        found[form.category] += [usable] * bool(usable)
    return found


def _is_unusable(part):
    return isinstance(part, Slot) and (part.category.endswith("_lines") or part.category.startswith("new_"))


def phrase(category, luck, depth=0):
    if category in LEAVES:
        return luck.choice(LEAVES[category])
    if category in SOUND and luck.random() < 0.22 * depth:
        return luck.choice(SOUND[category])
    variants = [luck.choice(luck.choice(_variants()[category])) for _ in range(1 + depth // 2)]
    shortest = min(variants, key=lambda variant: sum(isinstance(part, Slot) for part in variant))
    words = [phrase(part.category, luck, depth + 1) if isinstance(part, Slot) else part for part in shortest]
    return " ".join(words).replace(" ,", ",").replace(" 's", "'s")


def sentence(category, luck):
    while True:
        try:
            text = phrase(category, luck)
        except IndexError:
            continue  # It came to a phrase that always needs a block or a new name.
        if len(text.split()) <= 30:
            return text[0].upper() + text[1:] + "."


def damaged(text, luck):
    """The text with a few words, marks or lines lost, doubled or swapped."""
    pieces = text.replace("\n", " \n ").split(" ")
    junk = [
        '"',
        ":",
        "#",
        "(",
        ")",
        "'s",
        "\t",
        "-",
        "0",
        "10000000000",
        "{seat:9}",
        "{0}",
        "é",
        "\0",
        "\n",
        "1,000",
    ]
    for _ in range(luck.randint(1, 4)):
        at = luck.randrange(len(pieces))
        pieces[at : at + luck.randint(0, 2)] = luck.choice([[], [luck.choice(junk)], [luck.choice(pieces)]])
    return " ".join(pieces).replace(" \n ", "\n")
