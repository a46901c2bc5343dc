"""Gives an idea its place in the text, and keeps it only if the game still loads."""

import re
from collections import Counter
from dataclasses import asdict, dataclass
from itertools import count
from textwrap import indent
from typing import Literal, TypeAlias

from playtest_engine.game import Json
from playtest_engine.language.header import slug
from playtest_engine.language.matcher.facts import Facts, last_line, playable, problems_of
from playtest_engine.language.matcher.ideas import CLOSE, OPEN, Idea, unmarked
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.reader import category_under, read
from playtest_engine.wording import shorten

Place: TypeAlias = Literal["house rule", "after", "replace", "remove"]
_HEADINGS = {
    "setting": ("Settings", "settings"),
    "piece": ("Pieces", "pieces|components"),
    "set-up": ("Set-up", "set.?up|to set up"),
    "action": ("On your turn", "on your turn|each turn|on each turn"),
}
"""In the order in which they stand in a rulebook."""
_TITLES = ("game", "by", "goal")
_TOPICS = {
    "Extra turn": "another turn",
    "Missed turn": "miss(es)?",
    "Winning": "wins?",
    "Stealing": "steals?",
    "Swapping": "swaps?",
    "Passing": "pass(es)?|gives?",
    "Drawing": "draws?",
    "Discarding": "discards?",
    "Moving": "moves?",
    "Bonus": "gains?|adds?",
    "Penalty": "loses?|subtracts?",
}
_STEP = "  "
_UNFINISHED = "The rulebook does not say how"
"""A game that is still being written has such problems whatever is added."""


@dataclass(frozen=True)
class Blank:
    """A part of the sentence that the student did not say. It holds an example, so the sentence plays."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Offer:
    sentence: str
    blanks: tuple[Blank, ...]
    place: Place
    line: int | None
    """The line that it follows, replaces or removes."""
    where: str
    """The place, in words for the student."""
    also: tuple[str, ...]
    """Pieces that are added with it, and other sentences that change."""
    applied_text: str
    applied_line: int
    """Where the sentence starts in `applied_text`."""
    unused: tuple[str, ...] = ()
    """Words of the student's that were not understood."""

    def json(self) -> Json:
        return asdict(self) | {"blanks": [asdict(each) for each in self.blanks], "also": list(self.also)}


@dataclass(frozen=True)
class Spot:
    """Where the student is writing."""

    line: int = 0
    replaces: bool = False
    depth: int = 0
    """The spaces before a sentence written there."""
    category: str = "section"
    """What can stand there."""
    only_rules: bool = False
    """Set where nothing but a house rule can be used."""
    is_building: bool = False
    """Set while a game is described from the start, where a bare order is a step of the turn."""


@dataclass(frozen=True)
class _Edit:
    first: int
    last: int
    """Lines `first` to `last` give way. To add after line n, these are n + 1 and n."""
    lines: str
    lead: int = 0
    """How many of the new lines come before the sentence."""


def spot_at(facts: Facts, line: int | None, replaces: bool) -> Spot:
    earlier = [each for each in facts.parsed.sentences if each.line <= (line or 0)]
    if not earlier:
        return Spot()
    here = next(each for each in earlier if each.line == earlier[-1].line)
    parent = next((each for each in earlier if here in each.children), None)
    depth = _depth(facts, here)
    opens = last_line(here) > here.line if here.children else here.has_colon and not here.label
    if opens and not replaces:
        parent, depth = here, _depth(facts, here.children[0]) if here.children else depth + len(_STEP)
    return Spot(line or 0, replaces, depth, _category_under(parent) if parent else "section")


def _category_under(parent: Sentence) -> str:
    """A heading with nothing under it yet has not been read."""
    by_name = (kind for kind in ("setting", "piece") if re.fullmatch(_HEADINGS[kind][1], parent.text.lower()))
    return category_under(parent, next(by_name, "sentence"))


def _depth(facts: Facts, sentence: Sentence) -> int:
    line = facts.text.split("\n")[sentence.line - 1].expandtabs(4)
    return len(line) - len(line.lstrip())


def placed(facts: Facts, idea: Idea, spot: Spot) -> Offer | None:
    """None if the idea would bring an error."""
    sentence = unmarked(idea.sentence)
    place, line, where, edit = _main_edit(facts, idea, spot)
    edits = [edit]
    if idea.needs and place != "house rule":
        edits.append(_under(facts, "piece", "\n".join(idea.needs)))
    for at, new_one in idea.others:
        edits.append(_main_edit(facts, Idea(new_one, "replace", line=at), spot)[3])
    lines, start = facts.text.split("\n"), edit.first + edit.lead
    # From the bottom up, so that line numbers hold. Pieces come before a sentence at the same place.
    for each in sorted(edits, key=lambda each: -each.first):
        new = each.lines.split("\n") if each.lines else []
        lines[each.first - 1 : each.last] = new
        start += (len(new) - (each.last + 1 - each.first)) * (each is not edit and each.first <= edit.first)
    text = "\n".join(lines).rstrip("\n") + "\n"
    if text.strip() == facts.text.strip():
        return None
    gone = range(edit.first, edit.first + 1) if place == "replace" else ()
    before = Counter(each.text for each in facts.problems if each.line not in gone)
    if Counter(each.text for each in problems_of(playable(text)) if _UNFINISHED not in each.text) - before:
        return None
    if place != "remove" and lands_by_mistake(text, start, sentence):
        return None
    also = (*idea.needs, *(new_one for _, new_one in idea.others))
    return Offer(sentence, _blanks(idea.sentence), place, line, where, also, text, start)


