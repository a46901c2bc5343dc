"""What every part of the journal page is given: the snapshot, whether it can be changed, and how to move."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import partial
from typing import Any, NoReturn
from zoneinfo import ZoneInfo

import streamlit as st

from playtest_engine.exhibits import Exhibit
from playtest_lab.classroom import experiments
from playtest_lab.classroom.journal import JournalInfo, JournalSnapshot, answered_exhibit
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import Experiment
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal.snapshot_cache import latest_snapshot
from playtest_lab.web.navigation import go
from playtest_lab.web.toasts import queue_toast, rerun_with_toast


@dataclass(frozen=True)
class View:
    journal: JournalSnapshot
    writable: bool
    mark: str = ""

    @property
    def is_example(self) -> bool:
        return self.journal.origin == "example"

    @property
    def address(self) -> dict[str, str]:
        return {"example": self.journal.game_id or ""} if self.is_example else {"journal": self.journal.id}

    def move(self, **params: object) -> None:
        """Change the address to another part of this journal."""
        move_within(self.address, **params)

    def button(self, label: str, key: str, to: dict[str, object], **style: Any) -> None:
        st.button(label, key=key, on_click=partial(move_within, self.address, **to), **style)

    def done(self, message: str = "", **params: object) -> NoReturn:
        """Say what has just been saved, and show that part of the journal."""
        queue_toast(message)
        self.move(**params)
        st.rerun()

    def when(self, moment: datetime | None) -> str:
        if moment is None:
            return ""
        zone = _zone(st.context.timezone, self.journal.time_zone)
        local, today = moment.astimezone(zone), datetime.now(zone).date()
        day = f"{local.day} {local:%b}" + ("" if local.year == today.year else f" {local.year}")
        return f"{'today' if local.date() == today else day}, {local:%H:%M}"

    def exhibit(self, experiment_id: str) -> Exhibit | None:
        """An experiment's charts, which the page's light snapshot leaves out."""
        found: Experiment | experiments.ExperimentInfo | None
        if self.is_example:
            found = self.journal.experiment(experiment_id)
        else:
            found = experiments.get(store(), actor(), experiment_id)
        if not (found and found.exhibit):
            return None
        return answered_exhibit(self.journal, found.version_ids, found.summary or {}, found.exhibit)


def move_within(address: dict[str, str], /, **params: object) -> None:
    """For callbacks. Streamlit keeps those long after their page, so they must not hold a whole `View`."""
    st.query_params.from_dict(address | {name: str(value) for name, value in params.items() if value})


def open_view(info: JournalInfo) -> View:
    shown, mark = latest_snapshot(store(), actor(), info.id)
    return View(shown, info.writable, mark)


def _zone(*names: object) -> tzinfo:
    for name in names:
        try:
            return ZoneInfo(str(name))
        except (KeyError, ValueError, OSError):
            continue
    return UTC


def act(
    label: str, key: str, action: Callable[..., object], *arguments: object, toast: str, **style: Any
) -> None:
    """A button that calls `action(store, actor, *arguments)`, then redraws the page."""
    if st.button(label, key=key, **style):
        with refusals():
            action(store(), actor(), *arguments)
            rerun_with_toast(toast)


def page_button(label: str, key: str, page: str, params: dict[str, Any], **style: Any) -> None:
    if st.button(label, key=key, **style):
        go(page, **params)


def play_button(version: RulesVersion, key: str, label: str = "", **style: Any) -> None:
    """Plays a version on screen or, if it is paper, opens the form for a game at a real table."""
    page, usual, icon = (
        ("play", "Play", "playing_cards") if version.game else ("paper", "Record a game", "draw")
    )
    page_button(label or usual, key, page, {"version": version.id}, icon=f":material/{icon}:", **style)


def one_page(count: int, size: int, key: str) -> slice:
    """The part of a long list to draw, with a pager if it needs one."""
    pages = -(-count // size)
    number = st.pagination(pages, key=f"{key}-of-{pages}") if pages > 1 else 1
    return slice((number - 1) * size, number * size)
