"""Turning the bytes of anyone's file into text. Every reader does it here."""

from dataclasses import dataclass

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted

# What Windows and Mac programs save. With every encoding to choose from, short files are often misread.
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
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "cp850": "Western European (DOS)",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


@dataclass(frozen=True)
class TextFile:
    """Line endings are as they were saved. `text.encode(encoding)` saves the file in the same way."""

    text: str
    encoding: str = "utf-8"

    @property
    def is_unicode(self) -> bool:
        """Any other encoding is a guess unless someone chose it."""
        return self.encoding in _UNICODE

    @property
    def encoding_name(self) -> str:
        return ENCODINGS.get(self.encoding, self.encoding)


def decode(data: bytes, encoding: str | None = None) -> TextFile:
    """The text of a file, in the encoding given or else the likeliest. The caller limits its size."""
    import chardet

    encoding = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=("ascii", *_UNICODE, *ENCODINGS),
            compat_names=False,
            no_match_encoding=None,
        )["encoding"]
    )
    if encoding is None:
        raise LabError("The file holds bytes that are not text; save it again as plain text in UTF-8.")
    try:
        return TextFile(data.decode(encoding), "utf-8" if encoding == "ascii" else encoding)
    except LookupError:
        raise LabError(
            f"The encoding {curly_quoted(encoding)} is not one of {', '.join(ENCODINGS)}."
        ) from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise LabError(f"Line {line} is not {encoding} text; save the file again in UTF-8.") from None
