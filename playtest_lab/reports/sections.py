"""What each section takes from the journal. One that gives no blocks is printed only if it has prose."""

from collections.abc import Callable

from playtest_engine.wording import counted
from playtest_lab.classroom.journal.charts import answered_on
from playtest_lab.classroom.journal.fields import QUESTIONS, REVIEW_QUESTIONS
from playtest_lab.classroom.journal.loop import lineage
from playtest_lab.classroom.journal.outcomes import patch_outcome
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import Experiment, JournalSnapshot, Review
from playtest_lab.reports import story
from playtest_lab.reports.evidence import Showcase
from playtest_lab.reports.methods import methods
from playtest_lab.reports.model import Block, DataTable, Gap, Heading, Paragraph
from playtest_lab.reports.rulebooks import current_rules, gap_blocks, version_diff
from playtest_lab.reports.text import day, facts, numbered, signature, with_source
from playtest_lab.reports.voice import by_number, small_print

GAP_LABELS = {
    "bug-without-patch": "Unpatched",
    "patch-not-retested": "Not retested",
    "patch-without-verdict": "No verdict",
    "change-without-patch": "Unlisted change",
}
_CONTRIBUTIONS = ("bugs", "patches", "playtests", "experiments", "surveys", "reviews", "notes", "edits")


