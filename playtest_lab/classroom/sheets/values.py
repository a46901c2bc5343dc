"""Numbers, durations and dates as people type them. What could mean two things is refused, not guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

from .rows import StoredNumber

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_IMPLAUSIBLE_HOURS = 6
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_UNIT = re.compile(r" ?(rounds?|turns?|moves?|points?|pts?|players?|people)\.?$", re.IGNORECASE)
_SPAN = re.compile(
    r"(?:([\d.,]+) ?h[a-z]*\.? ?)?(?:([\d.,]+) ?(?:m[a-z]*\.?)? ?)?(?:(?<![\d.,])(\d+) ?s[a-z]*)?"
)
_CLOCK = re.compile(r"(,? (at )?|T)\d{1,2}:\d\d.*$")
_NUMERIC_DATE = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_DATE_INSIDE = re.compile(r"\d[./-] ?\d\d?[./-] ?\d|\b20\d\d\b")
_ABSENT = {"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "nan", "#div/0!"}
_YES = re.compile(
    "yes|y|true|t|1|x|✓|✔|☑|finished|done|ja|wahr|oui|vrai|sí|si|sim|verdadero|tak|да|是|はい|예"
)
_NO = re.compile(
    "no|n|false|f|0|✗|☐|unfinished|abandoned|dnf|nein|falsch|non|faux|não|nee|nej|nei|nie|ne|ei|falso|нет|否|いいえ"
)


class Unreadable(Exception):
    """Why a cell cannot be read, worded to follow its value."""


class Ambiguous(Unreadable):
    """The cell is of the right kind, and could mean two things."""


def is_absent(cell: str) -> bool:
    return cell.casefold() in _ABSENT


def yes_or_no(cell: str) -> bool | None:
    answer = re.sub(r"[.,]0+$", "", cell[:20].casefold())
    return True if _YES.fullmatch(answer) else False if _NO.fullmatch(answer) else None


def is_moment(cell: str) -> bool:
    """Whether this is a date with a time of day, as forms stamp their answers."""
    return bool(re.search(r"\d{1,2}:\d\d", cell[:100]) and _DATE_INSIDE.search(cell[:100]))


def _bare(cell: str) -> str:
    text = _UNIT.sub("", unicodedata.normalize("NFKC", cell[:100]).replace("−", "-").lstrip("'"))
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", text)
    return re.sub(r"^\((.*)\)$", r"-\1", text)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells show beyond doubt, if they agree on one."""
    marks = set()
    for cell in cells:
        text = _bare(cell)
        if isinstance(cell, StoredNumber) or _EITHER_WAY.fullmatch(text):
            continue
        if (found := re.fullmatch(r"[+-]?[\d.,]*([.,])\d+", text)) and text.count(found[1]) == 1:
            marks.add(found[1])
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: str, decimal: str | None = None) -> float:
    text = _bare(cell)
    if isinstance(cell, StoredNumber):
        decimal = "."
    elif not _EITHER_WAY.fullmatch(text):
        decimal = None
    elif decimal is None:
        raise Ambiguous("could have a decimal mark or a thousands mark; choose the decimal mark")
    for mark in decimal or ".,":
        point, other = re.escape(mark), "," if mark == "." else "."
        whole = rf"(\d+|[1-9]\d{{0,2}}([{other}]\d{{3}})+)"
        if re.fullmatch(rf"[+-]?({whole}({point}\d*)?|{point}\d+)([eE][+-]?\d\d?)?", text):
            number = float(text.replace(other, "").replace(mark, "."))
            if abs(number) > 1e9:
                raise Unreadable("is larger than a billion")
            return number
    raise Unreadable("is not a number")


def read_minutes(cell: str, decimal: str | None, title: str) -> float:
    """A duration in minutes. The column's title may give another unit, or say what 1:30 means."""
    title, text = title.casefold(), cell[:100].casefold()
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", text):
        first, second = int(clock[1]), int(clock[2])
        # A spreadsheet turns a typed 25:30 into 25:30:00.
        if clock[3] == "00" and first >= _IMPLAUSIBLE_HOURS and not re.search("h:m|hour", title):
            if "m:s" in title:
                return first + second / 60
            raise Ambiguous("could be hours or minutes; put mm:ss or h:mm in the column's title")
        if clock[3] or re.search("h:m|hour", title):
            return first * 60 + second + int(clock[3] or 0) / 60
        if re.search("m:s|min", title):
            return first + second / 60
        raise Ambiguous("could be hours or minutes; put mm:ss or h:mm in the column's title")
    if re.search(r"\d ?[hms]", text) and (span := _SPAN.fullmatch(text)):
        hours, minutes, seconds = (read_number(part, decimal) if part else 0 for part in span.groups())
        return hours * 60 + minutes + seconds / 60
    number = read_number(cell, decimal)
    if re.search(r"\b(hours?|hrs?|h)\b(?!:)", title):
        return number * 60
    return number / 60 if re.search(r"\b(seconds?|secs?|s)\b", title) else number


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """Whether these dates put the day first, if any of them shows it."""
    dates = [found for cell in cells if (found := _NUMERIC_DATE.fullmatch(_CLOCK.sub("", cell[:100])))]
    orders = {int(found[1]) > 12 for found in dates if max(int(found[1]), int(found[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_date(cell: str, day_first: bool | None) -> date:
    text = _CLOCK.sub("", cell[:100]).casefold()
    numbers = re.findall(r"\d+", text)
    months = [_MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS]
    if iso := re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?|(20\d\d)(\d\d)(\d\d)", text):
        year, month, day = (int(part) for part in iso.groups() if part)
    elif found := _NUMERIC_DATE.fullmatch(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        # Nobody who puts the month first writes dates with points.
        if day_first is None and found[2] != "." and day != month and max(day, month) <= 12:
            raise Ambiguous("could have the day or the month first; choose the order or write 2026-09-30")
        if day_first is False or (day_first is None and month > 12):
            day, month = month, day
    elif len(months) == 1 and len(numbers) == 2:
        day, year = map(int, numbers[::-1] if len(numbers[0]) == 4 else numbers)
        month = months[0]
    elif re.fullmatch(r"[3-6]\d{4}", text):
        # A date that has lost its format shows the spreadsheet's count of days.
        return date.fromordinal(date(1899, 12, 30).toordinal() + int(text))
    else:
        raise Unreadable("is not a date such as 2026-09-30")
    try:
        return date(year + 2000 if year < 100 else year, month, day)
    except (ValueError, OverflowError):
        raise Unreadable("is not a day in the calendar") from None
