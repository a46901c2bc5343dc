"""Finds which of many new lines make sense at a place, by the checks that a finished rulebook must pass.

Loading a game takes too long to do for each. So sentences that cannot disturb each other are all written into
one text, and the lines of its problems say which of them failed.
"""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import dedent, indent

from playtest_engine.language.editing.draft import NOTHING_YET, STEP, Draft, Place
from playtest_engine.language.matcher.facts import last_line, problems_of
from playtest_engine.language.problems import Problem, RulebookError
from playtest_engine.language.text.outline import Sentence, outline, walk
from playtest_engine.language.text.syntax import Node

UNFINISHED = "The rulebook does not say how"
"""A text that is only words so far has this problem whatever is added."""
_BATCH = 90
_INDEPENDENT = ("sentence", "simple_sentence", "rule", "advice")
_ALONE = ("who_wins", "who_is_ahead", "match_winner", "each_turn", "each_round")
"""Of several ways to rank the players, only one is checked. Turns or rounds change what else makes sense."""
_APART = "With a 50% chance:"
"""What a block mentions is forgotten at its end, so no sentence changes the "it" of the next."""


def fitting(draft: Draft, place: Place, texts: Sequence[str], pieces: tuple[str, ...] = ()) -> set[str]:
    """Those of `texts` that bring no problem of their own. Each is one or more lines, with no margin."""
    nodes = {text: _first_node(draft, place, text) for text in dict.fromkeys(texts)}
    together = [text for text, node in nodes.items() if node and _is_independent(node)]
    found = {
        text
        for text, node in nodes.items()
        if (node or pieces) and text not in together and not problems_with(draft, place, text, pieces)
    }
    for at in range(0, len(together), _BATCH):
        left = {text: nodes[text] for text in together[at : at + _BATCH]}
        # Some mistakes are reported only once for a text, so what passed is tried again without what failed.
        while left and len(passed := _batch(draft, place, left, pieces)) < len(left):
            left = {text: node for text, node in left.items() if text in passed}
        found |= set(left)
    return found


def _is_independent(node: Node) -> bool:
    return node.category in _INDEPENDENT and not node.is_a(*_ALONE)


def problems_with(draft: Draft, place: Place, text: str, pieces: tuple[str, ...] = ()) -> list[Problem]:
    """The problems on the new lines. Rules elsewhere are left out, since they only take time."""
    lines, first = draft.with_lines(place, text, pieces)
    own = range(first, first + text.count("\n") + 1)
    node = _first_node(draft, place, text)
    # What a named value or step means is checked where it is used.
    tops = [node, *(each.node for each in draft.ancestors(place.parent))]
    is_used = any(each and each.category == "definition" for each in tops)
    problems = problems_of("\n".join(lines) if is_used else _without_other_rules(draft, lines, own))
    return [each for each in problems if each.line in own and UNFINISHED not in each.text]


def _first_node(draft: Draft, place: Place, text: str) -> Node | None:
    """None also for a text that needs new pieces before it can be read."""
    try:
        first = next(iter(outline(text)), None)
    except RulebookError:
        return None
    if first is None or first.label:
        return Node("words", None, ()) if first else None
    return draft.read(first.text, place.category, bool(first.children))


def _batch(draft: Draft, place: Place, nodes: dict[str, Node | None], pieces: tuple[str, ...]) -> set[str]:
    before, written, spans = _earlier_sentences(draft, place), [], {}
    for text, node in nodes.items():
        lead = before if node and node.is_a("otherwise", "if_done", "advice_if") else []
        lines = [*lead, *text.split("\n")]
        if place.category == "sentence":
            lines = [_APART, *(STEP + line for line in lines)]
        written += lines
        spans[text] = range(len(written) - text.count("\n") - 1, len(written))
    # The old lines stay, because other sentences may rely on the marks that they set.
    lines, first = draft.with_lines(replace(place, end=place.start), "\n".join(written), pieces)
    wrong = {each.line - first for each in problems_of("\n".join(lines)) if UNFINISHED not in each.text}
    return {text for text, span in spans.items() if wrong.isdisjoint(span)}


def _earlier_sentences(draft: Draft, place: Place) -> list[str]:
    """What an "Otherwise" or "If you cannot" at the place would refer to."""
    chain: list[Sentence] = []
    for each in reversed(place.parent.children if place.parent else []):
        if each.line <= place.start and not each.label:
            chain.insert(0, each)
            if not (each.node and each.node.is_a("otherwise", "if_done")):
                break
    lines = []
    for each in chain:
        block = dedent("\n".join(draft.lines[each.line : last_line(each)]))
        if draft.category_in(each) == "sentence" or not block:
            block = NOTHING_YET
        lines += [f"{each.text}:", *indent(block, STEP).split("\n")] if each.children else [f"{each.text}."]
    return lines


def _without_other_rules(draft: Draft, lines: list[str], own: range) -> str:
    spared = {each.text for each in draft.facts.parsed.sections if _declares_nothing(each)}
    lines, play = list(lines), []
    try:
        sections = outline("\n".join(lines))
    except RulebookError:
        sections = []
    for section in sections:
        start, end = section.line - 1, last_line(section)
        if section.text in spared and (end < own.start or start >= own[-1]):
            lines[start:end] = [""] * (end - start)
    for form, heading in (("each_turn", "On your turn"), ("each_round", "Each round")):
        play += [f"{heading}: {NOTHING_YET}"] * bool(draft.facts.all(form))
    return "\n".join([*lines, *play])


def _declares_nothing(section: Sentence) -> bool:
    node = section.node
    if node is None or not (node.category == "rule" or node.is_a("bot_heading")):
        return False
    parts = (part for each in walk([section]) if each.node for part in each.node.walk())
    return not any(part.is_a("mark", "option") for part in parts)
