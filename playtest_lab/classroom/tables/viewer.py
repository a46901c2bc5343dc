"""One window on a table, and what it is told about the table apart from the game itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from playtest_engine.game import PUBLIC, Json
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.link_room import fault_for
from playtest_lab.classroom.tables import rights
from playtest_lab.classroom.tables.model import TableInfo

if TYPE_CHECKING:
    from playtest_lab.classroom.tables.live import LiveTable


@dataclass(eq=False)
class Watcher:
    actor: Actor
    send: Callable[[Json], None]
    """Must not block: it is called while the table is held."""
    spectator: bool = False
    """True for a projector: it shows nothing private, even if its owner has a seat."""
    viewer: int = PUBLIC
    have: int = 0
    """How many steps it holds, as `viewer` sees them. A window that reconnects says so itself."""
    wanted: int = PUBLIC
    described: Json = field(default_factory=dict)

    def seats_at(self, table: TableInfo) -> list[int]:
        return [] if self.spectator else table.seats_of(self.actor.person_id)

    def viewer_at(self, table: TableInfo) -> int:
        seats = self.seats_at(table)
        if len(seats) == 1:
            return seats[0]
        return self.wanted if self.wanted in seats else PUBLIC


def describe(table: "LiveTable", watcher: Watcher) -> Json:
    info, driver, actor = table.info, table.driver, watcher.actor
    mine, acts = watcher.seats_at(info), not watcher.spectator
    playing, present, solo = info.status == "playing", driver.present(), len(info.seats) == 1
    return {
        "status": info.status,
        "failure": fault_for(actor, info.failure),
        "players": [
            {
                "name": f"{seat.name} (bot playing)" if seat.covered and playing else seat.name,
                "own_name": seat.name,
                "bot": seat.bot_plays,
                "away": playing and not seat.bot_plays and seat.person_id not in present,
                "overdue": info.shared and not seat.bot_plays and driver.is_overdue(at),
                "covered": seat.covered and playing,
                "open": seat.kind == "open",
                "warming": at in driver.warming,
            }
            for at, seat in enumerate(info.seats)
        ],
        "seats": mine,
        # Others are not told who passes on reactions, since they would guess at the hand.
        "passing": [at for at in mine if info.seats[at].passes_reactions],
        "about_to_pass": [at for at in table.passes_due() if at in mine],
        "shared": info.shared,
        "has_bots": info.has_bots,
        "code": info.code,
        "pace": info.pace,
        "clocks": driver.seconds_left(),
        "leads": acts and rights.may_lead(actor, info, driver.host_is_absent()),
        "may_cover": [at for at in range(len(info.seats)) if acts and driver.may_cover(actor, at)],
        "may_sit": acts
        and info.is_live
        and not mine
        and bool(info.open_seats)
        and rights.may_join(actor, info),
        "may_hint": bool(mine) and may_hint(info),
        "rematch": info.rematch_id is not None,
        # With one seat there is nobody to keep the seed from, and classmates can share a start.
        "seed": str(table.spec.seed) if solo and mine and table.spec.position is None else None,
    }


def may_hint(table: TableInfo) -> bool:
    """Hints would be unfair to another person."""
    return table.has_bots and not table.shared and sum(seat.kind == "person" for seat in table.seats) == 1
