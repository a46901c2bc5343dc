"""Puts a sentence that was suggested for a gap or an error where it belongs."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.editing.choices import Change, Tap, inline_block
from playtest_engine.language.editing.draft import STEP, Draft, checked_number, checked_words, draft_of
from playtest_engine.language.editing.lexicon import lexicon_of
from playtest_engine.language.editing.palette import DISCARD_PILE
from playtest_engine.language.matcher.facts import last_line, problems_of
from playtest_engine.language.text.outline import Sentence

_ALIKE = 0.6
Written = tuple[list[str], int]


def apply_fix(text: str, line: int, sentence: str) -> Json:
    """Of the places where it could go, the first that leaves the fewest problems."""
    draft, sentence = draft_of(text), checked_words(sentence)
    here = draft.by_line.get(checked_number(line, 0, len(draft.lines)), [])
    needs = (DISCARD_PILE,) * ("discard pile" in sentence and not lexicon_of(draft).kinds["discard"])
    tried = [*_ways(draft, here, sentence), *[draft.with_lines(draft.end(), sentence, needs)] * bool(needs)]
    ways = [(len(problems_of("\n".join(way[0]))), n, way) for n, way in enumerate(tried)]
    count, _, (lines, shown) = min(ways, key=lambda way: way[:2])
    if count > len(draft.facts.problems) or not sentence:
        raise LabError("That sentence does not fit here. Tap + under the line, and write your own.")
    return {"sentence": sentence, "edit": draft.edit(lines, shown)}


def open_block(text: str, line: int) -> Json:
    draft = draft_of(text)
    sentence = draft.on_line(line)[0]
    block = inline_block(draft, sentence)
    if block is None:
        raise LabError("This sentence cannot have lines under it.")
    return {"sentence": block, "edit": draft.edit(*draft.with_lines(draft.place_of(sentence), block))}


def _ways(draft: Draft, here: list[Sentence], new: str) -> Iterator[Written]:
    readable = [each for each in here if not each.label]
    old = max(readable, key=lambda each: _likeness(each.text, new), default=None)
    is_sequel = new.lower().startswith(("if you", "if they", "otherwise"))
    loops = [each for each in draft.ancestors(old) if each.node and each.node.is_a("repeat")]
    if loops and new.lower().startswith("repeat"):
        yield draft.with_lines(draft.place_of(loops[0], with_block=False), new)
    if loops and new.lower().startswith("end your turn"):
        # Last in the loop, so that the rest of it still runs once.
        yield draft.with_lines(draft.place_after(last_line(loops[0]), loops[0].line), new)
    if old and (old.node is None or not is_sequel):
        yield from _reworded(draft, old, new.rstrip(".:"))
    if old:
        place = draft.place_of(old)
        if is_sequel and (block := inline_block(draft, old)):
            yield draft.with_lines(place, f"{block}\n{STEP}{new}")
        if is_sequel:
            yield draft.with_lines(replace(place, start=place.end), new)
    top = draft.ancestors(old)[-1] if old else None
    yield draft.with_lines(draft.place_after(last_line(top), 0) if top else draft.end(), new)
    if pieces := draft.end_of("pieces_heading"):
        yield draft.with_lines(pieces, new)
    if old and not is_sequel:
        yield draft.with_lines(replace(place, start=place.end), new)


def _reworded(draft: Draft, old: Sentence, new: str) -> Iterator[Written]:
    """In place of the sentence, or of the phrase in it that the suggestion words afresh."""
    tap = Tap(draft, old.line, draft.start_of(old))
    spans = {(0, len(old.text)), *(span_of(part) for part in (old.node.walk() if old.node else ()))}
    start, end = max(sorted(spans), key=lambda span: _likeness(old.text[slice(*span)], new))
    has_problem = any(each.line == old.line for each in draft.facts.problems)
    if not has_problem and _likeness(old.text[start:end], new) < _ALIKE:
        return
    for change in (
        Change(start, end, new[:1].lower() + new[1:] if start else new),
        Change(0, len(old.text), new),
    ):
        lines = list(draft.lines)
        lines[old.line - 1] = tap.line_with(tap.changed(change)[0])
        yield lines, old.line


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio()
