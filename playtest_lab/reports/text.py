"""Plain text as blocks, and small helpers for wording."""

import re
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from playtest_engine.language.printout import INDENT
from playtest_engine.printed_rules import read_rulebook, rulebook_changes
from playtest_lab.classroom.journal.snapshot import Entry, JournalSnapshot
from playtest_lab.reports.model import Block, Diff, Facts, Heading, Items, Paragraph

MAX_DEPTH = 8
_ARROWS = re.compile(f"({INDENT}){{1,{MAX_DEPTH}}}")


def rulebook_blocks(text: str, level: Literal[2, 3] = 3) -> list[Block]:
    """`# headings`, `1. steps`, `- bullets` and paragraphs. Steps count on until a heading or a paragraph."""
    blocks: list[Block] = []
    step = 0
    for line in read_rulebook(text):
        if line.kind in ("heading", "text"):
            step = 0
            is_heading = line.kind == "heading"
            blocks.append(Heading(text=line.text, level=level) if is_heading else Paragraph(text=line.text))
            continue
        numbered = line.kind == "step"
        step += numbered
        last = blocks[-1] if blocks else None
        if isinstance(last, Items) and (last.start is not None) == numbered:
            last.items.extend(Items(items=[line.text]).items)
        else:
            blocks.append(Items(items=[line.text], start=step if numbered else None))
    return [_indented(each) if isinstance(each, Items) and each.start is None else each for each in blocks]


def _indented(bullets: Items) -> Items:
    """A printed rulebook marks each level of a rule inside a rule with an arrow."""
    marks = [found[0] if (found := _ARROWS.match(item)) else "" for item in bullets.items]
    if not any(marks):
        return bullets
    items = [item.removeprefix(mark) for item, mark in zip(bullets.items, marks, strict=True)]
    return Items(items=items, depths=[mark.count(INDENT) for mark in marks])


def diff_blocks(before: str, after: str) -> list[Block]:
    lines = [list(change.runs) for change in rulebook_changes(before, after)]
    return [Diff(lines=lines)] if lines else []


def facts(*rows: tuple[str, str]) -> list[Block]:
    """The rows that have something to say."""
    kept = [(label, text.strip()) for label, text in rows if text.strip()]
    return [Facts(rows=kept)] if kept else []


def shortened(text: str, limit: int = 70) -> str:
    """`text` on one line, cut at a word if it is too long."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    cut = line[: limit - 1]
    return (cut.rpartition(" ")[0] if " " in cut[limit // 2 :] else cut).rstrip(",;:.") + "…"


def day(snapshot: JournalSnapshot, moment: datetime | None) -> str:
    """The date in the class's time zone."""
    if moment is None:
        return ""
    local = moment.astimezone(ZoneInfo(snapshot.time_zone))
    return f"{local.day} {local:%b %Y}"


def numbered(snapshot: JournalSnapshot, version_id: str) -> str:
    """`v2`. Only the list of versions gives their names."""
    return f"v{snapshot.version(version_id).number}"


def signature(snapshot: JournalSnapshot, entry: Entry) -> str:
    """Who wrote an entry, and when."""
    return ", ".join(filter(None, [with_source(entry.author, entry), day(snapshot, entry.created_at)]))


def with_source(words: str, entry: Entry) -> str:
    """Says so if the entry came from another group, or by a playtest link."""
    return f"{words} ({entry.from_group})" if words and entry.from_group else words or entry.from_group
