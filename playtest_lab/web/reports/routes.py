"""A journal's report as a download, and the address that its text boxes save to."""

from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_lab.classroom import outlines
from playtest_lab.reports import file_name, group_report, render
from playtest_lab.web.context import store
from playtest_lab.web.requests import asker, body_within, status_of

MOST_BYTES = 1_000_000
# A class that downloads all at once waits here, and leaves the other threads to the tables.
_rendering = CapacityLimiter(2)


class _Edit(BaseModel):
    base: str
    text: str


def routes(prefix: str) -> list[BaseRoute]:
    return [
        Route(f"{prefix}/lab/reports/{{journal}}/report.{{format}}", _download),
        Route(f"{prefix}/lab/reports/{{journal}}/prose/{{section}}", _save, methods=["POST"]),
    ]


async def _download(request: Request) -> Response:
    def answer() -> Response:
        report = group_report(store(), asker(request), request.path_params["journal"])
        rendered = render(report, request.path_params["format"])
        name = quote(file_name(report.title, "lab report", suffix=rendered.suffix))
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}", "Cache-Control": "no-store"}
        return Response(rendered.data, media_type=rendered.media_type, headers=headers)

    try:
        return await to_thread.run_sync(answer, limiter=_rendering)
    except LabError as error:
        return PlainTextResponse(str(error), status_of(error))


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
        return _Edit.model_validate_json(await body_within(request, MOST_BYTES, too_long))
    except (ValidationError, ClientDisconnect):
        raise LabError("Your text did not arrive whole; change a letter to send it again.") from None
