"""The templates that a group can start its own game from, the easiest to change first."""

import re
from dataclasses import dataclass

from playtest_engine.language.files import template_ref
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import one_line
from playtest_lab.classroom.journal.own_games import start_game
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.sentences import said_in
from playtest_lab.classroom.store import Store

BLANK = "blank"


@dataclass(frozen=True)
class Template:
    title: str
    kind: str
    idea: str


TEMPLATES = {
    "pig": Template("Pig", "Push your luck", "Roll again for more points, or stop and keep them."),
    "draft": Template("Market Day", "Your own cards", "Pick a card, and pass the rest on."),
    "crazy-eights": Template("Crazy Eights", "Matching cards", "Match the last card. Empty your hand first."),
    "ladders": Template("Ladders", "A race on a track", "Roll and move. Some spaces help, and some do not."),
    "connect-four": Template("Connect Four", "A grid", "Drop discs, and make a line of four."),
    "tic-tac-toe": Template("Tic-tac-toe", "A grid", "The shortest rulebook: make a line of three."),
    "go-fish": Template("Go Fish", "Collecting sets", "Ask other players for the cards that you need."),
    "goofspiel": Template("Goofspiel", "Secret bids", "Everyone bids at once for a prize."),
    "liars-dice": Template("Liar's Dice", "Bluffing", "Say what the hidden dice show, or call a lie."),
    "kuhn-poker": Template("Kuhn Poker", "Betting", "One card each. Bet, call or fold."),
    "hearts": Template("Hearts", "Taking tricks", "Follow the suit, and avoid the hearts."),
    "war": Template("War", "Pure luck", "The higher card wins. Can you add a choice?"),
    "seven-up": Template("7 UP 7 DOWN", "Cards and a die", "The die says which cards you may play."),
    "five-in-hand": Template("Five in Hand", "Attack cards", "Collect cards, and make the others discard."),
    "color-collector": Template("Color Collector", "Trading", "Trade for the color that you secretly want."),
}


def start_from_template(store: Store, actor: Actor, name: str, title: str = "") -> RulesVersion:
    """The group's own copy. The journal credits the template's designers, and the text is the group's."""
    text = template_ref(name).source
    source, designers = said_in(text, "game"), said_in(text, "by")
    title = one_line(title, "The title") or (source if name == BLANK else f"My {source}")
    # A template's notes compare it with a built-in game, which this copy is not.
    rest = re.sub(r"(?m)^(Game|By|Note):.*\n", "", text)
    credit = "" if name == BLANK else f"Started from {source}{f', by {designers}' * bool(designers)}."
    return start_game(store, actor, f"Game: {title}\n" + re.sub(r"\n{3,}", "\n\n", rest), credit)
