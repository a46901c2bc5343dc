"""The app's own sentences, as a report prints them.

On screen they speak to the student and give advice. A report's reader is somebody else, so here they only
say what was found. Results are stored as text, which is why this works on text.
"""

import re
from collections.abc import Iterable
from typing import Any

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments.qualifiers import MARK
from playtest_engine.wording import shorten
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.reports.model import Paragraph

APP = "Playtest Lab"
KEY = (
    "Playtest Lab made the charts and tables, and wrote the labelled boxes and the small grey notes. "
    "The entries and the other paragraphs are in the words of the people who signed them."
)
_ADVICE = re.compile(
    r"(?:[;,] (?:so |and )?|(?<=\. )|^)"
    r"(?:[Rr]un more|[Pp]lay more|play at least|test it with|rotate the seats|To play more|Play it before"
    r"|Only people can tell you|Bots measure structure|read a difference as)[^.]*(\.?)"
)
_TO_THE_STUDENT = re.compile(r"\b([Yy])our (prediction|bug|targets?)\b")
_NUMBERED = re.compile(r"v\d+(?= )")


def reported(text: str) -> str:
    """Without advice, and without "you". What stands in quotation marks may be a student's, and is kept."""
    parts = re.split("(“[^”]*”)", text)
    return "".join(part if n % 2 else _reworded(part) for n, part in enumerate(parts)).strip()


def _reworded(text: str) -> str:
    def without(advice: re.Match[str]) -> str:
        if "read a difference as" in advice[0]:
            return ", a difference is only a hint."
        return advice[1] if advice[0][0] in ";," else ""

    text = _TO_THE_STUDENT.sub(lambda found: f"{'The' if found[1] == 'Y' else 'the'} {found[2]}", text)
    text = text.replace("You predicted", "The group predicted")
    # A report prints only the main table.
    text = text.replace("The tables show more changes", "There were more changes")
    return re.sub(" {2,}", " ", _ADVICE.sub(without, text))


def remark(text: str, label: str = APP) -> Paragraph:
    """A finding of the app's, in a box that says where it comes from."""
    return Paragraph(text=reported(text), style="lead", label=label)


def small_print(text: str) -> list[Paragraph]:
    return [Paragraph(text=said, style="note")] if (said := reported(text)) else []


def by_number(exhibit: Exhibit, versions: Iterable[RulesVersion], labels: Iterable[str] = ()) -> Exhibit:
    """With `v2` for `v2 seven cards`: the list of versions gives each name once.

    `labels` are the names that an experiment stored, which may since have been changed.
    """
    names = {name for each in versions for name in (each.name, shorten(each.name, 24))}
    names |= {each.removesuffix(MARK) for each in labels}
    numbers = {name: found[0] for name in names if (found := _NUMBERED.match(name))}
    if not numbers:
        return exhibit
    any_name = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
    pattern = re.compile(f"“({any_name})”|({any_name})(?!\\w)")

    def renamed(part: Any) -> Any:
        if isinstance(part, str):
            return pattern.sub(lambda found: numbers[found[1] or found[2]], part)
        if isinstance(part, dict):
            return {key: renamed(each) for key, each in part.items()}
        return [*map(renamed, part)] if isinstance(part, list) else part

    return Exhibit.model_validate(renamed(exhibit.model_dump()))
