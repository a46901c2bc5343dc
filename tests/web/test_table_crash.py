"""kill -9 of a real server while a class is playing."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException

import psutil
from sqlalchemy import select
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from playtest_lab.classroom import journal
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.tables import storage
from tests.conftest import token_for
from tests.serving import Server
from tests.table_window import Listener, seated, until


class Player:
    """Moves at once, logs a bug now and then, and like the client resends what is unanswered."""

    def __init__(self, server, actor, table_id):
        self.server, self.table_id = server, table_id
        self.headers = {"Cookie": f"playtest_lab={token_for(server.store, actor)}"}
        self.acknowledged, self.bugs, self.unanswered = {}, [], None

    def play(self, enough):
        address = f"ws://127.0.0.1:{self.server.port}/lab/tables/{self.table_id}/socket"
        heard, sent = Listener(), False
        with (
            suppress(OSError, WebSocketException, HTTPException),
            connect(address, additional_headers=self.headers, proxy=None, open_timeout=120) as socket,
        ):
            while not enough.is_set():
                if not self.unanswered and heard.frames and heard.frame["actions"]:
                    self.unanswered = heard.first_move()
                if self.unanswered and not sent:
                    socket.send(json.dumps({"type": "move", "id": "", **self.unanswered}))
                    sent = True
                with suppress(TimeoutError):
                    heard.hear(message := json.loads(socket.recv(0.2)))
                    assert message["type"] not in ("refused", "closed"), message
                    if message["type"] == "done":
                        self.acknowledged[message["result"]] = (
                            self.unanswered["seat"],
                            self.unanswered["move"],
                        )
                        self.unanswered, sent = None, False
                        if message["result"] % 5 == 0:
                            self.log_bug(message["result"])

    def log_bug(self, move):
        bug = {"key": f"{self.table_id}{move}", "table": self.table_id, "move": move, "happened": "Slow"}
        http = HTTPConnection("127.0.0.1", self.server.port, timeout=120)
        try:
            http.request(
                "POST", "/lab/bugs", json.dumps(bug | {"kind": "pacing", "severity": "minor"}), self.headers
            )
            self.bugs.append(json.load(http.getresponse())["entry"])
        finally:
            http.close()


def test_every_acknowledged_move_and_bug_survives_and_play_resumes(tmp_path):
    with Server(tmp_path / "data") as server:
        store, room = server.store, server.room
        people = [room.ana, room.ben, room.cy, room.assistant]
        long_game = {"hand_size": 26, "decks": 2, "winner_drops": 0}
        version = journal.version_for(store, room.ana, "seven-up", options=long_game).id
        table_ids = [seated(store, version, *people) for _ in range(3)]
        players = [Player(server, actor, table_id) for table_id in table_ids for actor in people]

        def answered():
            return sum(len(player.acknowledged) for player in players)

        def play_until(condition, then):
            enough = threading.Event()
            with ThreadPoolExecutor(len(players)) as threads:
                running = [threads.submit(player.play, enough) for player in players]
                try:
                    until(lambda: condition() or any(each.done() for each in running))
                    then()
                finally:
                    enough.set()
            for each in running:
                each.result()
            assert condition()

        def check_what_is_stored():
            with store.reading() as db:
                stored = {each: storage.moves_in(storage.read_steps(db, each)) for each in table_ids}
                entries = set(db.scalars(select(Entry.id)))
            for player in players:
                assert {n: stored[player.table_id][n - 1] for n in player.acknowledged} == player.acknowledged
                assert set(player.bugs) <= entries
            in_flight = sum(player.unanswered is not None for player in players)
            assert answered() <= sum(map(len, stored.values())) <= answered() + in_flight

        def kill_only_the_server():
            children = psutil.Process(server.process.pid).children()
            workers = [child for child in children if "worker_process" in " ".join(child.cmdline())]
            others = [child for child in children if child not in workers]
            server.process.kill()
            server.process.wait()
            for other in others:
                with suppress(psutil.NoSuchProcess):
                    other.kill()
            assert workers
            until(lambda: not any(map(is_alive, workers)))

        play_until(lambda: answered() >= 50, kill_only_the_server)
        check_what_is_stored()
        assert any(player.bugs for player in players)

        server.start()
        before = answered()
        play_until(lambda: answered() >= before + 30, server.kill)
        check_what_is_stored()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
