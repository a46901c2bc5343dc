"""What the editor draws on a text besides its words: names, errors, and what can be folded away."""

from collections.abc import Iterator
from dataclasses import asdict

from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.editing.choices import inline_block
from playtest_engine.language.editing.draft import Draft, draft_of
from playtest_engine.language.editing.loose_ends import loose_ends
from playtest_engine.language.editing.trial import UNFINISHED
from playtest_engine.language.editing.whole_turns import unused_piece
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.printout import is_settled
from playtest_engine.language.problems import Problem, RulebookError
from playtest_engine.language.text.outline import Sentence, walk

_FOLDED = ("settings_heading", "preset_heading", "bot_heading")
_SMALL_PRINT = ("length_cap", "refuse_settings", "language_heading")
_TABLES = ("custom_deck", "stock", "track", "grid", "drawn_grid", "card_line")


def page(text: str) -> Json:
    try:
        draft = draft_of(text)
    except RulebookError as error:
        return {"lines": {}, "problems": [asdict(each) for each in error.problems], "unfinished": False}
    idle, settled = _not_in_force(draft.facts.game)
    lines, loose = {}, loose_ends(draft)
    for number, sentences in draft.by_line.items():
        first, last = sentences[0], sentences[-1]
        node = first.node
        is_rule_off = any(each.node and each.node.is_a("house_rule") for each in draft.ancestors(first))
        flags = {
            "idle": number in idle and not is_rule_off,
            "off": number in idle and is_rule_off,
            "settled": number in settled and _is_heading(last),
            "folded": bool(node and node.is_a(*_FOLDED)),
            "small": bool(node and node.is_a(*_SMALL_PRINT)),
            "table": bool(node and any(part.is_a(*_TABLES) for part in node.walk())),
            "opens": bool(node and not last.children and node.is_a("option", "card_line")),
            "inline": inline_block(draft, first) is not None,
            "drawing": first.label == "row" or bool(first.letter),
        }
        lines[number] = {
            "marks": [mark for each in sentences for mark in _marks(draft, each)],
            "holds": draft.category_in(last) if last.has_colon and not last.label else "",
            **{name: True for name, holds in flags.items() if holds},
            **({"loose": loose[number]} if number in loose else {}),
        }
    problems = [asdict(each) for each in draft.facts.problems if not _is_echo(draft, each)]
    is_unfinished = any(UNFINISHED in each.text for each in draft.facts.problems)
    return {"lines": lines, "problems": problems, "unfinished": is_unfinished, "unused": unused_piece(draft)}


def _is_echo(draft: Draft, problem: Problem) -> bool:
    """After a sentence that cannot be read, the "it" of those below can only be guessed at."""
    here = draft.by_line.get(problem.line, [])
    if UNFINISHED in problem.text or not here or not all(each.node for each in here):
        return UNFINISHED in problem.text
    earlier = (each for each in walk(draft.ancestors(here[0])[-1:]) if each.line < problem.line)
    unread = {each.line for each in earlier if not (each.node or each.label)}
    return any(each.line in unread for each in draft.facts.problems)


def _is_heading(sentence: Sentence) -> bool:
    return any(each.line > sentence.line for each in sentence.children)


def _not_in_force(game: RulebookGame | None) -> tuple[set[int], set[int]]:
    """The lines that the usual settings leave out, and the "If" lines that those settings decide."""
    if game is None:
        return set(), set()
    idle = game.program({}).idle
    live = {each.line for each in game.parsed.sentences if each not in idle}
    settled, was_settled = set(), dict[int, bool]()
    for each in game.parsed.sentences:
        node = each.node["sentence"] if each.node and each.node.is_a("otherwise") else each.node
        if node and node.is_a("if_so", "variant") and node.get("condition"):
            was_settled[each.column] = is_settled(node["condition"], game.header)
        elif not each.text.lower().startswith(("otherwise", "else")):
            was_settled[each.column] = False
        settled |= {each.line} if was_settled.get(each.column) else set()
    return {each.line for each in idle} - live, settled


def _marks(draft: Draft, sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    offset = draft.start_of(sentence)
    for node in sentence.node.walk() if sentence.node else ():
        if node.form is None and not node.category.endswith("_lines"):
            start, end = span_of(node)
            yield offset + start, offset + end, "number" if node.category == "numeral" else "name"
