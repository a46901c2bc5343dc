"""Who is here: which person a browser is, their classes, and the codes that name them."""

from playtest_lab.classroom.people.classes import (
    ClassInfo,
    change_class_code,
    create_class,
    edit_class,
    get_class,
    list_classes,
    set_joining,
    time_zones,
)
from playtest_lab.classroom.people.identity import (
    Browser,
    actor_by_id,
    arrive,
    distinct_names,
    mark_present,
    names,
    recognise,
    sign_out,
)

__all__ = [
    "Browser",
    "ClassInfo",
    "actor_by_id",
    "arrive",
    "change_class_code",
    "create_class",
    "distinct_names",
    "edit_class",
    "get_class",
    "list_classes",
    "mark_present",
    "names",
    "recognise",
    "set_joining",
    "sign_out",
    "time_zones",
]
