"""Reports and hand-ins as downloads, and the address that a report's text boxes save to."""

from anyio import to_thread
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_lab.classroom import background, outlines
from playtest_lab.classroom.access import Actor
from playtest_lab.reports import Rendered, group_report
from playtest_lab.reports.hand_ins import handed_in_report
from playtest_lab.reports.printouts import paper_named, print_and_play
from playtest_lab.reports.render_jobs import StoredReport, draw
from playtest_lab.web.context import store
from playtest_lab.web.requests import File, asker, body_within, download, status_of

MAX_BYTES = 1_000_000


class _Edit(BaseModel):
    base: str
    text: str


def routes(prefix: str) -> list[BaseRoute]:
    return [
        download(f"{prefix}/lab/reports/{{journal}}/report.{{format}}", _report),
        download(f"{prefix}/lab/hand-ins/{{hand_in}}/report.{{format}}", _hand_in),
        download(f"{prefix}/lab/versions/{{version}}/print-and-play/{{paper}}", _print_and_play),
        Route(f"{prefix}/lab/reports/{{journal}}/prose/{{section}}", _save, methods=["POST"]),
    ]


def _report(actor: Actor, journal: str, format: str) -> File:
    return _file(*draw(store(), actor, StoredReport(group_report, journal), format))


def _hand_in(actor: Actor, hand_in: str, format: str) -> File:
    return _file(*draw(store(), actor, StoredReport(handed_in_report, hand_in), format, "as handed in"))


def _print_and_play(actor: Actor, version: str, paper: str) -> File:
    size = paper_named(paper)
    return _file(
        *background.documents.read(actor.worker_share, store(), print_and_play, actor, version, size)
    )


def _file(name: str, rendered: Rendered) -> File:
    return File(name, rendered.data, rendered.media_type)


async def _save(request: Request) -> Response:
    def save(edit: _Edit) -> str:
        journal, section = request.path_params["journal"], request.path_params["section"]
        return outlines.save_passage(store(), asker(request), journal, section, edit.text, edit.base)

    try:
        return JSONResponse({"text": await to_thread.run_sync(save, await _read_edit(request))})
    except LabError as error:
        return JSONResponse({"refusal": str(error)}, status_of(error))


async def _read_edit(request: Request) -> _Edit:
    too_long = f"Your text is too long; the limit is {outlines.PASSAGE_LENGTH:,} characters."
    try:
        return _Edit.model_validate_json(await body_within(request, MAX_BYTES, too_long))
    except (ValidationError, ClientDisconnect):
        raise LabError("Your text did not arrive whole; change a letter to send it again.") from None
