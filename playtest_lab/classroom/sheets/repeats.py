"""A student who is on a list twice, and a group that is spelled in two ways."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from playtest_engine.errors import LabError
from playtest_engine.wording import curly_quoted, either

from .names import name_key
from .reader import Spreadsheet
from .roster_columns import is_form
from .rows import Row, Skipped, words
from .students import Student


def without_repeats(
    table: Spreadsheet, listed: list[tuple[Row, Student]], skipped: list[Skipped], warnings: list[str]
) -> list[Student]:
    """Each student once, with what any of their rows says. In a form, the later answer counts."""
    form = is_form(table)
    seen: dict[tuple[str, str], tuple[int, Row]] = {}
    kept: list[Student] = []
    for row, student in reversed(listed) if form else listed:
        keys = [(what, key.casefold()) for what, key in (("id", student.id), ("email", student.email)) if key]
        for what, key in keys:
            if (what, key) not in seen:
                continue
            at, other_row = seen[what, key]
            other = kept[at]
            differing = _differing(student, other)
            if differing and not (form and student.email and student.email == other.email):
                first, second = sorted((row.number, other_row.number))
                raise LabError(
                    f"The {what} {getattr(student, what)} is on {table.unit}s {first} and {second}, "
                    f"but the {differing} differ; correct one of them."
                )
            if student.group and other.group and _group_key(student.group) != _group_key(other.group):
                warnings.append(
                    f"{other.name} is listed in both {curly_quoted(other.group)} and "
                    f"{curly_quoted(student.group)}; the {'last answer' if form else 'first'}, "
                    f"{curly_quoted(other.group)}, is kept."
                )
            kept[at] = _merged(other, student)
            seen |= {each: (at, other_row) for each in keys if each not in seen}
            skipped.append(
                Skipped(row.number, row.text, f"the same student as {table.unit} {other_row.number}")
            )
            break
        else:
            seen |= dict.fromkeys(keys, (len(kept), row))
            kept.append(student)
    return kept[::-1] if form else kept


def _own_name(student: Student) -> str:
    return "" if student.name in (student.id, student.email, student.login) else student.name


def _differing(one: Student, other: Student) -> str:
    pairs = {
        "emails": (one.email, other.email),
        "ids": ((one.id or "").casefold(), (other.id or "").casefold()),
        "names": (name_key(_own_name(one)), name_key(_own_name(other))),
    }
    return next((what for what, (ours, theirs) in pairs.items() if ours and theirs and ours != theirs), "")


def _merged(kept: Student, repeat: Student) -> Student:
    return Student(
        _own_name(kept) or _own_name(repeat) or kept.name,
        kept.id or repeat.id,
        kept.email or repeat.email,
        kept.group or repeat.group,
        kept.login or repeat.login,
    )


def one_spelling_per_group(students: list[Student], warnings: list[str]) -> list[Student]:
    """“Team 1” and “team01” become one group. “Owls” and “The Owl” stay two, with a warning."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for student in students:
        if student.group:
            spellings[_group_key(student.group)][student.group] += 1
    usual = {key: names.most_common(1)[0][0] for key, names in spellings.items()}
    alike = defaultdict(list)
    for key, name in usual.items():
        if len(spellings[key]) > 1:
            warnings.append(f"{_listed(list(spellings[key]))} are taken as one group, {curly_quoted(name)}.")
        alike[re.sub(r"^(the)? ?(team|group)? ?|(team|s)$", "", words(key)) or key].append(name)
    warnings += [
        f"The groups {_listed(names)} have nearly the same name; if they are one, correct the list."
        for names in alike.values()
        if len(names) > 1
    ]
    return [replace(s, group=usual[_group_key(s.group)]) if s.group else s for s in students]


def _group_key(name: str) -> str:
    # Between two digits a mark matters: 1.2 is not 12.
    spaced = re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\s_#.-]+(?=.)", " ", name.casefold()))
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)


def _listed(names: list[str]) -> str:
    return either([curly_quoted(name) for name in names[:5]], "and")
