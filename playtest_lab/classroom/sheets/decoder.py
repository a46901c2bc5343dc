"""Bytes to text, remembering enough to write the same bytes back."""

import codecs
import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "cp850": "Western European (DOS)",
}
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_LATIN = ("cp1252", "cp1250", "mac-roman", "cp850")
# Windows Western shows these where Czech, Polish and Turkish files have their commonest letters.
_DOUBTFUL = re.compile("[øìðþýæêØÈÐÞÝ]")
_PUNCTUATION = "’‘“”«»–—…´°º·\xa0\xad"
_SAMPLE = 100_000


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    warning: str = ""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Read text. `encoding` is one of ENCODINGS; a byte-order mark overrules it."""
    if encoding is not None and encoding not in ENCODINGS:
        raise LabError(f"The encoding {curly_quoted(encoding)} is not one of {', '.join(ENCODINGS)}.")
    for marked in _MARKED:
        if data.startswith(mark := "\ufeff".encode(marked)):
            return Decoded(_strictly(data[len(mark) :], marked), marked, mark)
    if encoding := encoding or _unmarked_utf16(data):
        return Decoded(_strictly(data, encoding), encoding)
    try:
        return Decoded(data.decode("utf-8"))
    except UnicodeDecodeError:
        encoding = _guess(data)
    text = _strictly(data, encoding)
    if encoding == "cp1252" and not _DOUBTFUL.search(text):
        return Decoded(text, encoding)
    warning = (
        f"The file does not name its encoding and was read as {ENCODINGS[encoding]}; "
        "if letters look wrong, choose another encoding or save it as CSV UTF-8."
    )
    return Decoded(text, encoding, warning=warning)


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise LabError(f"Line {line} is not {encoding} text; save the file again as CSV UTF-8.") from None


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) * 8 <= len(data[:2000]):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _guess(data: bytes) -> str:
    # UTF-8 with a few bad bytes is refused at their line: any other reading would garble every name.
    beyond_ascii = re.findall("[^\x00-\x7f]", data[:_SAMPLE].decode("utf-8", "replace"))
    if beyond_ascii.count("\ufffd") * 3 < len(beyond_ascii):
        return "utf-8"
    # Statistical detectors go wrong on a few accented names, so Latin text is judged by its spelling.
    for encoding in _LATIN:
        try:
            if _spelled_like_latin(data.decode(encoding)[:_SAMPLE]):
                return encoding
        except UnicodeDecodeError:
            continue
    if _looks_japanese(data):
        return "cp932"
    known = {codecs.lookup(name).name: name for name in ENCODINGS}
    best = from_bytes(data, cp_isolation=list(ENCODINGS), preemptive_behaviour=False).best()
    if best is None or codecs.lookup(best.encoding).name not in known:
        raise LabError("The file is not text in a known encoding; save it as CSV UTF-8 or XLSX.")
    return known[codecs.lookup(best.encoding).name]


def _looks_japanese(data: bytes) -> bool:
    """Kana and common kanji start with bytes that Chinese and Korean keep for rare characters."""
    try:
        beyond_ascii = re.findall("[^\x00-\x7f]", data.decode("cp932")[:_SAMPLE])
    except UnicodeDecodeError:
        return False
    common = sum(0x81 <= letter.encode("cp932")[0] <= 0x98 for letter in beyond_ascii)
    return common > 0.8 * len(beyond_ascii)


def _spelled_like_latin(text: str) -> bool:
    """Whether the characters beyond ASCII are accented letters within words, in the right case."""
    if re.search("[^\x00-\x7f]{4}", text):
        return False
    for found in re.finditer("[^\x00-\x7f]", text):
        at, letter = found.start(), found[0]
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if letter.isupper() and before.islower() and not text.endswith(("Mc", "Mac", "De"), 0, at):
            return False
        in_word = before.isalpha() or after.isalpha()
        if in_word and letter not in _PUNCTUATION and (not letter.isalpha() or letter in "ˆˇƒ"):
            return False
    return True
