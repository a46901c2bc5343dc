"""A game's steps as bytes. A game can have 100,000 steps, so nothing here needs all of them in memory.

Both forms are stored formats. A row is one step, as JSON compressed with zlib. A pack is a ZIP file of parts
of PART_STEPS steps: `N/steps.json` is part N whole, and `N/V.json` is what viewer V sees of it.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pydantic_core import PydanticSerializationError, to_json

from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_engine.recording import next_frame, steps_for

PART_STEPS = 500


def compact_json(value: object) -> bytes:
    try:
        return to_json(value)
    except PydanticSerializationError:
        # Half of a surrogate pair has no UTF-8 form, but it has an escape.
        return json.dumps(value, separators=(",", ":")).encode()


def row_of(step: Json) -> bytes:
    return zlib.compress(compact_json(step), 3)


def step_of(row: bytes) -> Json:
    step: Json = json.loads(zlib.decompress(row))
    return step


def rows_seen_by(rows: Sequence[bytes], viewer: int) -> list[Json]:
    return steps_for(map(step_of, rows), [viewer])


@dataclass(frozen=True)
class LastPosition:
    """Where some steps end, and the moves that led there."""

    public_frame: Json
    whole_view: Json
    moves: list[tuple[int, list[int]]]


def last_position(rows: Sequence[bytes]) -> LastPosition:
    public = everything = None
    moves = []
    for step in map(step_of, rows):
        public, everything = next_frame(public, step, PUBLIC), next_frame(everything, step, EVERYTHING)
        if step["move"] is not None:
            moves.append((step["seat"], step["move"]))
    assert public and everything
    return LastPosition(public, everything["view"], moves)


def pack_steps(steps: Iterable[Json]) -> bytes:
    packed, coming, count = io.BytesIO(), iter(steps), 0
    with zipfile.ZipFile(packed, "w") as pack:

        def write(name: str, content: object) -> None:
            # ZipInfo leaves out today's date, so equal games give equal bytes.
            pack.writestr(zipfile.ZipInfo(name), compact_json(content), zipfile.ZIP_DEFLATED)

        while part := list(islice(coming, PART_STEPS)):
            write(f"{count // PART_STEPS}/steps.json", part)
            for viewer in range(EVERYTHING, len(part[0]["changes"])):
                if all(str(viewer) in step["changes"] for step in part):
                    write(f"{count // PART_STEPS}/{viewer}.json", steps_for(part, [viewer]))
            count += len(part)
        write("count.json", count)
    return packed.getvalue()


def step_count(pack: bytes) -> int:
    return int(_read(pack, "count.json"))


def part_seen_by(pack: bytes, part: int, viewer: int) -> bytes:
    """JSON, ready to send."""
    return _read(pack, f"{part}/{viewer}.json")


def unpack_steps(pack: bytes) -> Iterator[Json]:
    for first in range(0, step_count(pack), PART_STEPS):
        yield from json.loads(_read(pack, f"{first // PART_STEPS}/steps.json"))


def first_rows(pack: bytes, count: int) -> list[bytes]:
    return [row_of(step) for step in islice(unpack_steps(pack), count)]


def _read(pack: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(pack)) as opened:
        return opened.read(name)
