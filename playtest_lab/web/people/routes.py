"""Backups and exports as downloads."""

from starlette.routing import BaseRoute

from playtest_lab.classroom import background, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.data_admin.backups import backup_bytes
from playtest_lab.classroom.data_admin.export import export_class, export_student
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.schema.base import now
from playtest_lab.web.context import store
from playtest_lab.web.requests import File, download


def routes(prefix: str) -> list[BaseRoute]:
    return [
        download(f"{prefix}/lab/backup", _backup),
        download(f"{prefix}/lab/classes/{{class_id}}/export", _class),
        download(f"{prefix}/lab/students/{{person_id}}/export", _student),
    ]


def _backup(actor: Actor) -> File:
    return File(f"playtest-lab-{now():%Y-%m-%d}.sqlite", backup_bytes(store(), actor))


def _class(actor: Actor, class_id: str) -> File:
    data = background.documents.read(actor.group_id, store(), export_class, actor, class_id)
    return File(file_name(people.get_class(store(), actor, class_id).name, suffix=".zip"), data)


def _student(actor: Actor, person_id: str) -> File:
    data = background.documents.read(actor.group_id, store(), export_student, actor, person_id)
    return File(file_name(people.actor_by_id(store(), person_id).name, suffix=".zip"), data)
