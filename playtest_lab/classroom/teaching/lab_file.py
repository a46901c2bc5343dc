"""Reads a lab file: a header, an introduction, the steps, a rulebook, and the instructor's notes."""

import re
import textwrap
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt

from playtest_engine.errors import LabError
from playtest_engine.options import unknown
from playtest_engine.text_files import decode
from playtest_engine.wording import quoted
from playtest_lab.classroom.teaching.lab import (
    ANY_GAME,
    FORMAT,
    MAX_STEPS,
    NAME,
    PAPER,
    TASKS,
    Header,
    Lab,
    Lineage,
    Step,
    Task,
)
from playtest_lab.classroom.teaching.lab_fields import Block, LabFault

MAX_BYTES = 200_000
TOO_LARGE = f"A lab file can take at most {MAX_BYTES // 1000} kB."
NOTES_HEADING = "## Instructor's notes"
RULEBOOK_HEADING = "## The game's rulebook"
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_STAFF = r"(instructor|teacher|teaching|staff)['’]?s?['’]?"
_NOTES = re.compile(rf"{_STAFF} notes?|notes? for (the )?{_STAFF}")


@dataclass
class _Section:
    title: str
    at: int
    """Like every position here, an index into the file's lines."""
    text_from: int
    settings: str | None = None
    settings_at: int = 0
    is_rulebook: bool = False
    """Its block then holds the game's sentences, and it is no step."""


def lab_text(given: bytes | str) -> str:
    """The file as text with plain line breaks, however an editor saved it."""
    if len(given) > MAX_BYTES:
        raise LabError(TOO_LARGE)
    if isinstance(given, bytes) and given.startswith((b"PK\x03", b"%PDF", b"{\\rtf", b"\xd0\xcf")):
        raise LabError("That is not a text file; save the lab as plain text, with a name that ends in .md.")
    text = decode(given).text if isinstance(given, bytes) and given else given or ""
    text = plain_lines(str(text))
    if found := _CONTROL.search(text):
        raise LabFault(text.count("\n", 0, found.start()) + 1, "It holds a control character; remove it.")
    return text.rstrip() + "\n"


def plain_lines(text: str) -> str:
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text).replace("\ufeff", "").replace("\xa0", " ")


def structure_in(passage: str) -> str:
    """Why a file could not hold this as an introduction or a step's text. Empty if it could."""
    rows = [*passage.split("\n"), "", "## The next step"]
    if any(map(names_notes, rows)):
        return "Students read this text. Put your notes in the field Instructor's notes."
    try:
        sections, notes_at, _ = _sections(rows, 0)
    except LabFault:
        return "A block of code here cannot be marked 'step'."
    if len(sections) > 1 or notes_at < len(rows):
        return "A heading here starts with ###. One with ##, or with dashes under it, would start a new step."
    if not sections or sections[0].at != len(rows) - 1:
        return "Close the block of code (```) or the HTML comment that starts in this text."
    return ""


@lru_cache(maxsize=256)
def parse_lab(text: str) -> Lab:
    """The lab in text from `lab_text`. It consults no game, so it works after one has gone."""
    rows = text.split("\n")
    block, body_from = _header_block(rows)
    header = _header(block)
    lines: dict[Lineage, int] = {("header", *path): line for path, line in block.lines.items()}
    sections, notes_at, notes_from = _sections(rows, body_from)
    rulebook, steps_end = "", notes_at
    if sections and sections[-1].is_rulebook:
        last = sections.pop()
        rulebook, steps_end = _rulebook(last, rows[:notes_at], block, header), last.at
        lines["rulebook",] = last.settings_at + 1
    if not sections:
        raise LabFault(notes_at, "A lab needs at least one step: a '## ' heading with a step block under it.")
    steps: list[Step] = []
    for section, end in zip(sections, [*(each.at for each in sections[1:]), steps_end], strict=True):
        block, task = _task(section)
        _check_place(task, steps, block)
        lines |= {(f"step {task.id}", *path): line for path, line in block.lines.items()}
        steps.append(Step(section.title, _passage(rows[section.text_from : end]), task))
    introduction = _passage(rows[body_from : sections[0].at])
    return Lab(header, introduction, tuple(steps), _passage(rows[notes_from:]), lines, rulebook)


def _rulebook(section: _Section, rows: list[str], block: Block, header: Header) -> str:
    # Editors add and remove spaces at the ends of lines, and that must not make it another rulebook.
    said = "\n".join(row.rstrip() for row in (section.settings or "").split("\n"))
    text = textwrap.dedent(said).strip("\n")
    if not text:
        raise LabFault(section.settings_at + 1, "The rulebook is empty.")
    if rows[section.text_from - 1].strip()[:3] not in ("```", "~~~"):
        raise LabFault(
            section.settings_at + 1, "The rulebook that starts here needs a line of ``` to end it."
        )
    for at in range(section.text_from, len(rows)):
        if rows[at].strip():
            raise LabFault(
                at + 1, "Nobody would see this text; only the instructor's notes follow the rulebook."
            )
    if header.game in (PAPER, ANY_GAME) or not re.fullmatch(NAME, header.game):
        raise LabFault(
            block.line(("game",)),
            "This lab has its own rulebook, so 'game' must be a short name for it, such as dice-duel.",
        )
    return text + "\n"


