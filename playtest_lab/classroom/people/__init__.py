"""Who is here: guests, students, staff, and their classes and groups."""

from playtest_lab.classroom.people.classes import ClassInfo, create_class, get_class, list_classes
from playtest_lab.classroom.people.identity import Browser, actor_by_id, arrive, names, recognise

__all__ = [
    "Browser",
    "ClassInfo",
    "actor_by_id",
    "arrive",
    "create_class",
    "get_class",
    "list_classes",
    "names",
    "recognise",
]
