"""The table's socket, the scripts that draw it, and bugs sent from a board."""

from pathlib import Path

from anyio import to_thread
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from playtest_engine.board_files import MEDIA_TYPES, read_board_file
from playtest_engine.errors import LabError
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.web.context import store
from playtest_lab.web.requests import asker, body_within, status_of, unless_held
from playtest_lab.web.tables import replay_parts
from playtest_lab.web.tables.socket import table_socket

BUG_BYTES = 64_000
_CLIENT_FILES = {file.name: file for file in (Path(__file__).parent / "client").iterdir()}


class SentBug(BaseModel):
    """About a move at a table, or a move of a simulated game."""

    model_config = ConfigDict(frozen=True, strict=True)

    key: str = Field(min_length=1, max_length=64)
    happened: str
    expected: str = ""
    kind: str
    severity: str
    metric: str = ""
    sentence: str = ""
    line: int = 0
    move: int = Field(ge=0, le=10**9)
    table: str = ""
    experiment: str = Field("", pattern=r"^\w*$")
    variant: int = Field(0, ge=0, le=10**9)
    index: int = Field(0, ge=0, le=10**9)


def routes(prefix: str) -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{prefix}/lab/tables/{{table_id}}/socket", table_socket),
        Route(f"{prefix}/lab/bugs", receive_bug, methods=["POST"]),
        *replay_parts.routes(prefix),
        # The client imports the stage as ../boards/stage.js, so that both have one copy of each module.
        Route(f"{prefix}/lab/play/{{path:path}}", script),
    ]


def script(request: Request) -> Response:
    folder, _, name = (path := request.path_params["path"]).partition("/")
    try:
        if folder == "client" and name in _CLIENT_FILES:
            content, media_type = _CLIENT_FILES[name].read_bytes(), MEDIA_TYPES[_CLIENT_FILES[name].suffix]
        else:
            content, media_type = read_board_file(path)
    except LabError as error:
        return PlainTextResponse(str(error), 404)
    return unless_held(request, content, media_type)


async def receive_bug(request: Request) -> Response:
    try:
        body = await body_within(request, BUG_BYTES, f"A bug can have at most {BUG_BYTES:,} bytes.")
        return JSONResponse(await to_thread.run_sync(_log_bug, request, SentBug.model_validate_json(body)))
    except (ValidationError, ClientDisconnect):
        return JSONResponse({"reason": "The server did not understand the bug; reload the page."}, 400)
    except LabError as error:
        return JSONResponse({"reason": str(error)}, status_of(error))


def _log_bug(request: Request, bug: SentBug) -> dict[str, str]:
    actor = asker(request)
    if bug.experiment:
        version_id, evidence = experiments.simulated_evidence(
            store(), actor, bug.experiment, bug.variant, bug.index, bug.move
        )
    else:
        version_id, evidence = tables.moment_evidence(store(), actor, bug.table, bug.move)
    entry_id = journal.log_bug(
        store(),
        actor,
        version_id,
        bug.happened,
        bug.expected,
        bug.kind,
        bug.severity,
        [evidence],
        bug.key,
        metric=bug.metric,
        sentence=bug.sentence,
        line=bug.line,
    )
    ours = {each.id for each in journal.list_journals(store(), actor)}
    own = journal.get_version(store(), actor, version_id).journal_id in ours
    return {"entry": entry_id, "version": version_id if own else ""}