def lands_by_mistake(text: str, line: int, sentence: str) -> bool:
    """To the language, "if you stop" is about a pawn that lands. A student means a player who chooses to."""
    if not re.search(r"(?i)\b(land|stop)", sentence):
        return False
    parts = [(each, part) for each in read(text).sentences if each.node for part in each.node.walk()]
    has_board = any(part.is_a("track", "grid", "drawn_grid") for _, part in parts)
    return any(
        not has_board or re.search(r"(?i)\b(you|they|player|someone) stop(s|ped)?\b(?! on| at)", each.text)
        for each, part in parts
        if line <= each.line <= line + sentence.count("\n")
        and part.is_a("landing")
        and part.says("land", "landed", "landing", "stop", "stopped", "stopping")
    )


def _main_edit(facts: Facts, idea: Idea, spot: Spot) -> tuple[Place, int | None, str, _Edit]:
    sentence = unmarked(idea.sentence)
    fits_here = (
        spot.line
        and not spot.is_building
        and spot.category
        in {
            "rule": ("section", "member"),
            "section": ("section",),
            "action": ("sentence",),
            "set-up": ("sentence",),
            "piece": ("piece", "member", "card"),
            "setting": ("setting", "member"),
        }.get(idea.kind, ())
    )
    if idea.kind in ("replace", "remove", "before") or (spot.replaces and fits_here):
        old = next(each for each in facts.parsed.sentences if each.line == (idea.line or spot.line))
        if idea.kind == "before":
            edit = _Edit(old.line, old.line - 1, indent(sentence, " " * _depth(facts, old)))
            return "after", old.line - 1, f"Before “{shorten(old.text, 60)}”", edit
        if idea.kind == "remove":
            return "remove", old.line, "Takes this out of the rules", _Edit(old.line, last_line(old), "")
        last = old.line if sentence.endswith(":") else last_line(old)
        edit = _Edit(old.line, last, indent(sentence, " " * _depth(facts, old)))
        return "replace", old.line, f"In place of “{shorten(old.text, 60)}”", edit
    if fits_here:
        edit = _Edit(spot.line + 1, spot.line, indent(sentence, " " * spot.depth))
        return "after", spot.line, "Here", edit
    end = len(facts.text.rstrip().split("\n"))
    if idea.kind in _HEADINGS:
        edit = _under(facts, idea.kind, sentence)
        return "after", edit.last, f"Under “{_HEADINGS[idea.kind][0]}”", edit
    if sentence.startswith("Players:"):
        top = max((each.line for each in facts.parsed.sections if each.label in _TITLES), default=0)
        return "after", top, "Under the title", _Edit(top + 1, top, sentence)
    if idea.kind == "section" or spot.line:
        return "after", end, "At the end of the rules", _Edit(end + 1, end, f"\n{sentence}", 1)
    block = indent("\n".join([*idea.needs, sentence]), _STEP)
    name = _free_name(facts, idea.name or _name_by_topic(sentence))
    edit = _Edit(end + 1, end, f'\nHouse rule "{name}":\n{block}', 2 + len(idea.needs))
    return "house rule", None, "As a new house rule", edit


def _under(facts: Facts, kind: str, sentence: str) -> _Edit:
    """At the end of that part of the rulebook, which is started if there is none."""
    heading, pattern = _HEADINGS[kind]
    if section := facts.section(pattern):
        depth = _depth(facts, section.children[0]) if section.children else len(_STEP)
        return _Edit(last_line(section) + 1, last_line(section), indent(sentence, " " * depth))
    before = [facts.section(each) for _, each in list(_HEADINGS.values())[: list(_HEADINGS).index(kind)]]
    header = [each for each in facts.parsed.sections if each.label in _TITLES]
    at = max(map(last_line, filter(None, [*before, *header, facts.section("players")])), default=0)
    return _Edit(at + 1, at, f"\n{heading}:\n{indent(sentence, _STEP)}", 2)


def _free_name(facts: Facts, name: str) -> str:
    taken = {slug(each) for each in [*facts.named("new_setting"), *facts.named("new_name"), "players"]}
    taken |= {slug(each.text)[len("house_rule_") :] for each in walk(facts.parsed.sections) if each.has_colon}
    numbered = (f"{name} {n}" for n in count(2))
    return name if slug(name) not in taken else next(n for n in numbered if slug(n) not in taken)


def _name_by_topic(sentence: str) -> str:
    """By what happens, which is said after the moment. It also names the version that adds the rule."""
    outcome = re.split("[,:]", sentence, maxsplit=1)[-1]
    topics = (topic for topic, words in _TOPICS.items() if re.search(rf"(?i)\b({words})\b", outcome))
    return f"{next(topics, 'New')} rule"


def _blanks(marked: str) -> tuple[Blank, ...]:
    found = enumerate(re.finditer(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}", marked))
    return tuple(Blank(each.start() - 2 * n, each.end() - 2 * n - 2, each[1]) for n, each in found)
