"""What a student's browser says to the server, for `classroom.py`: the board's socket, and Streamlit's."""

import asyncio
import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from playtest_engine.game import Json
from playtest_engine.recording import next_frame
from playtest_lab.web.site import COOKIE


@dataclass
class SentMove:
    table: str
    seat: int
    move: list[int]
    at: float
    n: int | None = None
    """Its step, once the server has acknowledged it."""


@dataclass
class Tally:
    moves: list[SentMove] = field(default_factory=list)
    arrivals: dict[str, dict[int, list[float]]] = field(default_factory=lambda: defaultdict(dict))
    """By table and seat, when each step arrived."""
    page_seconds: list[float] = field(default_factory=list)
    server_cpu: float = 0
    stolen_cpu: float = 0
    loading: int = 0
    closing: bool = False

    def delays(self, move: SentMove) -> list[float | None]:
        """How long each other player waited to see it, or None for one who never did."""
        return [
            times[move.n] - move.at if move.n is not None and move.n < len(times) else None
            for seat, times in self.arrivals[move.table].items()
            if seat != move.seat
        ]

    def under_way(self) -> bool:
        return self.loading > 0 or any(
            move.n is None or None in self.delays(move) for move in self.moves[-2000:]
        )


async def open_socket(host: str, path: str, token: str) -> ClientConnection:
    return await connect(
        f"ws://{host}{path}",
        origin=Origin(f"http://{host}"),
        additional_headers={"Cookie": f"{COOKIE}={token}"},
        proxy=None,
        max_size=None,
        open_timeout=120,
        ping_interval=None,
    )


class Pages:
    """One tab's Streamlit session. A page has answered when its script has finished."""

    def __init__(self, host: str, token: str, tally: Tally) -> None:
        self.host, self.token, self.tally = host, token, tally
        self.kinds: set[str] = set()
        """The kinds of element on the page."""
        self._socket: ClientConnection | None = None
        self._turn = asyncio.Lock()
        self._page = self._query = ""
        self._widgets: list[str] = []

    async def load(self, page: str, **params: str) -> None:
        async with self._turn:
            self._page, self._query = "" if page == "home" else page, urlencode(params)
            await self._run(BackMsg())

    async def rerun(self) -> None:
        await self._run(BackMsg())

    async def press(self, button: str, numbers: dict[str, int]) -> None:
        """Widgets are named by the ends of their keys."""
        message = BackMsg()
        states = message.rerun_script.widget_states.widgets
        states.add(id=self._widget(button), trigger_value=True)
        for key, number in numbers.items():
            states.add(id=self._widget(key), double_value=number)
        await self._run(message)

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()

    def _widget(self, key: str) -> str:
        [found] = (each for each in self._widgets if each.endswith(key))
        return found

    async def _run(self, message: BackMsg) -> None:
        if self.tally.closing:
            await asyncio.Future()
        began = time.perf_counter()
        self.tally.loading += 1
        self._socket = self._socket or await open_socket(self.host, "/_stcore/stream", self.token)
        message.rerun_script.page_name, message.rerun_script.query_string = self._page, self._query
        await self._socket.send(message.SerializeToString())
        self.kinds, self._widgets = set(), []
        while not self._hear(ForwardMsg.FromString(await self._socket.recv(decode=False))):
            pass
        self.tally.loading -= 1
        self.tally.page_seconds.append(time.perf_counter() - began)

    def _hear(self, message: ForwardMsg) -> bool:
        match message.WhichOneof("type"):
            case "page_info_changed":
                self._query = message.page_info_changed.query_string
            case "page_not_found":
                raise RuntimeError(f"There is no page {self._page}.")
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                if kind == "exception" or (kind == "alert" and element.format == Alert.ERROR):
                    raise RuntimeError(f"The page /{self._page}?{self._query} failed: {element}")
                self.kinds.add(kind)
                self._widgets.append(getattr(element, "id", ""))
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False


class Seat:
    """One player's board."""

    def __init__(self, host: str, token: str, table_id: str, tally: Tally, chance: random.Random) -> None:
        self.host, self.token, self.table_id, self.tally, self.chance = host, token, table_id, tally, chance
        self._frame: Json | None = None
        self._changed = asyncio.Event()
        self._answer: asyncio.Future[Json] = asyncio.Future()

    async def connect(self) -> None:
        self._frame = None
        await self._resume()

    async def _resume(self) -> None:
        held = f"?viewer={self._frame['seat']}&have={self._frame['n'] + 1}" if self._frame else ""
        self._socket = await open_socket(self.host, f"/lab/tables/{self.table_id}/socket{held}", self.token)
        self._reader = asyncio.create_task(self._read(self.table_id))

    async def close(self) -> None:
        await self._socket.close()

    async def play(self, pages: Pages) -> None:
        while True:
            while not (self._frame and (self._frame["actions"] or self._frame["outcome"])):
                self._changed.clear()
                await self._changed.wait()
            await asyncio.sleep(self.chance.uniform(1, 2))
            if self.tally.closing:
                return
            if self._frame["outcome"]:
                await pages.load("play", table=self.table_id)  # The survey appears.
                self.table_id = await self._ask("rematch")
                await self.close()
                await pages.load("play", table=self.table_id)
                await self.connect()
            else:
                await self._move(self._frame)

    async def _move(self, frame: Json) -> None:
        move = [self.chance.choice(frame["actions"])["id"]]
        sent = SentMove(self.table_id, frame["seat"], move, time.perf_counter())
        self.tally.moves.append(sent)
        sent.n = await self._ask("move", seat=sent.seat, turn=frame["turn"], move=move)

    async def _ask(self, kind: str, **fields: object) -> Any:
        self._answer = asyncio.Future()
        await self._socket.send(json.dumps({"type": kind, "id": "", **fields}))
        answer = await self._answer
        if answer.get("retry"):  # As the board's outbox does.
            await self._resume()
            return await self._ask(kind, **fields)
        if answer["type"] != "done":
            raise RuntimeError(f"The table refused a {kind}: {answer['reason']}")
        return answer["result"]

    async def _read(self, table_id: str) -> None:
        async for text in self._socket:
            message, moment = json.loads(text), time.perf_counter()
            if message["type"] == "steps":
                times = self.tally.arrivals[table_id].setdefault(message["viewer"], [])
                for step in message["steps"]:
                    self._frame = next_frame(self._frame, step, message["viewer"])
                    times.append(moment)
                self._changed.set()
            elif message["type"] in ("done", "refused", "closed") and not self._answer.done():
                self._answer.set_result(message)
            if message["type"] == "closed":
                return
