"""Finding a class's students among the rows of a gradebook."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from .names import loose_name_key, name_key
from .students import Student

# Surest first. Zeros are dropped from ids because a spreadsheet may have done so on one side.
_KEYS: dict[str, Callable[[Student], str]] = {
    "id": lambda student: (student.id or "").casefold().lstrip("0"),
    "email": lambda student: (student.email or "").casefold(),
    "login": lambda student: (student.login or student.id or "").casefold(),
    "name": lambda student: name_key(student.name),
}


def match_students(ours: Sequence[Student], theirs: Sequence[Student]) -> dict[int, tuple[int, str]]:
    """For each of ours that is found, by index: their index, and the key that matched.

    A key counts only if it is unique on both sides, so namesakes never get each other's grade.
    """
    matches: dict[int, tuple[int, str]] = {}
    taken: set[int] = set()
    for kind, key in _KEYS.items():
        ours_with = Counter(map(key, ours))
        theirs_with = defaultdict(list)
        for index, student in enumerate(theirs):
            theirs_with[key(student)].append(index)
        for index, student in enumerate(ours):
            found = theirs_with[key(student)]
            if index in matches or not key(student) or ours_with[key(student)] > 1 or len(found) != 1:
                continue
            if found[0] not in taken and not (kind == "name" and _contradict(student, theirs[found[0]])):
                matches[index] = (found[0], kind)
                taken.add(found[0])
    return matches


def near_matches(
    ours: Sequence[Student], theirs: Sequence[Student], matches: dict[int, tuple[int, str]]
) -> dict[int, int]:
    """Those left over on both sides whose names differ only in accents or order, for a person to judge."""
    taken = {at for at, _ in matches.values()}
    theirs_with = defaultdict(list)
    for at, student in enumerate(theirs):
        theirs_with[loose_name_key(student.name)].append(at)
    ours_with = Counter(loose_name_key(student.name) for student in ours)
    near = {}
    for index, student in enumerate(ours):
        key = loose_name_key(student.name)
        if index not in matches and ours_with[key] == len(theirs_with[key]) == 1:
            at = theirs_with[key][0]
            if at not in taken and not _contradict(student, theirs[at]):
                near[index] = at
    return near


def _contradict(one: Student, other: Student) -> bool:
    keys = [_KEYS["id"], _KEYS["email"], *([_KEYS["login"]] if one.login and other.login else [])]
    return any(key(one) and key(other) and key(one) != key(other) for key in keys)
