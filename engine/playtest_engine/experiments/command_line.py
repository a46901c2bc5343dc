"""Command lines that read alike in sh, PowerShell and cmd.exe."""

import re
import shlex
from collections.abc import Iterable

# No comma or @, which mean something to PowerShell.
_BARE = re.compile(r"[A-Za-z0-9_+=:./-]+")
# What one of the three still acts on between double quotes. PowerShell takes curly quotes for straight.
_ACTIVE = re.compile(r'["“”„$`!\x00-\x1f]|\\(?=\\|\Z)|%\w[^%]*%')


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    # No spelling of such a word suits all three, so it gets the one that is exact in sh.
    return shlex.quote(word) if _ACTIVE.search(word) else f'"{word}"'
