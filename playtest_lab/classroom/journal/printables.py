"""A version with what its printed copy needs from its journal."""

from dataclasses import dataclass, field

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.card_photos import photos_of
from playtest_lab.classroom.journal.rights import require_version
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.versions import read_version
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class Printable:
    version: RulesVersion
    goal: str = ""
    players: str = ""
    materials: str = ""
    photos: dict[str, bytes] = field(default_factory=dict)


def printable(store: Store, actor: Actor, version_id: str, with_photos: bool = False) -> Printable:
    with store.reading() as db:
        version, journal = require_version(db, actor, version_id)
        photos = photos_of(db, version) if with_photos else {}
        return Printable(
            read_version(version, journal), journal.goal, journal.players, journal.materials, photos
        )
