"""Joins two people's edits of one rulebook, sentence by sentence. Where they disagree, both wordings stay."""

import re
from collections import Counter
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
_Stretch = tuple[list[str], list[str], list[str]]
"""The same place in the base, in mine and in theirs."""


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
    stretches = list(_stretches(*(text.rstrip("\n").split("\n") for text in (base, mine, theirs))))
    joined = [_joined(*each) for each in stretches]
    while tangle := _disputed_move(stretches) or _misplaced(stretches, joined):
        before, ours, others = ([line for each in stretches[tangle] for line in each[n]] for n in range(3))
        stretches[tangle] = [(before, ours, others)]
        joined[tangle] = [ours if ours == others else _both(others, ours)]
    lines = [line for each in joined for line in each]
    return "\n".join(lines) + "\n" * mine.endswith("\n")


def count_conflicts(text: str) -> int:
    return sum(line.strip() == FIRST for line in text.split("\n"))


def _joined(base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    agreed = _agreed(base, mine, theirs)
    return agreed if agreed is not None else _within_line(base, mine, theirs) or _both(theirs, mine)


def _disputed_move(stretches: list[_Stretch]) -> slice | None:
    """From where to where one person moved a line that the other changed, moved elsewhere or removed."""
    base, mine, theirs = (_places([each[n] for each in stretches]) for n in range(3))
    for line, was in base.items():
        if line in stretches[was][1] or line in stretches[was][2] or mine.get(line) == theirs.get(line):
            continue
        ends = [was, mine.get(line, was), theirs.get(line, was)]
        return slice(min(ends), max(ends) + 1)
    return None


def _places(parts: list[list[str]]) -> dict[str, int]:
    """The part that each line is in. A line that comes twice cannot be followed."""
    counts = Counter(line for part in parts for line in part)
    return {line: at for at, part in enumerate(parts) for line in part if counts[line] == 1 and line.strip()}


def _misplaced(stretches: list[_Stretch], joined: list[list[str]]) -> slice | None:
    """The block in which a line would stand under a heading that neither person put it under."""
    mine, theirs = (_headings([each[n] for each in stretches]) for n in (1, 2))
    for at, found in enumerate(_headings(joined)):
        meant = mine[at] | theirs[at]
        if found <= meant:
            continue
        start, end = max(meant or found), at + 1
        for later in range(end, len(joined)):
            if any(start <= heading < end for heading in mine[later] | theirs[later]):
                end = later + 1
        return slice(start, end)
    return None


def _headings(parts: list[list[str]]) -> list[set[int]]:
    """For each part, the earlier parts that hold the headings of its lines."""
    above: list[tuple[int, int]] = []
    found: list[set[int]] = [set() for _ in parts]
    for at, part in enumerate(parts):
        for line in filter(_is_read, part):
            while above and above[-1][0] >= _indent(line):
                above.pop()
            if above and above[-1][1] != at:
                found[at].add(above[-1][1])
            above.append((_indent(line), at))
    return found


def _is_read(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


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
    depths = [next((_indent(line) for line in each if line.strip()), 0) for each in (first, second)]
    if depths[1] > depths[0]:
        # It continues the block above, which the other ends.
        return second + first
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


def _stretches(base: list[str], mine: list[str], theirs: list[str]) -> Iterator[_Stretch]:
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
        yield from (([part], [part], [part]) for part in base[done:start])
        ours, others = ([each for each in group if each.mine == side] for side in (True, False))
        yield base[start:end], _applied(base, start, end, ours), _applied(base, start, end, others)
        done = end
    yield from (([part], [part], [part]) for part in base[done:])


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