def _goal(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    credits = dict.fromkeys([snapshot.credit, *(version.credit for version in snapshot.versions)])
    is_in_rules = "rules" not in showcase.outline.hidden and snapshot.goal in snapshot.current.rulebook
    blocks = facts(
        ("Goal", "" if is_in_rules else snapshot.goal),
        ("Players", snapshot.players),
        ("Materials", snapshot.materials),
        ("Credit", "\n".join(filter(None, credits))),
    )
    return blocks + [block for photo in snapshot.photos if photo.cover for block in showcase.photo(photo)]


def _versions(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    if snapshot.versions[1:]:
        header = ["Version", "From", "Options changed", "Patch", "Games by people"]
        rows = [_version_row(snapshot, each) for each in snapshot.versions]
        used = [at for at in range(len(header)) if any(row[at] for row in rows)]
        cells = [[row[at] or "–" for at in used] for row in (header, *rows)]
        blocks.append(DataTable(header=cells[0], rows=cells[1:]))
    # The story has the difference that each patch made. These versions have no patch.
    shown = {
        *lineage(snapshot, snapshot.current_version_id),
        *(end.version_id for end in snapshot.loose_ends),
    }
    shown -= {patch.version_id for patch in snapshot.patches}
    for version in (each for each in snapshot.versions if each.id in shown):
        if version.parent_id and (diff := version_diff(snapshot.version(version.parent_id), version)):
            blocks += [Heading(text=f"What changed in v{version.number}", level=3, tag="no patch"), *diff]
    return blocks + gap_blocks(snapshot)


def _version_row(snapshot: JournalSnapshot, version: RulesVersion) -> list[str]:
    made_by = (patch for patch in snapshot.patches if patch.version_id == version.id)
    games = story.games_played(snapshot, version.id)
    return [
        version.name + (" (current)" if version.id == snapshot.current_version_id else ""),
        numbered(snapshot, version.parent_id) if version.parent_id else "",
        "\n".join(snapshot.option_changes(version)),
        ", ".join(f"{each.number} ({story.VERDICTS.get(each.verdict, 'undecided')})" for each in made_by),
        f"{games:,}" if games else "",
    ]


def _to_do(showcase: Showcase) -> list[Block]:
    """Without the entries' own words, where the story has printed them."""
    is_told = "patches" not in showcase.outline.hidden
    return [
        Gap(
            label=GAP_LABELS[end.kind],
            text=end.text.partition(": ")[0].rstrip(".") + "." if is_told else end.text,
        )
        for end in showcase.snapshot.loose_ends
    ]


def other_experiments(snapshot: JournalSnapshot) -> list[Experiment]:
    """Those that the story does not tell. Of several runs of one request, the last."""
    entries = [*snapshot.bugs, *snapshot.patches]
    cited = {item.experiment_id for entry in entries for item in entry.evidence if item.kind == "experiment"}
    cited |= {patch_outcome(snapshot, patch).experiment_id for patch in snapshot.patches}
    told = [each.request for each in snapshot.experiments if each.id in cited]
    others = []
    for experiment in reversed(snapshot.experiments):
        if experiment.request not in told:
            told.append(experiment.request)
            others.append(experiment)
    return others[::-1]


def _experiments(showcase: Showcase) -> list[Block]:
    others = other_experiments(showcase.snapshot)
    return showcase.numbers() + [block for each in others for block in showcase.experiment(each)]


def _playtests(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    if rows := [
        [
            str(each.number),
            day(snapshot, each.created_at),
            numbered(snapshot, each.version_id),
            with_source(", ".join(each.players), each),
            each.summary,
        ]
        for each in snapshot.playtests
    ]:
        blocks.append(
            DataTable(
                title="Games played in the app",
                header=["Game", "Date", "Version", "People", "Result"],
                rows=rows,
            )
        )
    for exhibit, label in ((snapshot.results_exhibit, "People's games"), (snapshot.survey_exhibit, "Survey")):
        if exhibit:
            blocks += [
                Heading(text=exhibit.title),
                *showcase.exhibit(by_number(exhibit, snapshot.versions), label),
            ]
    if snapshot.survey_exhibit:
        asked = " ".join(f"{scale.capitalize()}: “{question}”" for scale, question in QUESTIONS.items())
        blocks += small_print(f"Players agreed from 1 (not at all) to 5 (completely). {asked}")
    if rows := [
        [answered_on(snapshot.version(each.version_id).number, each), each.best, each.worst]
        for each in snapshot.surveys
        if each.best or each.worst
    ]:
        blocks.append(
            DataTable(
                title="In the players' words", header=["Version", "Best moment", "Worst moment"], rows=rows
            )
        )
    if own := snapshot.questions_exhibit:
        blocks += [Heading(text=own.title), *showcase.exhibit(own, "Survey")]
    if observed := _notes(showcase, "observation"):
        blocks += [Heading(text="Observers' notes"), *observed]
    return blocks


def _notes(showcase: Showcase, kind: str) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    for note in snapshot.notes:
        if note.kind == kind:
            about = [
                signature(snapshot, note),
                f"on {numbered(snapshot, note.version_id)}",
                showcase.in_words(note.evidence),
            ]
            blocks += [
                Paragraph(text=note.text),
                Paragraph(text="— " + ", ".join(filter(None, about)), style="note"),
            ]
            blocks += showcase.evidence(item for item in note.evidence if item.kind == "photo")
    return blocks


def _review(snapshot: JournalSnapshot, title: str, review: Review) -> list[Block]:
    labels = {
        "understood": "The rules",
        "confused": "Confusing",
        "enjoyed": "Enjoyable",
        "pace": "Pace",
        "suggestion": "Worth trying",
    }
    answers = [
        (labels.get(name, question), getattr(review, name)) for name, question in REVIEW_QUESTIONS.items()
    ]
    return [Heading(text=title), *facts(*answers, ("Written by", signature(snapshot, review)))]


def _reviews(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    return [block for each in snapshot.reviews_written for block in _review(snapshot, each.subject, each)]


def _feedback(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    for review in snapshot.reviews_received:
        title = f"{review.from_group or 'Another group'} on {numbered(snapshot, review.version_id)}"
        blocks += _review(snapshot, title, review)
    return blocks


def _contributions(showcase: Showcase) -> list[Block]:
    everyone = showcase.snapshot.contributions
    kinds = [kind for kind in _CONTRIBUTIONS if any(getattr(person, kind) for person in everyone)]
    if not kinds:
        return []
    rows = [[person.name, *(f"{getattr(person, kind):,}" for kind in kinds)] for person in everyone]
    return [
        DataTable(header=["Name", *map(str.capitalize, kinds)], rows=rows),
        Paragraph(
            text="These count what is in the journal, not the talking and thinking behind it. A playtest "
            "counts for each member who played it in the app, or for whoever entered it from a real table.",
            style="note",
        ),
    ]


def tallies(snapshot: JournalSnapshot) -> list[tuple[str, str]]:
    """The first page counts what is left to do, whichever sections the group leaves out."""
    counts = [
        counted(len(snapshot.versions), "version"),
        counted(len(snapshot.bugs), "bug"),
        counted(len(snapshot.patches), "patch", "patches"),
        counted(sum(story.games_played(snapshot, each.id) for each in snapshot.versions), "playtest"),
        counted(sum(bug.is_open for bug in snapshot.bugs), "open bug"),
        counted(len(snapshot.loose_ends), "thing to do", "things to do"),
    ]
    parts = (each.partition(" ") for each in counts)
    return [(number, label) for number, _, label in parts if number != "0"]


BUILDERS: dict[str, Callable[[Showcase], list[Block]]] = {
    "introduction": lambda _: [],
    "patches": story.story,
    "goal": _goal,
    "rules": lambda showcase: current_rules(showcase.snapshot.current),
    "versions": _versions,
    "playtests": _playtests,
    "feedback": _feedback,
    "reviews": _reviews,
    "notes": lambda showcase: _notes(showcase, "note"),
    "reflections": lambda showcase: _notes(showcase, "reflection"),
    "loose-ends": _to_do,
    "contributions": _contributions,
    "experiments": _experiments,
    "appendix": methods,
}
