"""A journal's archive as a download."""

from starlette.routing import BaseRoute

from playtest_lab.classroom import archives, background, journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.file_names import file_name
from playtest_lab.web.context import store
from playtest_lab.web.requests import File, download


def routes(prefix: str) -> list[BaseRoute]:
    return [download(f"{prefix}/lab/journals/{{journal_id}}/archive", _archive)]


def _archive(actor: Actor, journal_id: str) -> File:
    name = file_name(journal.get_journal(store(), actor, journal_id).title, suffix="-journal.zip")
    data = background.documents.read(actor.worker_share, store(), archives.export_archive, actor, journal_id)
    return File(name, data, "application/zip")