def _passage(rows: list[str]) -> str:
    return "\n".join(rows).strip("\n")


def _header_block(rows: list[str]) -> tuple[Block, int]:
    first = next((at for at, row in enumerate(rows) if row.strip()), 0)
    if rows[first].strip() != "---":
        raise LabFault(first + 1, "A lab starts with a header between two lines of three dashes (---).")
    last = next((at for at in range(first + 1, len(rows)) if rows[at].rstrip() == "---"), None)
    if last is None:
        raise LabFault(first + 1, "The header that starts here needs a line of three dashes (---) to end it.")
    return Block("\n".join(rows[first + 1 : last]), first + 2), last + 1


def _header(block: Block) -> Header:
    if (given := block.values.get("format", str(FORMAT))) not in map(str, range(1, FORMAT + 1)):
        raise LabFault(
            block.line(("format",)),
            f"This Playtest Lab reads format 1 or {FORMAT}, not {quoted(given)}; update it to open this lab.",
        )
    header = block.as_model(Header, "The header")
    ids = [criterion.id for criterion in header.rubric]
    for at, name in enumerate(ids):
        if name in ids[:at]:
            raise LabFault(block.line(("rubric", at, "id")), f"Two criteria have the id {quoted(name)}.")
    return header


def _sections(rows: list[str], body_from: int) -> tuple[list[_Section], int, int]:
    """The steps' sections, and where the notes' heading and text begin."""
    tokens = MarkdownIt("commonmark").disable("inline").parse("\n" * body_from + "\n".join(rows[body_from:]))
    sections: list[_Section] = []
    notes: tuple[int, int] | None = None
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        at, end = token.map or (0, 0)
        if token.type == "fence" and token.info.strip().lower() == "step":
            if notes:
                raise LabFault(at + 1, "This step comes after the instructor's notes, which must be last.")
            if not sections or sections[-1].settings is not None or any(rows[sections[-1].text_from : at]):
                raise LabFault(at + 1, "A step block goes straight under a '## ' heading of its own.")
            sections[-1].settings, sections[-1].settings_at, sections[-1].text_from = token.content, at, end
        elif token.type == "fence" and token.info.strip().lower() == "rulebook":
            # Anywhere but straight under a heading of its own, it is an example in the text.
            if sections and sections[-1].settings is None and not any(rows[sections[-1].text_from : at]):
                sections[-1] = _Section(sections[-1].title, sections[-1].at, end, token.content, at, True)
            elif notes and _is_under_rulebook_heading(rows, at):
                raise LabFault(at + 1, "The rulebook goes before the instructor's notes, which must be last.")
        elif token.type == "heading_open" and following and not notes:
            if names_notes(following.content):
                notes = at, end
            elif token.tag == "h2" and token.level == 0:
                while end < len(rows) and not rows[end].strip():
                    end += 1
                sections.append(_Section(" ".join(following.content.split()), at, end))
    notes_at, notes_from = notes or (len(rows), len(rows))
    # Notes under a heading that Markdown does not take for one would go to students with the step above.
    for at in range(body_from, notes_at):
        if names_notes(rows[at]):
            raise LabFault(
                at + 1,
                "Students would read these notes; head them '## Instructor's notes' on a line of its own, "
                "and close any code block above.",
            )
    return sections, notes_at, notes_from


def _is_under_rulebook_heading(rows: list[str], at: int) -> bool:
    above = next(row for row in reversed(rows[:at]) if row.strip())
    return above.strip().lower() == RULEBOOK_HEADING.lower()


def names_notes(row: str) -> bool:
    return bool(_NOTES.fullmatch(" ".join(row.lower().strip("#*_:> \t").split())))


def _task(section: _Section) -> tuple[Block, Task]:
    if section.is_rulebook:
        raise LabFault(section.at + 1, "A lab has one rulebook, and it goes after the last step.")
    if not 1 <= len(section.title) <= 120:
        raise LabFault(section.at + 1, "A step's heading needs a title of up to 120 characters.")
    if section.settings is None:
        raise LabFault(
            section.at + 1,
            f"{quoted(section.title)} has no ```step block under it; a '## ' heading starts either a step or "
            "the 'Instructor's notes', so use '### ' for any other.",
        )
    block = Block(textwrap.dedent(section.settings), section.settings_at + 2)
    kind = " ".join(str(block.values.get("do", "")).lower().replace("-", " ").split())
    if kind not in TASKS:
        opening = "No step can" if kind else "A step needs 'do', and it cannot be"
        raise LabFault(block.line(("do",)), unknown(opening, kind, TASKS))
    block.values["do"] = kind
    return block, block.as_model(TASKS[kind], f"A '{kind}' step")


def _check_place(task: Task, earlier: list[Step], block: Block) -> None:
    if any(step.id == task.id for step in earlier):
        raise LabFault(block.line(("id",)), f"Two steps have the id {quoted(task.id)}; give each its own.")
    if earlier and earlier[-1].task.do == "hand in":
        raise LabFault(block.line(()), "This step comes after the hand-in, which must be the last step.")
    if len(earlier) == MAX_STEPS:
        raise LabFault(block.line(()), f"A lab can have {MAX_STEPS} steps, and this is one more.")
