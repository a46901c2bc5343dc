"""The rules as people read them: a template filled in for the options in force, its lines, and diffs."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from playtest_engine.options import Option, Options, Value

_STEP = re.compile(r"\d+[.)]\s+")
_BULLET = re.compile(r"[-*•]\s+")
_SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Line:
    kind: Literal["heading", "text", "step", "bullet"]
    text: str


@dataclass(frozen=True)
class LineDiff:
    """A line that differs between two rulebooks, as runs of words marked same, removed or added."""

    runs: tuple[tuple[Literal["same", "removed", "added"], str], ...]

    @property
    def before(self) -> str:
        return " ".join(text for mark, text in self.runs if mark != "added")

    @property
    def after(self) -> str:
        return " ".join(text for mark, text in self.runs if mark != "removed")


def read_rulebook(text: str) -> list[Line]:
    """Each line is a `# heading`, a `1. step`, a `- bullet` or a paragraph. Nothing else is markup."""
    lines = []
    for raw in text.splitlines():
        words = " ".join(raw.split())
        if re.match(r"#+\s", words):
            lines.append(Line("heading", words.lstrip("# ")))
        elif marker := _STEP.match(words):
            lines.append(Line("step", words[marker.end() :]))
        elif marker := _BULLET.match(words):
            lines.append(Line("bullet", words[marker.end() :]))
        elif words:
            lines.append(Line("text", words))
    return lines


def fill_rulebook(template: str, rules: Options, settings: Mapping[str, Value]) -> str:
    """`template` with each `{option}` slot replaced by that option's sentence; lines left empty go."""
    declared = rules.declared()

    def sentence(slot: re.Match[str]) -> str:
        option = declared.get(slot[1])
        return option_sentence(option, option.says, rules, settings) if option else slot[0]

    filled = (" ".join(line.split()) for line in _SLOT.sub(sentence, template).splitlines())
    return "\n".join(line for line in filled if not re.fullmatch(r"\d+\.|-", line)).strip()


def option_sentence(declared: Option, says: Any, rules: Options, settings: Mapping[str, Value]) -> str:
    """`says`, which is one of the option's `Sentence`s, filled in for these rules."""
    if callable(says):
        return str(says(rules))
    if isinstance(says, Mapping):
        says = says.get(getattr(rules, declared.name), says.get(settings[declared.name], ""))
    elif not says:
        return str(settings[declared.name])
    return _SLOT.sub(lambda slot: str(settings.get(slot[1], slot[0])), says)


def rulebook_changes(before: str, after: str) -> list[LineDiff]:
    """What differs between two rulebooks, line by line."""
    old, new = ([line.text for line in read_rulebook(text)] for text in (before, after))
    found = []
    for tag, i, end_i, j, end_j in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            for k in range(max(end_i - i, end_j - j)):
                found.append(
                    _change(old[i + k] if i + k < end_i else "", new[j + k] if j + k < end_j else "")
                )
    return found


def _change(before: str, after: str) -> LineDiff:
    old, new = before.split(), after.split()
    matcher = difflib.SequenceMatcher(None, old, new)
    # Word-level marks on two unrelated sentences are harder to read than the two sentences.
    edits: list[Any] = matcher.get_opcodes() if matcher.ratio() > 0.55 else [("replace", 0, None, 0, None)]
    runs: list[tuple[Literal["same", "removed", "added"], str]] = []
    for tag, i, end_i, j, end_j in edits:
        if tag == "equal":
            runs.append(("same", " ".join(old[i:end_i])))
        else:
            runs += [("removed", " ".join(old[i:end_i])), ("added", " ".join(new[j:end_j]))]
    return LineDiff(tuple(run for run in runs if run[1]))
