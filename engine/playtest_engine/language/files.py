"""Rulebooks as `.rules` files, and the templates that ship with the language."""

import re
from functools import cache
from pathlib import Path

from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.language.game import LANGUAGE
from playtest_engine.language.limits import MAX_CHARACTERS
from playtest_engine.language.problems import refusal
from playtest_engine.options import unknown
from playtest_engine.text_files import decode

SUFFIX = ".rules"
TEMPLATES = Path(__file__).parent / "templates"
MAX_BYTES = 4 * (MAX_CHARACTERS + 1)
"""Room for the longest text in any encoding."""
_TOO_LONG = f"A rulebook can have {MAX_CHARACTERS:,} characters at most."


def is_rules_file(name: str) -> bool:
    """Notepad and TextEdit like to add ".txt"."""
    return name.lower().removesuffix(".txt").endswith(SUFFIX)


def ref_of_text(text: str, name: str) -> GameRef:
    """The same rules have the same digest, whichever line endings they were saved with."""
    text = re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")
    if len(text) > MAX_CHARACTERS:
        raise refusal(1, _TOO_LONG)
    return GameRef.of_source(re.sub(r"[^\w-]+", "-", name)[:80].strip("-") or "rulebook", LANGUAGE, text)


def ref_of_file(path: Path) -> GameRef:
    """Raises RulebookError if what the file holds is at fault, and LabError if it cannot be opened."""
    try:
        if not path.is_file():
            raise LabError(f"There is no file {path}.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LabError(f"{path} cannot be read: {error.strerror}.") from None
    return ref_of_bytes(data, path.name)


def ref_of_bytes(data: bytes, file_name: str) -> GameRef:
    if len(data) > MAX_BYTES:
        raise refusal(1, _TOO_LONG)
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise refusal(1, "This is a word processor's file. Save it again as plain text.")
    try:
        text = decode(data).text
    except LabError as error:
        raise refusal(1, str(error)) from None
    return ref_of_text(text, re.sub(r"(?i)\.rules(\.txt)?$", "", file_name))


@cache
def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob(f"*{SUFFIX}"))


def template_ref(name: str) -> GameRef:
    if name not in template_names():
        raise unknown("There is no template", name, template_names())
    return ref_of_text((TEMPLATES / f"{name}{SUFFIX}").read_text(encoding="utf-8"), name)


def is_template(ref: GameRef) -> bool:
    return ref.id in template_names() and ref == template_ref(ref.id)
