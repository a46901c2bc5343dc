"""A replay's steps, one part and one viewer at a time. A page's own message would hold up the event loop."""

import json

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.packed_steps import compact_json
from playtest_lab.classroom import discussion, experiments, tables
from playtest_lab.web.context import store
from playtest_lab.web.requests import asker, status_of

# A part may wait for a worker, and must not take the threads that pages and scripts are served by.
_threads = CapacityLimiter(16)


def routes(prefix: str) -> list[BaseRoute]:
    games = ("tables/{table}", "experiments/{experiment}/{variant:int}/{index:int}")
    return [Route(f"{prefix}/lab/replays/{game}/{{part:int}}", _send_part) for game in games]


def replay_path(about: Json) -> str:
    if "table" in about:
        return f"/lab/replays/tables/{about['table']}"
    return f"/lab/replays/experiments/{about['experiment']}/{about['variant']}/{about['index']}"


async def _send_part(request: Request) -> Response:
    try:
        steps = await to_thread.run_sync(_read_part, request, limiter=_threads)
    except LabError as error:
        return PlainTextResponse(str(error), status_of(error))
    return Response(steps, media_type="application/json", headers={"Cache-Control": "no-store"})


def _read_part(request: Request) -> bytes:
    actor, path = asker(request), request.path_params
    try:
        viewer = int(request.query_params.get("viewer", ""))
    except ValueError:
        raise LabError("The viewer must be a whole number.") from None
    if "table" in path:
        replay = tables.table_replay(store(), actor, path["table"])
    else:
        replay = experiments.simulated_replay(
            store(), actor, path["experiment"], path["variant"], path["index"]
        )
    steps = replay.part(path["part"], viewer)
    if class_id := request.query_params.get("unnamed"):
        return compact_json(discussion.class_mask(store(), actor, class_id).within(json.loads(steps)))
    return steps
