"""What happens at a table by itself: bots move, clocks run, and absent players are noticed."""

import logging
import math
import threading
import time
from typing import TYPE_CHECKING

from playtest_engine.errors import GameFault, IllegalMove, LabError
from playtest_engine.game import is_free_move
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.runner.pool import quick_bot, runner
from playtest_lab.classroom.tables import model, rights, storage

if TYPE_CHECKING:
    from playtest_lab.classroom.tables.live import LiveTable

RETRY_SECONDS = 2.0
WARNING_SECONDS = 10.0

_log = logging.getLogger(__name__)


class Driver:
    """The alarm's thread runs `_wake` and `_act`. All else is called while the table is held."""

    def __init__(self, table: "LiveTable") -> None:
        self.table = table
        self.warming: set[int] = set()
        """Seats whose bot is not compiled yet, and in which a quick one plays meanwhile."""
        self._alarm: threading.Timer | None = None
        self._alarm_time: float | None = None
        self._awake = False
        self._running_since: dict[int, float] = {}

    def present(self) -> set[str]:
        return {each.actor.person_id for each in self.table.watchers if not each.spectator}

    def is_overdue(self, seat: int) -> bool:
        since = self.table.due_since.get(seat)
        return since is not None and time.monotonic() - since >= model.PATIENCE_SECONDS

    def host_is_absent(self) -> bool:
        info = self.table.info
        if info.host_id is None or info.host_id not in self.present():
            return True
        return any(self.is_overdue(at) or info.seats[at].covered for at in info.seats_of(info.host_id))

    def may_cover(self, actor: Actor, seat: int) -> bool:
        """Whether the actor may hand this seat to its bot."""
        info = self.table.info
        if info.status != "playing" or not info.shared or info.seats[seat].bot_plays or not info.has_bots:
            return False
        if info.seats[seat].person_id == actor.person_id or rights.may_lead(actor, info, False):
            return True
        absent = self.is_overdue(seat) or (
            self.host_is_absent() and info.seats[seat].person_id not in self.present()
        )
        return absent and actor.person_id in info.people

    def seconds_left(self) -> dict[str, int]:
        return {str(seat): max(0, math.ceil(end - time.monotonic())) for seat, end in self._clocks().items()}

    def plan(self) -> None:
        """Set the alarm for the next thing that is due. With nobody looking, a table rests."""
        table, moment = self.table, time.monotonic()
        times = [*self._bot_times().values(), *self._clocks().values()]
        times += [table.due_since[seat] for seat in table.passes_due()]
        if table.info.shared:
            overdue = (since + model.PATIENCE_SECONDS for since in table.due_since.values())
            times += [each for each in overdue if each > moment]
        soonest = min(times) if times and table.watchers else None
        # A timer that fires early just schedules again, which is cheaper than a new thread for every move.
        if self._awake or (soonest and self._alarm_time and self._alarm_time <= soonest):
            return
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_time = None, soonest
        if soonest is not None:
            self._alarm = threading.Timer(max(0, soonest - moment), self._wake)
            self._alarm.daemon = True
            self._alarm.start()

    def _bot_times(self) -> dict[int, float]:
        info = self.table.info
        pause = model.PACES[info.pace]
        return {at: since + pause for at, since in self.table.due_since.items() if info.seats[at].bot_plays}

    def _clocks(self) -> dict[int, float]:
        """When each seat's time runs out. A clock runs only while it keeps another person waiting."""
        info = self.table.info
        if not info.timer:
            return {}
        playing = {seat.person_id for seat in info.seats if not seat.bot_plays} & self.present()
        self._running_since = {
            at: self._running_since.get(at, time.monotonic())
            for at in self.table.due_since
            if not info.seats[at].bot_plays and playing - {info.seats[at].person_id}
        }
        # Someone who has been thinking alone is warned first when another player returns.
        return {
            at: max(self.table.due_since[at] + info.timer, began + WARNING_SECONDS)
            for at, began in self._running_since.items()
        }

    def _wake(self) -> None:
        with self.table.lock:
            if self._alarm is not threading.current_thread():
                return
            self._awake, self._alarm, self._alarm_time = True, None, None
        try:
            while self._act():
                pass
        except GameFault:
            pass  # The table has ended, and says why.
        except Exception as error:
            if not isinstance(error, LabError):
                _log.exception("A bot could not move.")
            time.sleep(RETRY_SECONDS)
        with self.table.lock:
            self._awake = False
            self.plan()

    def _act(self) -> bool:
        """Do one thing that is due, if there is any."""
        table = self.table
        with table.held():
            if table.watchers and (passes := table.passes_due()):
                table.play(*min(passes.items()), by_bot=False)
                return True
            moment = time.monotonic()
            for late in [at for at, end in self._clocks().items() if end <= moment]:
                # Covering one seat can stop the clock of the last person at the table.
                if late in self._clocks():
                    with table.changing() as db:
                        storage.change_seat(db, table.id, late, covered=True)
            seat = next((at for at, due in self._bot_times().items() if due <= moment), None)
            if seat is None or not table.watchers:
                return False
            game, moves, since, bot = table.game, table.moves, table.due_since[seat], self._bot_for(seat)
        # The table is free while the bot thinks: others may move, and its owner may return.
        try:
            move = runner().choose(game, table.spec, moves, seat, bot)
        except GameFault:
            with table.held():
                raise
        with table.held():
            # A free move changes what the bot's pick would mean, so it then thinks again.
            is_stale = any(is_free_move(each) for _, each in table.moves[len(moves) :])
            if table.due_since.get(seat) == since and table.info.seats[seat].bot_plays and not is_stale:
                try:
                    table.play(seat, move, by_bot=True)
                except IllegalMove:
                    if table.moves is moves:
                        raise GameFault(f"The {bot} bot chose a move that the rules refuse.") from None
        return True

    def _bot_for(self, seat: int) -> str:
        game, bot = self.table.game, self.table.info.seats[seat].bot
        try:
            warm = runner().is_warm(game, self.table.spec, bot)
        except LabError:
            raise GameFault(f"The game no longer has the bot {bot}.") from None
        self.warming = self.warming - {seat} if warm else self.warming | {seat}
        return bot if warm else quick_bot(game)
