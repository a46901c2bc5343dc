"""What a rulebook has: its pieces, its names and its aim. A draft with errors has them too."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from playtest_engine.language.game import RulebookGame, rulebook_game
from playtest_engine.language.problems import Problem, RulebookError
from playtest_engine.language.text.names import COLORS, RANKS, SUITS
from playtest_engine.language.text.outline import Sentence, outline, walk
from playtest_engine.language.text.reader import read
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.translation import inventory as inv

_SOME_PLAY, _SOME_END = "\nOn your turn:\n  Do nothing.", "\nAt the end of each round, the game is a draw."
"""These let a text that has only pieces so far be loaded."""
_PLAY = r"(?im)^(on your turn|(in )?(each|every) round)[:,]"
_MENDS = 5


@dataclass(eq=False)
class Facts:
    text: str
    parsed: Rulebook
    problems: tuple[Problem, ...]
    game: RulebookGame | None = None
    """Without the lines that have errors. The others keep their numbers."""
    counters: list[str] = field(default_factory=list)
    """Each player's."""
    table_counters: list[str] = field(default_factory=list)
    piles: list[str] = field(default_factory=list)
    own_piles: list[str] = field(default_factory=list)
    card_words: list[str] = field(default_factory=list)
    """The names and properties of the author's own cards."""
    pawns: list[str] = field(default_factory=list)
    has_cards: bool = False
    has_standard_deck: bool = False
    has_jokers: bool = False
    has_dice: bool = False
    has_grid: bool = False
    track: int = 0
    """Its length."""
    has_standing: bool = False

    def all(self, *forms: str) -> list[Sentence]:
        """The sentences that use one of these forms."""
        read_ones = (each for each in self.parsed.sentences if each.node)
        return [each for each in read_ones if each.node and any(n.is_a(*forms) for n in each.node.walk())]

    def named(self, category: str) -> list[str]:
        nodes = (n for each in self.parsed.sentences if each.node for n in each.node.walk())
        return list(dict.fromkeys(node.words for node in nodes if node.category == category))

    def says(self, pattern: str) -> re.Match[str] | None:
        """Searches the sentences that are played."""
        played = (each.text for each in self.parsed.sentences if not each.label)
        return re.search(pattern, "\n".join(played), re.IGNORECASE | re.MULTILINE)

    def says_in_notes(self, pattern: str) -> re.Match[str] | None:
        notes = (each.text for each in self.parsed.sentences if each.label)
        return re.search(pattern, "\n".join(notes), re.IGNORECASE)

    def does(self, verb: str) -> bool:
        """Whether a sentence tells someone to do it, so that a rule about it can ever run."""
        orders = (n for each in self.parsed.sentences if each.node for n in each.node.walk())
        has_pieces = self.has_dice if verb == "roll" else self.has_cards
        return has_pieces and (
            self.is_unwritten or any(n.category == "action" and n.says(verb) for n in orders)
        )

    def step_with(self, pattern: str) -> str:
        """The name of the first step that has such a sentence."""
        steps = (each for each in self.parsed.sections if each.node and each.node.get("new_step"))
        having = (each for each in steps if any(re.match(pattern, s.text, re.I) for s in walk(each.children)))
        return next((each.node["new_step"].words for each in having if each.node), "")

    def section(self, pattern: str) -> Sentence | None:
        blocks = (each for each in self.parsed.sections if each.has_colon and not each.label)
        return next((each for each in blocks if re.fullmatch(pattern, each.text, re.IGNORECASE)), None)

    @property
    def turn(self) -> list[Sentence]:
        """Every sentence of a turn, in order."""
        section = self.section("on your turn|(on )?each turn")
        return list(walk(section.children)) if section else []

    @property
    def options(self) -> list[str]:
        return [
            each.node["quoted"].words for each in self.all("option") if each.node and each.node.is_a("option")
        ]

    @property
    def marks(self) -> list[str]:
        said = "\n".join(each.text for each in self.parsed.sentences if not each.label)
        return list(dict.fromkeys(re.findall(r'"([^"]+)" spaces?\b', said)))

    @property
    def is_unwritten(self) -> bool:
        """Whether the text does not say how to play yet."""
        return not self.says(r"^(on your turn|(on )?each turn|(in )?(each|every) round)")

    @property
    def has_hand(self) -> bool:
        return "hand" in self.own_piles

    @property
    def has_turns(self) -> bool:
        return bool(self.all("each_turn")) or not self.says(r"^(in )?(each|every) round")

    @property
    def unit(self) -> str:
        return "turn" if self.has_turns else "round"

    @property
    def aim(self) -> tuple[str, bool]:
        """What decides the game ("cards", "track" or a counter), and whether more of it is better."""
        ranking = self.says(r"^who (?:is ahead|wins)\n.*") or self.says(r"^.*\bwins?\b.*")
        said = ranking[0].lower().split(", then")[0] if ranking else ""
        more = not re.search(r"fewest|lowest|least(?! \d| the| \()|empty|no cards", said)
        for name in self.counters:
            if re.search(rf"\b{re.escape(name.lower())}\b", said):
                return name, more
        if self.has_hand and re.search(r"card|hand", said):
            return "cards", more
        return ("track" if self.track else self.counters[0] if self.counters else ""), True


