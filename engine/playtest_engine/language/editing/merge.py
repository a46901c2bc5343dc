"""Joins two people's edits of one rulebook, sentence by sentence. Where they disagree, both wordings stay."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

# Comments, so that a text with a conflict can still be read. The editor's conflicts.js looks for them.
FIRST = "# Two people changed this. One wrote:"
SECOND = "# The other wrote:"
END = "# End of the two wordings."

_SENTENCE_END = re.compile(r"(?<=[.!:])(?=\s+\S)")
_GRID_ROW = re.compile(r"\s+(\S+|\S( +\S)+)")
_ALIKE = 0.5
_MAX_PAIRS = 2_500


@dataclass(frozen=True)
class _Change:
    """`parts` take the place of the base's parts from `start` up to `end`."""

    start: int
    end: int
    parts: tuple[str, ...]
    mine: bool


def merge(base: str, mine: str, theirs: str) -> str:
    """`theirs`, with the changes that made `mine` of `base`."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    lines = []
    for before, ours, others in _stretches(*(text.rstrip("\n").split("\n") for text in (base, mine, theirs))):
        joined = _agreed(before, ours, others)
        if joined is None:
            joined = _within_line(before, ours, others) or _both(others, ours)
        lines += joined
    return "\n".join(lines) + "\n" * mine.endswith("\n")


def count_conflicts(text: str) -> int:
    return sum(line.strip() == FIRST for line in text.split("\n"))


def _agreed(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if not base:
        return _both_additions(theirs, mine)
    return None


def _both_additions(first: list[str], second: list[str]) -> list[str]:
    """Each whole, since two rules may share a line. A heading that both began with is needed only once."""
    for short, long in ((first, second), (second, first)):
        if long[: len(short)] == short:
            return long
    shared = 0
    while first[shared] == second[shared] and (not first[shared].strip() or first[shared].endswith(":")):
        shared += 1
    if not "".join(first[:shared]).strip() or _indent(second[shared]) != _indent(first[shared]):
        shared = 0
    return first + second[shared:]


def _within_line(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """A line may hold several sentences, or be a row of a grid with a letter for each space."""
    if not len(base) == len(mine) == len(theirs) == 1:
        return None
    lines = base[0], mine[0], theirs[0]
    if len(set(map(len, lines))) == 1 and all(_is_row(line) for line in lines):
        pieces = [([a], [b], [c]) for a, b, c in zip(*lines, strict=True)]
    else:
        pieces = list(_stretches(*map(_sentences, lines)))
    joined = [_agreed(*each) for each in pieces]
    return None if None in joined else ["".join(part for each in joined for part in each or ())]


def _is_row(line: str) -> bool:
    return bool(_GRID_ROW.fullmatch(line)) and not re.search(r"[a-z]{2}[.:]$|\"", line)


def _sentences(line: str) -> list[str]:
    """The indent is a part of its own, so that one person can nest a sentence which another rewords."""
    return [line[: _indent(line)], *_SENTENCE_END.split(line.lstrip())]


def _both(first: list[str], second: list[str]) -> list[str]:
    margin = " " * min((_indent(line) for line in first + second if line.strip()), default=0)
    return [margin + FIRST, *first, margin + SECOND, *second, margin + END]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _stretches(
    base: list[str], mine: list[str], theirs: list[str]
) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """The three in step, cut wherever no change of one side reaches into a change of the other."""
    changes = [*_changes(base, theirs, False), *_changes(base, mine, True)]
    groups: list[list[_Change]] = []
    for change in sorted(changes, key=lambda each: (each.start, each.end)):
        if groups and any(_collide(base, other, change) for other in groups[-1]):
            groups[-1].append(change)
        else:
            groups.append([change])
    done = 0
    for group in groups:
        start, end = group[0].start, max(each.end for each in group)
        yield base[done:start], base[done:start], base[done:start]
        ours, others = ([each for each in group if each.mine == side] for side in (True, False))
        yield base[start:end], _applied(base, start, end, ours), _applied(base, start, end, others)
        done = end
    yield base[done:], base[done:], base[done:]


def _collide(base: list[str], earlier: _Change, later: _Change) -> bool:
    if later.start < earlier.end or earlier.start == earlier.end == later.start == later.end:
        return True
    # An addition to a block that the other removed would otherwise land under some other heading.
    adds_at_end = later.start == later.end == earlier.end and later.mine != earlier.mine
    removed = [line for line in base[earlier.start : earlier.end] if line.strip()]
    return (
        adds_at_end
        and not earlier.parts
        and any(line.endswith(":") and _indent(line) < _indent(later.parts[0]) for line in removed)
    )


def _applied(base: list[str], start: int, end: int, changes: Sequence[_Change]) -> list[str]:
    parts: list[str] = []
    for change in changes:
        parts += [*base[start : change.start], *change.parts]
        start = change.end
    return parts + base[start:end]


def _changes(base: list[str], edited: list[str], mine: bool) -> Iterator[_Change]:
    for kind, start, end, first, last in SequenceMatcher(None, base, edited, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        for old, new in _pairs(base[start:end], edited[first:last]):
            if old > 0 or new:
                yield _Change(start, start + old, tuple(new), mine)
            start += old


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Which lines became which, in order: how many old lines, and the new lines in their place."""
    if old and new and 1 < len(old) * len(new) <= _MAX_PAIRS:
        likeness, a, b = max(
            (SequenceMatcher(None, before.split(), after.split()).ratio(), a, b)
            for a, before in enumerate(old)
            for b, after in enumerate(new)
        )
        if likeness >= _ALIKE and len(old) != len(new):
            yield from _pairs(old[:a], new[:b])
            yield 1, [new[b]]
            yield from _pairs(old[a + 1 :], new[b + 1 :])
            return
    if len(old) == len(new):
        yield from ((1, [line]) for line in new)
    else:
        yield len(old), new
