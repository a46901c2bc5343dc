"""People's names and addresses as lists write them."""

import re

EMAIL = re.compile(r"(?<![\w.+%'-])\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|ph\.?d|esq)\.?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•·–]\s+|•|\d{1,4}[.)]\s*)")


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
