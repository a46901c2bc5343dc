"""The fonts that documents are set in, and warnings for the characters that none of them has."""

import atexit
import importlib.util
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import typst
from noto_cjk_sans_jp_regular import FONT_PATH

from playtest_engine.wording import counted, either

CJK_FILE = Path(str(FONT_PATH))
CJK_FAMILY = "Noto Sans CJK JP"
TYPEFACES = Path(__file__).with_name("typefaces")
MAX_WARNINGS = 8
_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"


@dataclass(frozen=True)
class Script:
    """One whose letters join or change places, so that a font must do more than have them."""

    letters: str
    family: str
    language: str


SCRIPTS = (
    Script("\u0590-\u05ff", "DejaVu Sans", "he-IL"),
    Script("\u0600-\u06ff", "Noto Naskh Arabic", "ar-SA"),
    # Other scripts end their sentences with two of Devanagari's marks.
    Script("\u0900-\u0963\u0966-\u097f", "Noto Sans Devanagari", "hi-IN"),
    Script("\u0980-\u09ff", "Noto Sans Bengali", "bn-IN"),
    Script("\u0a00-\u0a7f", "Noto Sans Gurmukhi", "pa-IN"),
    Script("\u0a80-\u0aff", "Noto Sans Gujarati", "gu-IN"),
    Script("\u0b00-\u0b7f", "Noto Sans Oriya", "or-IN"),
    Script("\u0b80-\u0bff", "Noto Sans Tamil", "ta-IN"),
    Script("\u0c00-\u0c7f", "Noto Sans Telugu", "te-IN"),
    Script("\u0c80-\u0cff", "Noto Sans Kannada", "kn-IN"),
    Script("\u0d00-\u0d7f", "Noto Sans Malayalam", "ml-IN"),
    Script("\u0d80-\u0dff", "Noto Sans Sinhala", "si-LK"),
)


def scripts_in(text: str) -> list[Script]:
    return [script for script in SCRIPTS if re.search(f"[{script.letters}]", text)]


@cache
def typst_fonts() -> typst.Fonts:
    """Typst's own fonts, DejaVu Sans, our Noto fonts, and whatever this computer has installed."""
    return load_fonts(system=True)


def load_fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=[_dejavu_folder(), CJK_FILE.parent, TYPEFACES])


@cache
def _dejavu_folder() -> Path:
    """Typst takes whole folders, and Matplotlib's has a font that answers every character with a box."""
    spec = importlib.util.find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    source = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    folder = Path(tempfile.mkdtemp(prefix="playtest-lab-fonts-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copyfile(source / name, folder / name)
    return folder


def glyph_warnings(content: Any, where: str) -> tuple[str, ...]:
    """A sentence for each word in `content` (text, or lists and dicts of it) that would print as boxes."""
    written = (word.strip(",.;:!?()") for text in _texts(content) for word in text.split())
    words = dict.fromkeys(word for word in written if not word.isascii())
    letters = "".join(sorted({letter for word in words for letter in word if _needs_glyph(letter)}))
    missing = set(_missing(letters, typst_fonts()))
    spoiled = [word for word in words if missing.intersection(word)]
    warnings = [_warning(word, missing, where) for word in spoiled[:MAX_WARNINGS]]
    if rest := len(spoiled) - len(warnings):
        warnings.append(f"The same goes for {counted(rest, 'more word')}.")
    return tuple(warnings)


def _warning(word: str, missing: set[str], where: str) -> str:
    letters = [letter for letter in dict.fromkeys(word) if letter in missing]
    names = [f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip() for letter in letters[:2]]
    if len(letters) > 2:
        names.append(counted(len(letters) - 2, "other"))
    start = max(0, word.index(letters[0]) - 10)
    return (
        f"“{word[start : start + 30]}” shows boxes in {where}: no installed font has {either(names, 'and')}."
    )


def _needs_glyph(letter: str) -> bool:
    is_selector = re.match("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", letter)
    return not letter.isascii() and unicodedata.category(letter) != "Cf" and not is_selector


@lru_cache(maxsize=512)
def _missing(letters: str, fonts: typst.Fonts) -> str:
    """Asks Typst itself, halving the search: PDF/A forbids the box that a plain PDF prints silently."""
    if not letters:
        return ""
    try:
        typst.compile(
            _PROBE, font_paths=fonts, sys_inputs={"text": " ".join(letters)}, pdf_standards=["a-2b"]
        )
    except typst.TypstError:
        half = len(letters) // 2
        return _missing(letters[:half], fonts) + _missing(letters[half:], fonts) if half else letters
    return ""


def _texts(content: Any) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict | list | tuple):
        for each in content.values() if isinstance(content, dict) else content:
            yield from _texts(each)
