"""An archive may have been edited by anyone, so all that pages and reports take for granted is checked."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import Field

from playtest_engine.errors import LabError
from playtest_engine.exhibits import MAX_DOTS, Exhibit
from playtest_engine.experiments.request import Request
from playtest_engine.game import EVERYTHING, PUBLIC, Json
from playtest_engine.recording import frames, steps_for
from playtest_lab.classroom.journal.entries import MAX_ENTRIES_OF_A_KIND
from playtest_lab.classroom.journal.evidence import Count, Link
from playtest_lab.classroom.journal.fields import MAX_SEATS, Stored, checked, validated
from playtest_lab.classroom.journal.photos import MAX_PHOTOS
from playtest_lab.classroom.journal.record import EntryRecord, ExperimentRecord, JournalRecord, Line
from playtest_lab.classroom.journal.versions import MAX_VERSIONS

DAMAGED = "That archive is damaged"
IMPORTED_NOTE = "These figures came from an archive, and were not computed here."


class _SimulatedGame(Stored):
    experiment_id: str
    variant: Count
    game_index: Count
    label: Line
    bots: Annotated[list[Line], Field(min_length=1, max_length=MAX_SEATS)]
    steps: Annotated[list[dict[str, Any]], Field(min_length=1)]


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise LabError(f"{DAMAGED}: {otherwise}.")


def _require_game_id(name: str) -> None:
    """Commands and notebooks are written from it, and they would run the file that a path names."""
    _require(re.fullmatch(r"[\w -]+", name), "it does not name a game")


def checked_record(content: Json) -> JournalRecord:
    record = validated(JournalRecord, content, DAMAGED)
    items = [*record.versions, *record.entries, *record.reviews_sent, *record.photos, *record.experiments]
    _require(len({getattr(each, "id") for each in items}) == len(items), "two things share an id")  # noqa: B009
    kinds = Counter(each.kind for each in record.entries)
    photos = Counter(each.deleted_at is None for each in record.photos)
    within = len(record.versions) <= MAX_VERSIONS and max(photos.values(), default=0) <= MAX_PHOTOS
    del kinds["playtest"]
    # Twice, because importing adds the reviews that the group sent, and exporting may add a note.
    most = 2 * MAX_ENTRIES_OF_A_KIND
    _require(within and max(kinds.values(), default=0) <= most, "it holds more than a journal can")
    numbers = {each.id: each.number for each in record.versions}
    _require(len(set(numbers.values())) == len(numbers), "two versions share a number")
    _require(record.current_version_id in numbers, "its current version is missing")
    for version in record.versions:
        if version.game:
            _require_game_id(version.game.id)
        older = version.parent_id is None or numbers.get(version.parent_id, version.number) < version.number
        _require(older, f"the parent of v{version.number} is missing")
    _require(
        len({(each.kind, each.number) for each in record.entries}) == len(record.entries),
        "two entries share a number",
    )
    for entry in record.entries:
        _require(entry.version_id in numbers, f"the version of {entry.kind} {entry.number} is missing")
    for review in record.reviews_sent:
        _require(review.kind == "review" and review.fields.get("subject"), "a review names no game")
    known = {
        "bug": {each.id for each in record.entries if each.kind == "bug"},
        "photo_id": {each.id for each in record.photos},
        "experiment_id": {each.id for each in record.experiments},
    }
    return record.model_copy(
        update={
            "origin": "import",
            "versions": sorted(record.versions, key=lambda each: each.number),
            "entries": [_entry(each, known) for each in record.entries],
            "reviews_sent": [_entry(each, known) for each in record.reviews_sent],
            "experiments": [checked_experiment(each, set(numbers)) for each in record.experiments],
        }
    )


def _entry(entry: EntryRecord, known: dict[str, set[str]]) -> EntryRecord:
    name = f"{entry.kind} {entry.number}"

    def fields(given: Json) -> Json:
        try:
            found = checked(entry.kind, given)
        except LabError:
            raise LabError(f"{DAMAGED}: {name} cannot be read.") from None
        _require(set(found.get("bug_ids", ())) <= known["bug"], f"a bug of {name} is missing")
        return found

    numbers = [each.number for each in entry.revisions]
    _require(numbers == sorted(set(numbers)), f"the revisions of {name} are out of order")
    links = [validated(Link, link, DAMAGED).root.model_dump() for link in entry.evidence]
    return entry.model_copy(
        update={
            "fields": fields(entry.fields),
            "revisions": [
                each.model_copy(update={"fields": fields(each.fields)}) for each in entry.revisions
            ],
            # Links to what was not exported, such as an unfinished experiment, are dropped.
            "evidence": [
                link for link in links if all(link[key] in known[key] for key in link.keys() & known)
            ],
        }
    )


def checked_experiment(experiment: ExperimentRecord, versions: set[str]) -> ExperimentRecord:
    request = validated(Request, experiment.request, DAMAGED)
    _require_game_id(request.game)
    _require(set(experiment.version_ids) <= versions, "the version of an experiment is missing")
    _require(_drawable(experiment.exhibit), "the figures of an experiment do not fit together")
    notes = list(dict.fromkeys([*experiment.exhibit.notes, IMPORTED_NOTE]))
    # People paste this command into a terminal, so it is written afresh.
    exhibit = experiment.exhibit.model_copy(update={"notes": notes, "command": request.command()})
    return experiment.model_copy(update={"exhibit": exhibit})


def _drawable(exhibit: Exhibit) -> bool:
    for chart in exhibit.pictures:
        if chart.bin_width <= 0 or (chart.kind == "histogram" and any(isinstance(x, str) for x in chart.x)):
            return False
        for each in chart.series:
            counts = [value or 0 for value in each.values if each.dots or chart.kind == "dots"]
            if min(counts, default=0) < 0 or sum(counts) > MAX_DOTS:
                return False
            if len(each.values) != len(chart.x) or (len(each.low), len(each.high)) not in (
                (0, 0),
                (len(chart.x),) * 2,
            ):
                return False
    return all(
        grid.header and all(len(row) <= len(grid.header) for row in grid.rows) for grid in exhibit.grids
    )


def checked_simulated(content: list[Any], record: JournalRecord) -> list[Json]:
    games = [validated(_SimulatedGame, each, DAMAGED) for each in content]
    distinct = {(each.experiment_id, each.variant, each.game_index) for each in games}
    _require(len(distinct) == len(games), "a simulated game is there twice")
    experiments = {each.id for each in record.experiments}
    for game in games:
        _require(game.experiment_id in experiments, "the experiment of a simulated game is missing")
        try:
            viewers = [*range(len(game.bots)), PUBLIC, EVERYTHING]
            steps_for(game.steps, viewers)
            for viewer in viewers:
                frames(game.steps, viewer)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise LabError(f"{DAMAGED}: a simulated game cannot be replayed.") from None
    return [each.model_dump() for each in games]
