"""A stored game's steps, read in parts. A long game is unpacked in a worker, so it holds up no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from playtest_engine import packed_steps
from playtest_engine.game import Json
from playtest_engine.packed_steps import PART_STEPS
from playtest_lab.classroom import background
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import storage

T = TypeVar("T")


@dataclass(frozen=True)
class TableRecording:
    store: Store
    table_id: str
    count: int

    def part(self, number: int, viewer: int) -> bytes:
        return packed_steps.compact_json(self.seen_from(number * PART_STEPS, viewer))

    def seen_from(self, first: int, viewer: int) -> list[Json]:
        """At most one part's worth of steps."""
        with self.store.reading() as db:
            rows = storage.read_rows(db, self.table_id, first, min(self.count, first + PART_STEPS))
        return unpacking(self.table_id, len(rows), packed_steps.rows_seen_by, rows, viewer)

    def first_rows(self, count: int) -> Sequence[bytes]:
        with self.store.reading() as db:
            return storage.read_rows(db, self.table_id, 0, count)


@dataclass(frozen=True)
class PackedRecording:
    name: str
    pack: bytes

    @property
    def count(self) -> int:
        return packed_steps.step_count(self.pack)

    def part(self, number: int, viewer: int) -> bytes:
        return packed_steps.part_seen_by(self.pack, number, viewer)

    def first_rows(self, count: int) -> Sequence[bytes]:
        return unpacking(self.name, count, packed_steps.first_rows, self.pack, count)


def unpacking(game: str, steps: int, job: Callable[..., T], *arguments: Any) -> T:
    """Run a job that unpacks this many steps: here if they are few, and otherwise in a worker."""
    return job(*arguments) if steps < PART_STEPS else background.long_games.run(game, job, *arguments)
