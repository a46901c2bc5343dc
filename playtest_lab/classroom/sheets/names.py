"""People's names and addresses as lists write them."""

import re
import unicodedata

from .rows import spelled, words

EMAIL = re.compile(r"(?<![\w.+%'-])\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|ph\.?d|esq)\.?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•·–]\s+|•|\d{1,4}[.)]\s*)")
_TEAM = re.compile(r"(team|group|table|equipe|groupe|gruppe|grupo|equipo)\b|(team|group)\d")


def name_key(name: str) -> str:
    """Equal only for one name, whatever its capitals and punctuation. Hùng and Hưng are two names."""
    plain = re.sub("[\u200c\u200d'’ʼ]", "", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(spelled(plain)) or plain


def loose_name_key(name: str) -> str:
    """Equal for names that differ in accents or order. Only a person can say if they are one student."""
    return " ".join(sorted(words(name_key(name)).split()))


def is_team_name(text: str) -> bool:
    return bool(_TEAM.match(words(text))) and "@" not in text


def given_first(name: str) -> str:
    """'Lee, Ana' as 'Ana Lee'. The comma before 'Jr.' is not that kind of comma."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [parts.pop()] if len(parts) > 1 and _SUFFIX.fullmatch(parts[-1]) else []
    if len(parts) > 1:
        parts = [f"{parts[-1]} {', '.join(parts[:-1])}"]
    return ", ".join(parts + suffixes)


def split_address(text: str) -> tuple[str, str]:
    """The name and the address in an entry such as '1. Ana Lee <ana@example.edu>'. Either may be empty."""
    text = _BULLET.sub("", text)
    if not (found := EMAIL.search(text)):
        return text, ""
    name = text[: found.start()].removesuffix("mailto:") + " " + text[found.end() :]
    return " ".join(name.strip(' \t,;:<>()[]"-–').split()), found[0]
