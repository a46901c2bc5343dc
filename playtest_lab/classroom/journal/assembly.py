"""Turns a journal's record into its snapshot, working out statuses, charts, loose ends and contributions."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from playtest_engine.wording import counted, either
from playtest_lab.classroom.journal.charts import results_exhibit, results_summary, survey_exhibit
from playtest_lab.classroom.journal.fields import fixed_bugs
from playtest_lab.classroom.journal.loop import loose_ends
from playtest_lab.classroom.journal.predictions import whole_prediction
from playtest_lab.classroom.journal.question_charts import questions_exhibit
from playtest_lab.classroom.journal.record import Authored, EntryRecord, JournalRecord, VersionRecord
from playtest_lab.classroom.journal.rules import RulesVersion, available_game, option_changes
from playtest_lab.classroom.journal.snapshot import (
    Bug,
    Contribution,
    Evidence,
    Experiment,
    JournalSnapshot,
    Note,
    Patch,
    PhotoInfo,
    Playtest,
    Results,
    Review,
    Survey,
)
from playtest_lab.classroom.journal.version_names import shown_name, shown_title

_UNDATED = datetime.min.replace(tzinfo=UTC)
_WORKED_OUT = {"members", "versions", "photos", "experiments"}
_TALLIES = {"bug": "bugs", "patch": "patches", "note": "notes", "survey": "surveys", "results": "playtests"}


def assemble(record: JournalRecord) -> JournalSnapshot:
    parts = _Parts(record)
    versions = list(parts.versions.values())
    patches = [parts.patch(each) for each in parts.entries["patch"]]
    surveys = [Survey(**parts.flat(each)) for each in parts.entries["survey"]]
    results = [
        Results(**parts.flat(each), summary=results_summary(each.fields["games"], parts.unit))
        for each in parts.entries["results"]
    ]
    reviews = sorted([*parts.entries["review"], *record.reviews_sent], key=_when)
    shown = JournalSnapshot(
        **record.model_dump(include=set(JournalSnapshot.model_fields) - _WORKED_OUT),
        members=list(record.members.values()),
        versions=versions,
        bugs=parts.bugs(patches),
        patches=patches,
        notes=[Note(**parts.flat(each)) for each in parts.entries["note"]],
        playtests=[parts.playtest(each) for each in parts.entries["playtest"]],
        surveys=surveys,
        results=results,
        experiments=[Experiment(**dict(each)) for each in record.experiments],
        photos=[PhotoInfo(**dict(each)) for each in parts.photos.values()],
        reviews_written=[Review(**parts.flat(each)) for each in reviews if each.fields["subject"]],
        reviews_received=[parts.received(each) for each in reviews if not each.fields["subject"]],
        survey_exhibit=survey_exhibit(versions, surveys),
        questions_exhibit=questions_exhibit(versions, surveys),
        results_exhibit=results_exhibit(versions, results, parts.unit),
        contributions=parts.contributions(),
    )
    return shown.model_copy(update={"loose_ends": loose_ends(shown)})


def _name(version: VersionRecord) -> str:
    return shown_name(version.label, version.game.id if version.game else None, version.parent_id is None)


def _when(item: Authored) -> datetime:
    return item.created_at or _UNDATED


class _Parts:
    def __init__(self, record: JournalRecord) -> None:
        self.record = record
        self.versions = {
            each.id: replace(
                RulesVersion(**dict(each)), label=_name(each), journal_id=record.id, title=record.title
            )
            for each in record.versions
        }
        self.experiments = {each.id: each for each in record.experiments}
        self.photos = {each.id: each for each in record.photos if not each.deleted_at}
        self.entries: dict[str, list[EntryRecord]] = defaultdict(list)
        for entry in record.entries:
            if not entry.deleted_at:
                self.entries[entry.kind].append(entry)
        self.playtest_names = {
            each.fields["table_id"]: f"{'outside ' * bool(each.from_group)}playtest {each.number}"
            for each in self.entries["playtest"]
        }
        self.bug_ids = {each.id for each in self.entries["bug"]}
        game = available_game(self.versions[record.current_version_id].game)
        self.unit = game.about.unit if game else "turn"
        self.first_played, self.first_simulated = self._first_tests()

    def _first_tests(self) -> tuple[dict[str, datetime], dict[str, datetime]]:
        """When each version's change was first tried. Playing a version tries its ancestors' changes too."""
        played: dict[str, datetime] = {}
        simulated: dict[str, datetime] = {}
        for entry in (each for kind in ("playtest", "results", "survey") for each in self.entries[kind]):
            played[entry.version_id] = min(_when(entry), played.get(entry.version_id, _when(entry)))
        for version in sorted(self.record.versions, key=lambda each: -each.number):
            if version.parent_id and (when := played.get(version.id)):
                played[version.parent_id] = min(when, played.get(version.parent_id, when))
        for experiment in sorted(self.record.experiments, key=_when):
            for version_id in experiment.version_ids:
                simulated.setdefault(version_id, _when(experiment))
        return played, simulated

    def flat(self, entry: EntryRecord, **worked_out: Any) -> dict[str, Any]:
        return {
            **vars(entry),
            **entry.fields,
            "evidence": [shown for link in entry.evidence if (shown := self.evidence(link))],
            "revision": entry.revisions[-1].number if entry.revisions else 1,
            **worked_out,
        }

    def evidence(self, link: dict[str, Any]) -> Evidence | None:
        """None for a deleted photo, and for an experiment that has not finished."""
        if link["kind"] == "moment":
            game = self.playtest_names.get(link["table_id"] or None, "a game")
            moment = f"Move {link['move']}" if link["move"] else "The set-up"
            return Evidence(**link, text=f"{moment} of {game}")
        if link["kind"] == "photo":
            photo = self.photos.get(link["photo_id"])
            return Evidence(**link, text=photo.caption or "Photo") if photo else None
        experiment = self.experiments.get(link["experiment_id"])
        if experiment is None:
            return None
        game = f"Simulated game {link['index'] + 1:,} of " if link["kind"] == "simulated" else ""
        return Evidence(**link, text=game + experiment.exhibit.title)

    def patch(self, entry: EntryRecord) -> Patch:
        version = self.versions[entry.version_id]
        parent = self.versions.get(version.parent_id or "", version)
        changes = option_changes(parent, version)
        old, new = parent.worded_rules, version.worded_rules
        words = [rule for rule in new if rule not in old and parent.game]
        words += [f"No longer: {rule}" for rule in old if rule not in new]
        simulated = version.has_bots and not words
        tests = [
            self.first_played.get(version.id),
            self.first_simulated.get(version.id) if simulated else None,
        ]
        first_test = min(filter(None, tests), default=None)
        bug_ids = [bug for bug in entry.fields["bug_ids"] if bug in self.bug_ids]
        fields = self.flat(entry, bug_ids=bug_ids, fixed_bug_ids=fixed_bugs(entry.fields))
        fields["prediction"] = whole_prediction(entry.fields)
        fields["title"] = shown_title(entry.fields["title"], parent, version)
        return Patch(
            **fields,
            prediction_reason=entry.fields["prediction"],
            base_id=version.parent_id,
            changes=changes,
            words=" ".join(words),
            simulated=simulated,
            tested=first_test is not None,
            prediction_edited=first_test is not None and _predicted_at(entry) > first_test,
        )

    def bugs(self, patches: list[Patch]) -> list[Bug]:
        answers: dict[str, list[Patch]] = defaultdict(list)
        for patch in patches:
            for bug_id in patch.bug_ids:
                answers[bug_id].append(patch)
        return [
            Bug(
                **self.flat(entry, status=entry.fields["status"] or _status(entry.id, answers[entry.id])),
                patch_ids=[patch.id for patch in answers[entry.id]],
            )
            for entry in self.entries["bug"]
        ]

    def playtest(self, entry: EntryRecord) -> Playtest:
        fields = entry.fields
        length, winners = counted(fields["length"], fields["unit"]), [str(each) for each in fields["winners"]]
        if not fields["finished"]:
            summary = f"Unfinished after {length}"
        elif len(winners) > 1:
            summary = f"Seats {either(winners, 'and')} shared the win after {length}"
        else:
            summary = f"Seat {winners[0]} won after {length}" if winners else f"Ended after {length}"
        score = "" if fields["score"] is None else f", with a score of {fields['score']:,g}"
        free = f" It had {counted(made, 'free move')}." if (made := fields.get("free_moves")) else ""
        summary = f"{summary}{score}.{free}"
        return Playtest(**self.flat(entry), players=fields["player_names"], summary=summary)

    def received(self, entry: EntryRecord) -> Review:
        subject = f"{self.record.title} v{self.versions[entry.version_id].number}"
        return Review(**self.flat(entry, subject=subject))

    def contributions(self) -> list[Contribution]:
        """The group's members, even those who did nothing, then anyone else whose work it holds."""
        tallies: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
        for person_id, name in self.record.members.items():
            tallies[person_id if person_id != name else None, name] = Counter()
        entries = [each for of_kind in self.entries.values() for each in of_kind] + self.record.reviews_sent
        for entry in entries:
            if entry.author and not entry.from_group:
                count = len(entry.fields["games"]) if entry.kind == "results" else 1
                tallies[entry.author_id, entry.author][_TALLIES.get(entry.kind, "reviews")] += count
        for experiment in self.record.experiments:
            if experiment.author:
                tallies[experiment.author_id, experiment.author]["experiments"] += 1
        for entry in entries:
            done = [((each.author_id, each.author), "edits") for each in entry.revisions[1:]]
            if entry.kind == "playtest" and not entry.from_group:
                players = entry.fields["player_names"]
                ids = entry.fields["player_ids"] or [None] * len(players)
                done += [(player, "playtests") for player in zip(ids, players, strict=False)]
            for person, what in done:
                if person in tallies or (person[0] is None and person[1] in self.record.members.values()):
                    tallies[person][what] += 1
        # Imported work is signed with a name only. It joins the row of the one member who has that name.
        imported: dict[tuple[str | None, str], Counter[str]] = {}
        namesakes = Counter(self.record.members.values())
        for person_id, name in self.record.members.items():
            if person_id != name and namesakes[name] == 1:
                imported[person_id, name] = tallies.pop((None, name), Counter())
                tallies[person_id, name].update(imported[person_id, name])
        return [
            Contribution(
                name=name, person_id=person_id, imported=imported.get((person_id, name), {}), **tally
            )
            for (person_id, name), tally in tallies.items()
        ]


def _predicted_at(patch: EntryRecord) -> datetime:
    """When the prediction, as it now stands, was first written."""
    text = whole_prediction(patch.fields)
    same = (each for each in patch.revisions if whole_prediction(each.fields) == text)
    return _when(next(same, patch))


def _status(bug_id: str, patches: list[Patch]) -> str:
    if any(patch.verdict == "keep" and bug_id in patch.fixed_bug_ids for patch in patches):
        return "fixed"
    return "open" if all(patch.verdict for patch in patches) else "patched"
