"""The sentences and phrases that are offered first, because most games need them.

`{kind}` is one of the game's own names (see `lexicon`), `[…]` is an example to change, and `<name>` is a name
that the student gives. What makes no sense at a place is left out by `trial`, so nothing here need be sure.
"""

from typing import NamedTuple

NAME = "<name>"


class Named(NamedTuple):
    """A sentence that needs a name first."""

    label: str
    pattern: str
    example: str


def _lines(text: str) -> list[str | Named]:
    return [each.strip() for each in text.split("|")]


_THEN = ":\n  Do nothing."
_CHOOSE = 'Choose one:\n  ["Go on"]\n  ["Stop"]:\n    Do nothing.'
_CHOOSE_TO_STOP = 'Choose one:\n  ["Go on"]\n  ["Stop"]:\n    End your turn.'
IN_A_LOOP: dict[str | Named, str] = {_CHOOSE: _CHOOSE_TO_STOP}
"""What is offered in place of an entry inside a "Repeat", which nothing else would end."""

_CARDS = _lines(
    "Draw a card to your {my_pile}. | {hand?}Draw [a card]. | {hand?}Play [a card]. | Discard your {my_pile}."
    "| {hand?}Discard [a card]. | {hand?}You may play [a card]. | {hand?}Play [a card] to your {my_pile}."
    "| Turn up a card onto the {table_pile}. | {hand?}Take a random card from [another player]."
    "| {hand?}Give a card to [the next player]. | {hand?}Draw back up to [5] cards. | {cards?}Discard it."
    "| Shuffle the {table_pile} into the {deck}. | {hand?}Reveal [a card]. | Take the {table_pile}."
)
_NUMBERS = _lines(
    "{die?}Roll the die. | Gain [1] {amount}. | Add the total {number_property} of your {my_cards} to your "
    "{my_counter}. | {die?}Add the die to your {my_counter}. | Lose [1] {amount}."
    "| Set your {my_counter} to [0]."
    "| Add its {number_property} to your {my_counter}. | Add the number of cards in your {my_cards} to your "
    "{my_counter}. | Add [1] to the {table_counter}. | Steal [1] {amount} from [another player]."
)
_BOARD = _lines(
    "{track?}{die?}Move your {pawn} forward by the die, stopping at the end."
    "| {track?}Move your {pawn} forward [2] spaces, stopping at the end."
    "| {grid?}Put a {pawn} on an empty space."
    "| {grid?}Move a {pawn} to an empty space next to it. | {grid?}Drop a {pawn} into a column."
    "| {track?}Put your {pawn} on space [1]. | {track?}Move your {pawn} back [2] spaces."
)
_FLOW: list[str | Named] = [
    f"If it is a {{card}}{_THEN}",
    f"{{die?}}If the die shows [1]{_THEN}",
    _CHOOSE,
    f"Repeat{_THEN}",
    f"If your {{my_counter}} is at least [10]{_THEN}",
    f"If you have [2] {{card}} cards in your {{my_cards}}{_THEN}",
    f"{{hand?}}If [your hand is empty]{_THEN}",
    f"{{grid?}}If you have [3] {{pawn}} in a line{_THEN}",
    f"If [the round number] is [1]{_THEN}",
    f"Repeat [3] times{_THEN}",
    f"Everyone at once{_THEN}",
    f"[Each player]{_THEN}",
    f"With a [25]% chance{_THEN}",
    f"Once a game{_THEN}",
    "Choose [another player].",
    "{step}.",
]
_TURNS: list[str | Named] = [
    *_lines("{turns?}End your turn. | You win. | {turns?}Take another turn. | {turns?}Miss a turn."),
    *_lines("You are out. | The game ends. | The game is a draw. | {turns?}Reverse the order of play."),
    Named("Mark a player, such as “safe”", f'You are "{NAME}" this round.', "safe"),
]
_FOLLOWING = [f"Otherwise{_THEN}", f"If you cannot{_THEN}", "Stop repeating."]
_SET_UP = _lines(
    "{hand?}Deal [5] cards to each player. | {hand?}Deal all the cards."
    "| Turn up a card onto the {table_pile}."
    "| Each player gains [3] {amount}. | Roll for the order of play. | A random player becomes the {role}."
)
_PIECES: list[str | Named] = [
    Named(
        "A deck of your own cards", f'A deck with these cards:\n  [10] "{NAME}" cards with value [1].', "Coin"
    ),
    "A standard deck.",
    "A discard pile, face up.",
    "Each player has a hand that only they see.",
    Named("A pile in front of each player", f"Each player has a face-up pile called their {NAME}.", "loot"),
    Named("A pile on the table", f"A face-up pile called the {NAME}.", "market"),
    Named("A second deck", f'A {NAME} deck with these cards:\n  [10] ["Storm"] cards.', "event"),
]
_COUNTERS: list[str | Named] = [
    "A die.",
    "Each player has a score, starting at [0].",
    Named("Something that each player counts", f"Each player has [0] {NAME}.", "coins"),
    Named("A counter on the table", f"A counter called the {NAME}.", "bank"),
    "[2] dice.",
    Named("A role that one player has", f"A player called the {NAME}.", "dealer"),
    "The players form [2] teams.",
]
_BOARDS = _lines(
    "A track of [30] spaces. | {track?}Each player has a pawn on space [1]. | A grid of [4] by [4]."
    "| A loop of [20] spaces. | {grid?}Each player has [8] pieces called [discs]."
)
_BOARDS.append('A grid drawn as:\n  . . .\n  . w .\n  . . .\n  w is ["water"].')
_SETTINGS: list[str | Named] = [
    Named("A number that can be tuned", f"The {NAME} is [10], from [1] to [100].", "target"),
    Named("A switch", f"The {NAME} is off.", "long game"),
    Named("A choice of variants", f'The {NAME} is ["slow"] or ["fast"].', "pace"),
    Named("A chance", f"The {NAME} is [25]%.", "risk"),
]
_WHEN: list[str | Named] = [
    f"When your {{pawn}} lands on a {{painted}} space{_THEN}",
    *_lines("When the {deck} runs out, shuffle the {table_pile} into it."),
    f"{{hand?}}When you play a {{card}}{_THEN}",
    f"When you draw a {{card}}{_THEN}",
    f"{{die?}}When you roll a [6]{_THEN}",
    f"{{track?}}When your {{pawn}} lands on space [5]{_THEN}",
    f"{{turns?}}At the [start] of your turn{_THEN}",
    f"At the [end] of each round{_THEN}",
    f"When your {{my_counter}} is at least [10]{_THEN}",
    *_lines("{hand?}You cannot play a {card} if [you have 1 card]. | {hand?}You can hold at most [7] cards."),
    *_lines("{die?}Instead of rolling the die, roll [2] dice. | {standard?}[Queens] are wild."),
]
_ENDINGS = _lines(
    "When your {my_counter} is at least [20], you win. | {hand?}When your hand is empty, you win."
    "| The game lasts [10] rounds. | Who wins: the highest {my_counter}."
    "| When the {deck} runs out, the game ends."
    "| Who wins: the [most] cards in their {my_cards}."
    "| {track?}When your {pawn} lands on the last space, you win."
    "| {grid?}When you have [3] {pawn} in a line, you win. | The last player left wins."
)
DISCARD_PILE = "A discard pile, face up."
WITH_A_PIECE = (
    ("Cards", "hand", "{cards?}Draw [a card].", "Each player has a hand that only they see."),
    (
        "Cards",
        "my_pile",
        "{cards?}Draw a card to your [loot].",
        "Each player has a face-up pile called their loot.",
    ),
    ("Cards", "discard", "Discard your {my_pile}.", DISCARD_PILE),
    ("Cards", "discard", "{hand?}Play [a card].", DISCARD_PILE),
    ("Cards", "discard", "{hand?}Discard [a card].", DISCARD_PILE),
    ("Dice and points", "die", "Roll the die.", "A die."),
    ("Dice and points", "my_counter", "Gain [1] point.", "Each player has a score, starting at 0."),
    ("Board", "pawn", "{track?}Move your pawn forward [2] spaces.", "Each player has a pawn on space 1."),
    ("Board", "pawn", "{grid?}Put a disc on an empty space.", "Each player has 8 pieces called discs."),
    (
        "Getting ready",
        "hand",
        "{cards?}Deal [5] cards to each player.",
        "Each player has a hand that only they see.",
    ),
)
"""For a game that lacks a usual piece: the group, what it lacks, a sentence, and the piece for it."""
SECTIONS: dict[str, str | Named] = {
    "pieces_heading": "Pieces:",
    "set_up": f"Set-up{_THEN}",
    "each_turn": f"On your turn{_THEN}",
    "each_round": f"Each round{_THEN}",
    "players_heading": "Players: [2] to [4], usually [3]",
    "settings_heading": "Settings:",
}
"""Those that a rulebook has once, by their form. A bare heading goes on to ask for its first line."""
_MORE_SECTIONS: list[str | Named] = [
    Named("A house rule, with its own switch", f'House rule "{NAME}":', "Lucky six"),
    Named("A step that other sentences can use", f"To {NAME}{_THEN}", "cash in"),
    Named("A value with a name", f"Your {NAME} means [your {{my_counter}}] times [2].", "wealth"),
    Named("A kind of card", f"A card is {NAME} if [its {{number_property}} is at least 3].", "strong"),
    Named("A bot with its own character", f'Bot "{NAME}":', "Careful"),
    Named("A note for readers", f"Note: {NAME}", "Shuffle well."),
    Named("Who made the game", f"By: {NAME}", "Our group"),
]

