"""Reads one sentence by the table of forms.

It is a chart parser that works from the last word to the first, so it only ever tries the forms whose first
word or first phrase is really there. An author's names are offered beside the language's own words, and the
cheapest whole reading wins.
"""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

from playtest_engine.language.limits import MAX_SENTENCE_WORK
from playtest_engine.language.text.grammar import Branch, Ending, categories_under, patterns_of
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import BLOCK, QUOTED, Token, keys_of

MAX_NAME_WORDS = 6
_NOT_IN_NAMES = frozenset(
    keys_of("a the and or is has with that which called from starting each your their for if , ( ) % 's")
) | {QUOTED, BLOCK}
NOT_IN_PIECE_NAMES = _NOT_IN_NAMES | frozenset(keys_of("on in of to never between face usually cannot must"))
LAST_RESORT = "?"
"""After the category of a name that is read only where the language's own words make no sentence."""
_QUOTED_NAME = 55
_STRAY_COMMA = 60
_ACTOR_OF_BLOCK = 200
"""So that the last words of "When you play a card:" are not read as the one who does what is indented."""

NameSpans = tuple[tuple[int, int, str], ...]
"""The start, end and category of each name in a sentence."""
Spans = tuple[tuple[int, int], ...]
Parts = tuple[Node | Token, ...]


@dataclass(frozen=True)
class Reading:
    node: Node | None
    work: int
    stuck_at: int = 0
    """If there is no `node`: the first word that no form can take."""
    expected_words: tuple[str, ...] = ()
    expected_phrases: tuple[str, ...] = ()

    @property
    def is_tangled(self) -> bool:
        return self.work > MAX_SENTENCE_WORK


class _Tangled(Exception):
    pass


@lru_cache(maxsize=20_000)
def parse(tokens: tuple[Token, ...], names: NameSpans, category: str, ruled_out: Spans = ()) -> Reading:
    """Cached, so checking a text again reads only the sentences that changed.

    `ruled_out` gives the first and last column of descriptions that turned out to make no sense.
    """
    chart = _Chart(tokens, names, category, ruled_out)
    try:
        chart.fill()
    except _Tangled:
        return Reading(None, chart.work)
    whole = chart.found[0].get(category, {}).get(len(tokens))
    return Reading(whole[1], chart.work) if whole else chart.explain()


@cache
def _starts(category: str) -> tuple[dict[str, list[Branch]], dict[str, list[Branch]]]:
    """The patterns that begin with each word, and with each category."""
    words, slots = defaultdict(list), defaultdict(list)
    for root in map(patterns_of, categories_under(category)):
        for key, branch in root.words.items():
            words[key].append(branch)
        for key, branch in root.slots.items():
            slots[key].append(branch)
    return dict(words), dict(slots)


