"""A browser window on a table, without the browser."""

import time

from playtest_engine.experiments import Variant, make_request
from playtest_engine.recording import next_frame
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.tables import Place, Watcher

ME, OPEN, BOT = Place("person"), Place("open"), Place("bot", "high")


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return found


class Listener:
    """Keeps what a table sends, as the client does."""

    def __init__(self):
        self.messages, self.frames, self.described, self.talk = [], [], {}, []

    def hear(self, message):
        self.messages.append(message)
        if message["type"] == "table":
            self.described = message
        elif message["type"] == "talk":
            self.talk += message["lines"]
        elif message["type"] == "steps":
            frames = self.frames[: message["first"]]
            assert len(frames) == message["first"]
            for step in message["steps"]:
                frames.append(next_frame(frames[-1] if frames else None, step, message["viewer"]))
            self.frames = frames

    @property
    def frame(self):
        return self.frames[-1]

    def first_move(self):
        frame = self.frame
        return {"seat": frame["seat"], "turn": frame["turn"], "move": [frame["actions"][0]["id"]]}


class Window(Listener):
    def __init__(self, store, actor, table_id, **wishes):
        super().__init__()
        self.actor, self.table = actor, tables.live_table(store, table_id)
        self.watcher = Watcher(actor, self.hear, **wishes)
        self.table.attach(self.watcher)

    def close(self):
        self.table.detach(self.watcher)

    def move(self):
        sent = self.first_move()
        self.table.move(self.actor, **sent)
        return sent


def play_to_the_end(*windows):
    def over():
        for window in windows:
            if window.frame["actions"]:
                window.move()
        return all(window.frame["outcome"] for window in windows)

    until(over)


def seated(store, version, host, *others, **settings):
    """A 7 UP 7 DOWN table at which these people sit, with bots in the other seats."""
    places = [ME, *[OPEN] * len(others), *[BOT] * (3 - len(others))]
    table_id = tables.open_table(store, host, version, places, **{"pace": "instant"} | settings)
    for other in others:
        tables.join_table(store, other, table_id)
    return table_id


def long_simulated_game(store, actor):
    """The address of a game of Color Collector that random bots leave unfinished after over 1,000 moves."""
    options = {"players": 6, "colors": 9, "max_turns": 120}
    version = journal.version_for(store, actor, "color-collector", options=options)
    request = make_request(
        kind="simulate",
        game="color-collector",
        variants=[Variant("v1", version.settings)],
        games=20,
        bots=["random"],
    )
    run = experiments.run_now(store, actor, version.journal_id, request, [version.id])
    return {"experiment": run.id, "variant": 0, "index": max(run.summary["distributions"]["length"])[2]}
