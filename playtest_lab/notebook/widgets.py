"""The boards as Jupyter widgets."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import Widget  # type: ignore[import-untyped]

from playtest_engine.board_files import board_bundle
from playtest_engine.game import Json, Outcome
from playtest_engine.game_ref import GameRef
from playtest_engine.local_table import LocalTable


class BoardWidget(AnyWidget):
    _esm = (Path(__file__).parent / "widget.js").read_text(encoding="utf-8")
    bundle = traitlets.Dict().tag(sync=True)
    recording = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)
    pace = traitlets.Int().tag(sync=True)
    line_id = traitlets.Unicode().tag(sync=True)


class Replay(BoardWidget):
    """A recorded game. It needs no kernel once it is shown."""

    def __init__(self, game: GameRef, recording: Json) -> None:
        super().__init__(bundle=board_bundle(game, "boards/replay.js"), recording=recording)

    def __repr__(self) -> str:
        return "<A replay. Run this cell in Jupyter to see it.>"


class Board(BoardWidget):
    """A game against bots."""

    def __init__(self, table: LocalTable, pace: int) -> None:
        # Moves travel by a plain widget, because anywidget drops every message to a widget that a busy
        # browser took over two seconds to load.
        line = Widget()
        bundle = board_bundle(table.game.ref, "boards/local.js")
        super().__init__(bundle=bundle, pace=pace, line_id=line.model_id)
        self.table, self.line = table, line
        line.on_msg(self._answer)

    @property
    def seed(self) -> int:
        """Pass it to `play` to get the same start again."""
        return self.table.seed

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over. Its `winners` count from 1, as the board's seats do."""
        outcome = self.table.recorder.outcome()
        return outcome and replace(outcome, winners=tuple(seat + 1 for seat in outcome.winners))

    def _answer(self, _widget: object, message: Json, _buffers: Any) -> None:
        try:
            reply = self.table.answer(message["request"])
        except Exception as fault:  # Jupyter shows nothing that a widget's callback raises.
            reply = {"error": f"The game stopped with {type(fault).__name__}: {fault}"}
        self.line.send({"id": message["id"], "reply": reply})

    def __repr__(self) -> str:
        return f"<A board for {self.table.game.about.title}. Run this cell in Jupyter to play.>"
