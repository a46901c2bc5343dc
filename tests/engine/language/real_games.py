"""The example rulebooks and house rules, and a record of their games to make assertions on."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import indent

from playtest_engine import language
from playtest_engine.game import EVERYTHING
from playtest_engine.language.game import rulebook_game

EXAMPLES = Path(__file__).parents[3] / "examples" / "rulebooks"
TEMPLATES = Path(language.__file__).parent / "templates"
PROTOTYPES = sorted(path.stem for path in EXAMPLES.glob("*.rules"))
HOUSE_RULES = tomllib.loads((EXAMPLES / "house-rules.toml").read_text(encoding="utf-8"))


def text_of(name):
    return ((EXAMPLES if name in PROTOTYPES else TEMPLATES) / f"{name}.rules").read_text(encoding="utf-8")


def _changed(text, changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def without_house_rule(name):
    return _changed(text_of(HOUSE_RULES[name]["game"]), HOUSE_RULES[name].get("undo", []))


def with_house_rule(name):
    text = _changed(without_house_rule(name), HOUSE_RULES[name].get("replaces", []))
    return f'{text}\nHouse rule "{name}":\n{indent(HOUSE_RULES[name]["sentences"], "  ")}\n'


game_of = cache(rulebook_game)


def _plain(shown):
    """A view without the marks that tell a board how to draw it."""
    if isinstance(shown, list):
        return [_plain(each) for each in shown]
    if not isinstance(shown, dict):
        return shown
    for key in ("$seats", "$card", "$die", "pawns"):
        if key in shown:
            return _plain(shown[key])
    return {key: _plain(each) for key, each in shown.items()}


def _told(match):
    """Seats are written as P0, P1 and so on."""
    return [re.sub(r"\{seat:(\d)\}", r"P\1", e.text) for e in match.take_events() if EVERYTHING in e.viewers]


@dataclass
class Move:
    seat: int
    prompt: str
    offered: list[str]
    label: str
    before: dict
    after: dict
    lines: list[str]
    """What the log says from this move up to the next."""

    @property
    def log(self):
        return " ".join(self.lines)


@dataclass
class Record:
    opening: list[str]
    moves: list[Move]
    outcome: object

    @property
    def lines(self):
        return [*self.opening, *(line for move in self.moves for line in move.lines)]

    @property
    def log(self):
        return " ".join(self.lines)

    @property
    def end(self):
        return self.moves[-1].after


def record(text, seed=0, bot="random", **options):
    game = game_of(text)
    settings = game.settings(options=options)
    match, player = game.start(settings, seed), game.bot(bot)
    match.use_compiled = False
    opening, moves, view = _told(match), [], _plain(match.view(EVERYTHING))
    while due := match.due():
        seat = due[0]
        prompt, offered = match.prompt(seat), [action.label for action in match.actions(seat)]
        match.play(seat, move := match.bot_move(seat, player))
        before, view = view, _plain(match.view(EVERYTHING))
        moves.append(Move(seat, prompt, offered, offered[move[0]], before, view, _told(match)))
    return Record(opening, moves, match.outcome())


def records(text, count, **options):
    return [record(text, seed, **options) for seed in range(count)]


def moves_of(text, count, **options):
    return [move for each in records(text, count, **options) for move in each.moves]


def turns_of(text, count, **options):
    """The log of each turn, with the seat whose turn it is."""
    parts = (re.split(r"It is P(\d)'s turn\. ?", each.log) for each in records(text, count, **options))
    return [list(zip(map(int, each[1::2]), each[2::2], strict=True)) for each in parts]


def always(facts, at_least=3):
    """True if every one holds, and there were enough to show something."""
    facts = list(facts)
    return len(facts) >= at_least and all(facts)


def rank(card):
    return {"A": 1, "J": 11, "Q": 12, "K": 13}.get(card[:-1]) or int(card[:-1])