class _Chart:
    def __init__(self, tokens: tuple[Token, ...], names: NameSpans, category: str, ruled_out: Spans) -> None:
        self.ruled_out = ruled_out
        self.tokens, self.names, self.category = tokens, names, category
        self.found: list[dict[str, dict[int, tuple[int, Node]]]] = [{} for _ in range(len(tokens) + 1)]
        """By start, category and end: the cost and tree of the cheapest phrase."""
        self.work = 0
        self._waiting: list[tuple[int, int, int, int, Ending | str, Parts]] = []
        self._order = count()

    def fill(self) -> None:
        by_word, by_slot = _starts(self.category)
        for start in reversed(range(len(self.tokens))):
            self._offer_leaves(start)
            token = self.tokens[start]
            for branch in by_word.get(token.key, ()):
                self._extend(branch, start + 1, (token,), (start,), 0)
            while self._waiting:
                end, cost, _, _, made_by, parts = heapq.heappop(self._waiting)
                category = made_by if isinstance(made_by, str) else made_by.form.category
                span = (token.column, self.tokens[end - 1].column)
                if category == "description" and span in self.ruled_out:
                    continue
                phrases = self.found[start].setdefault(category, {})
                if end not in phrases:
                    phrases[end] = (cost, node := _node(made_by, parts))
                    for branch in by_slot.get(category, ()):
                        self._extend(branch, end, (node,), (start,), cost)

    def _offer_leaves(self, start: int) -> None:
        tokens, wanted = self.tokens, categories_under(self.category)
        # A name of several words, such as "claimed number", wins over the language's own use of them.
        # An option's name does not, or one called "Draw a card" would hide every other draw.
        leaves = [
            (end, category.removesuffix(LAST_RESORT), _name_cost(category, end - start))
            for at, end, category in self.names
            if at == start
        ]
        if tokens[start].number is not None:
            leaves.append((start + 1, "numeral", 0))
        elif tokens[start].key == QUOTED:
            is_name = (start, start + 1, "name") in self.names
            leaves += [(start + 1, "quoted", _QUOTED_NAME * is_name), (start + 1, "new_word", 0)]
            leaves.append((start + 1, "new_name", _QUOTED_NAME))
        elif tokens[start].key == BLOCK:
            leaves += [(start + 1, category, 0) for category in wanted if category.endswith("_lines")]
        for category in (each for each in wanted if each.startswith("new_")):
            banned = NOT_IN_PIECE_NAMES if category in ("new_name", "new_word") else _NOT_IN_NAMES
            if category == "new_step":
                banned = frozenset((QUOTED, BLOCK))
            for end in range(start + 1, min(start + MAX_NAME_WORDS, len(tokens)) + 1):
                last, is_first = tokens[end - 1], end == start + 1
                is_number = last.number is not None and (is_first or category == "new_name")
                if last.key in banned or is_number or (last.after_comma and not is_first):
                    break
                # A step's name may hold any words, so only a comma or a colon can end it.
                is_cut = end < len(tokens) and not (tokens[end].after_comma or tokens[end].key == BLOCK)
                if not (category == "new_step" and is_cut):
                    leaves.append((end, category, 30 * (end - start)))
        for end, category, cost in leaves:
            heapq.heappush(self._waiting, (end, cost, 0, next(self._order), category, tokens[start:end]))

    def _extend(self, branch: Branch, at: int, parts: Parts, starts: tuple[int, ...], cost: int) -> None:
        self.work += 1
        if self.work > MAX_SENTENCE_WORK:
            raise _Tangled
        tokens = self.tokens
        for ending in branch.endings.values():
            stray = sum(tokens[s].after_comma for n, s in enumerate(starts) if n and n not in ending.commas)
            total = cost + ending.form.cost + stray * _STRAY_COMMA
            if len(parts) > 1 and tokens[starts[-1]].key == BLOCK and ending.names[-1] == "actions":
                total += _ACTOR_OF_BLOCK
            # Of equal readings, the one whose last phrase is longest: words attach to what is nearest.
            heapq.heappush(self._waiting, (at, total, starts[-1], next(self._order), ending, parts))
        if at == len(tokens):
            return
        if following := branch.words.get(tokens[at].key):
            self._extend(following, at + 1, (*parts, tokens[at]), (*starts, at), cost)
        for category, following in branch.slots.items():
            for end, (more, node) in self.found[at].get(category, {}).items():
                self._extend(following, end, (*parts, node), (*starts, at), cost + more)

    def explain(self) -> Reading:
        """How far the sentence can be read from its start, and what could come next."""
        reached: dict[int, list[Branch]] = defaultdict(list)
        seen: set[tuple[int, int]] = set()
        todo = [(patterns_of(self.category), 0)]
        for branch, at in todo:
            if (id(branch), at) in seen:
                continue
            seen.add((id(branch), at))
            reached[at].append(branch)
            if at < len(self.tokens) and self.tokens[at].key in branch.words:
                todo.append((branch.words[self.tokens[at].key], at + 1))
            for category, following in branch.slots.items():
                todo.append((patterns_of(category), at))
                todo += [(following, end) for end in self.found[at].get(category, ())]
        stuck = max(reached)
        roots = {id(patterns_of(each)) for each in categories_under(self.category)}
        branches = [each for each in reached[stuck] if id(each) not in roots] or reached[stuck][:1]
        words = dict.fromkeys(each.shown for branch in branches for each in branch.words.values())
        phrases = dict.fromkeys(category for branch in branches for category in branch.slots)
        return Reading(None, self.work + len(seen), stuck, tuple(words), tuple(phrases))


def _name_cost(category: str, words: int) -> int:
    if category.endswith(LAST_RESORT):
        return _QUOTED_NAME
    return (20 - 22 * words) * (-1 if category == "option_name" else 1)


def _node(made_by: Ending | str, parts: Parts) -> Node:
    if isinstance(made_by, str):
        return Node(made_by, None, parts)
    if "same" in made_by.form.flags:
        return next(part for part in parts if isinstance(part, Node))
    slots = {name: part for name, part in zip(made_by.names, parts, strict=True) if isinstance(part, Node)}
    return Node(made_by.form.category, made_by.form, parts, slots)