_ACTIONS = {"Cards": _CARDS, "Dice and points": _NUMBERS, "Board": _BOARD, "If, repeat and choose": _FLOW}
_RULES = {"When something happens": _WHEN, "Winning": _ENDINGS}
SENTENCES: dict[str, dict[str, list[str | Named]]] = {
    "sentence": {**_ACTIONS, "Turns and winning": _TURNS, "After the lines above": [*_FOLLOWING]},
    "set_up": {"Getting ready": _SET_UP, **_ACTIONS},
    "piece": {"Cards": _PIECES, "Dice and counters": _COUNTERS, "Boards": _BOARDS},
    "card": {
        "Cards": [
            Named("Cards with a value", f'[5] "{NAME}" cards with value [1].', "Pearl"),
            Named("Cards with only a name", f'[5] "{NAME}" cards.', "Shark"),
            Named("Cards that do something when played", f'[5] "{NAME}" cards{_THEN}', "Gift"),
            "A card for each value from [1] to [10].",
        ]
    },
    "option": {"Options": [Named("Another option", f'"{NAME}"{_THEN}', "Rest")]},
    "setting": {"Settings": _SETTINGS},
    "section": {**_RULES, "New parts": _MORE_SECTIONS},
    "member": {**_RULES, "Pieces": [*_PIECES, *_COUNTERS], "Settings": _SETTINGS},
    "advice": {
        "How this bot plays": _lines(
            "Choose {option} if your {my_counter} is at least [10]. | Choose {option}."
            "| Choose {option} if the total {number_property} of your {my_cards} is at least [5]."
            "| {hand?}Play the [highest] card. | {hand?}Discard the [lowest] card. | Always play."
            "| Never play."
        )
    },
    "preset": {"Values": _lines("The {setting} is [10]. | The {switch} is [on]. | [3] players.")},
}