def problems_of(text: str) -> tuple[Problem, ...]:
    try:
        rulebook_game(text)
    except RulebookError as error:
        return error.problems
    return ()


def playable(text: str) -> str:
    """With a turn and an end if it has no play yet. Until then, its rules would not be checked at all."""
    return text if re.search(_PLAY, text) else text + _SOME_PLAY + _SOME_END


def last_line(sentence: Sentence) -> int:
    return max(each.line for each in walk([sentence]))


@lru_cache(maxsize=16)
def facts_of(text: str) -> Facts:
    """Raises RulebookError only for a text that is past the limits."""
    try:
        game: RulebookGame | None = rulebook_game(text)
        problems: tuple[Problem, ...] = ()
    except RulebookError as error:
        game, problems = _without_errors(text), error.problems
    facts = Facts(text, game.parsed if game and not problems else read(text), problems, game)
    if game and not game.capabilities.has_bots:
        # A free table has hands and a pile that the text does not list, and that rules cannot use.
        game = _without_errors(text)
    if game:
        facts.has_standing = game.has_standing
        _take_stock(facts, game.program({}).inventory)
    return facts


def _without_errors(text: str) -> RulebookGame | None:
    for _ in range(_MENDS):
        has_play = re.search(_PLAY, text)
        try:
            return rulebook_game(text + _SOME_PLAY * (not has_play) + _SOME_END)
        except RulebookError as error:
            lines, wrong = text.split("\n"), {each.line for each in error.problems}
        for sentence in walk(outline(text)):
            for at in range(sentence.line - 1, last_line(sentence)) if sentence.line in wrong else ():
                lines[at] = ""
        text = "\n".join(lines)
    return None


def _take_stock(facts: Facts, stock: inv.Inventory) -> None:
    for each in stock.attributes:
        if each.is_shown and each.kind == inv.NUMBER:
            facts.counters += [each.name] * (inv.PLAYER in each.holders)
            facts.table_counters += [each.name] * (inv.TABLE in each.holders)
        elif each.kind == inv.WORD and inv.CARD in each.holders and not each.is_shown:
            names = (stock.things[word].name for word in each.words)
            usual = (*SUITS, *COLORS, *RANKS) if stock.has_standard_deck else ()
            facts.card_words += [name for name in names if name not in (*usual, *facts.card_words)]
    for piles in stock.piles:
        if piles.name not in ("box", "dice", "supply"):
            (facts.own_piles if piles.holder == inv.PLAYER else facts.piles).append(piles.name)
    facts.pawns = list(dict.fromkeys(stock.things[each].name for each in stock.ids(inv.PAWN)))
    facts.has_cards, facts.has_dice = bool(stock.count(inv.CARD)), bool(stock.count(inv.DIE))
    facts.has_standard_deck, facts.has_grid = stock.has_standard_deck, bool(stock.grid)
    facts.has_jokers = bool(facts.says(r"\b(\d+|a|two) jokers?\b(?! is)"))
    facts.track = len(stock.tracks[0].ids) if stock.tracks else 0