_COUNTS = (
    "your {my_counter} | the {table_counter} | {defined} | the {setting} | {die?}the die"
    "| the total {number_property} of your {my_cards} | the number of cards in your {my_cards}"
    "| its {number_property} | the number of {card} cards in your {my_cards}"
    "| the number of cards in the {deck}"
    "| the number of players | the round number | the next player's {my_counter}"
)
_PLAYERS = (
    "you | the next player | another player | each player | each other player | the previous player | they"
    "| the player with the highest {my_counter} | the player with the lowest {my_counter} | a random player"
    "| the player with the most cards in their {my_cards} | the player in last place | a player | the {role}"
)
_TESTS = (
    "your {my_counter} is at least 10 | your {my_cards} is empty | {die?}the die shows 6"
    "| {die?}the die is odd"
    "| it is a {card} | the {deck} is empty | you have a {card} in your {my_cards} | {hand?}you have 1 card"
    "| you have 2 {card} cards in your {my_cards}"
    "| the total {number_property} of your {my_cards} is at least 10"
    "| you have 2 cards of the same name in your {my_cards} | you are in last place | you are {mark}"
    "| the {switch} is on | the {variant} | the {table_counter} is at least 10 | it is the first round"
    "| {grid?}you have 3 {pawn} in a line | {grid?}no space is empty | you chose {option} | it is {adjective}"
)
_DEEDS = (
    "play a {card} | draw a {card} | {cards?}play a card | {cards?}draw a card | {cards?}discard a card"
    "| {die?}roll a 6 | {die?}roll the die | {track?}land on space 5 | {track?}land on the last space"
    "| {track?}land on another player's {pawn} | {track?}pass space 5 | gain {amount} | choose {option} | win"
)
PHRASES: dict[str, str] = {
    "player": _PLAYERS,
    "cards": "a card | 2 cards | a {card} | a random card | your highest card | your lowest card | it"
    "| your {my_cards} | up to 2 cards | any number of cards | all your cards | the top card of the {deck}"
    "| the top card of the {table_pile} | 2 cards of the same {property} | the {table_pile}",
    "pile": "your {my_cards} | the {table_pile} | the {deck} | the next player's {my_cards}"
    "| their {my_cards}",
    "counter": "your {my_counter} | the {table_counter} | their {my_counter} | the {remembered} | the {role}",
    "amounts": "1 {amount} | 2 {amount} | half your {amount} | {die?}as many {amount} as the die",
    "board": "your {pawn} | a {pawn} | another player's {pawn} | {pawn?}an empty space | {track?}space 1"
    "| {track?}the last space | {die?}the die | {die?}2 dice | {pawn?}a {mark} space",
    "value": f"{_COUNTS} | 1",
    "condition": _TESTS,
    "description": "card | {card} | player | {my_cards} | {my_counter} | {pawn} | {pawn?}empty space"
    "| {die?}die",
    "description of cards": "card | {card} | {adjective} card | {standard?}red card | {standard?}black card"
    "| {standard?}face card | {standard?}odd card | {standard?}even card | random card | highest card"
    "| lowest card",
    "description of player": "player | other player | random player | opponent | {role}",
    "description of pile": "{my_cards} | {table_pile} | {deck}",
    "description of number": "{my_counter} | {amount} | {table_counter} | {setting} | {number_property}",
    "name": "{my_counter} | {my_cards} | {table_pile} | {deck} | {table_counter} | {setting} | {property}"
    "| {cards?}name | {pawn} | {remembered} | {role} | {switch} | {chance}",
    "word": "{card} | {standard?}red | {standard?}black | {mark} | {option}",
    "state": "{mark} | {option} | on | off | empty | at least 10",
    "state of number": "at least 10 | more than 10 | less than 10 | exactly 10 | odd | even | 1 or 2",
    "state of cards": "a {card} | {adjective} | {standard?}red | {standard?}black | odd | even"
    "| worth at least 3",
    "state of pile": "empty | not empty",
    "state of player": "{mark} | out | the {role}",
    "adjective": "{mark} | empty | occupied | odd | even",
    "adjective of cards": "{standard?}red | {standard?}odd | {adjective} | random | highest | lowest",
    "adjective of player": "other | random",
    "quality": "{grid?}next to your {pawn} | {grid?}on the edge",
    "quality of cards": "from your {my_cards} | in the {table_pile} | with a {number_property} of at least 3"
    "| of the same {property} as the top card of the {table_pile}",
    "quality of player": "with the highest {my_counter} | who is {mark} | except you | who has a {card}",
    "predicate": "is {mark} | is empty | is at least 10",
    "predicate of number": "is at least 10 | is more than 10 | is less than 10 | is odd | is even | is 1",
    "predicate of cards": "is a {card} | is not a {card} | is {adjective} | is worth at least 3",
    "predicate of pile": "is empty | is not empty | has a {card} | has at least 3 cards",
    "predicate of player": "has a {card} | is {mark} | is in last place | is in first place"
    "| has the highest {my_counter} | has 3 {amount} | {hand?}has 1 card | chose {option}",
    "deed": _DEEDS,
    "event": " | ".join(f"you {deed.strip()}" for deed in _DEEDS.split("|")),
    "ranking": "highest {my_counter} | lowest {my_counter} | most cards in their {my_cards}"
    "| fewest cards in their {my_cards} | highest card in their {my_cards}"
    "| most {card} cards in their {my_cards}"
    "| highest total {number_property} of their {my_cards} | {track?}furthest ahead",
    "owner": "your | their | its | the next player's | another player's | each player's",
}
"""By the category of phrase and what it is about, or for things by their kind."""

WRAPPERS: dict[str, str] = {
    "sentence": "if {condition}, @ | you may @ | each player @ | the next player @ | another player @"
    "| with a [25]% chance, @ | once a game, @",
    "action": "@ [2] times | @ and {action} | @ until {condition} | @ for each {description} | @ or {action}",
    "condition": "@ and {condition} | @ or {condition}",
    "value": "@ plus [1] | @ minus [1] | @ times [2] | half of @",
    "description": "{adjective} @ | @ {quality}",
    "state": "@ or {state}",
    "things": "@ or {things}",
}
"""Longer phrases that hold a phrase of the category, at `@`. Here `{…}` is any phrase of that category."""
