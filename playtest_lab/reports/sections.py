"""What each section takes from the journal. One that gives no blocks is printed only if it has prose."""

from collections.abc import Callable

from playtest_engine.wording import counted
from playtest_lab.classroom.journal.fields import REVIEW_QUESTIONS
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import Experiment, JournalSnapshot, Review
from playtest_lab.reports import patches
from playtest_lab.reports.evidence import Showcase, Source
from playtest_lab.reports.model import Block, Command, DataTable, Gap, Heading, Paragraph
from playtest_lab.reports.rulebooks import gap_blocks, version_diff
from playtest_lab.reports.text import day, facts, rulebook_blocks, signature, with_source

_CONTRIBUTIONS = ("bugs", "patches", "playtests", "experiments", "surveys", "reviews", "notes", "edits")


def _goal(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    credits = dict.fromkeys([snapshot.credit, *(version.credit for version in snapshot.versions)])
    blocks = facts(
        ("Goal", snapshot.goal),
        ("Players", snapshot.players or str(snapshot.current.settings.get("players", ""))),
        ("Materials", snapshot.materials),
        ("Credit", "\n".join(filter(None, credits))),
    )
    return blocks + [block for photo in snapshot.photos if photo.cover for block in showcase.photo(photo)]


def _rules(showcase: Showcase) -> list[Block]:
    current = showcase.snapshot.current
    return [
        Paragraph(text=f"As they stand in {current.name}.", style="note"),
        *rulebook_blocks(current.rulebook),
    ]


def _versions(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    header = ["Version", "From", "What changed", "Patch", "Playtests"]
    rows = [_version_row(snapshot, each) for each in snapshot.versions]
    columns = len(header) if snapshot.playtests or snapshot.results else -1
    blocks: list[Block] = [DataTable(header=header[:columns], rows=[row[:columns] for row in rows])]
    for end in snapshot.loose_ends:
        if end.kind == "change-without-patch":
            blocks.append(Gap(label=patches.GAP_LABELS[end.kind], text=end.text))
            if parent_id := snapshot.version(end.version_id).parent_id:
                blocks += version_diff(snapshot.version(parent_id), snapshot.version(end.version_id))
    return blocks + gap_blocks(snapshot)


def _version_row(snapshot: JournalSnapshot, version: RulesVersion) -> list[str]:
    parent = snapshot.version(version.parent_id) if version.parent_id else None
    made_by = [patch for patch in snapshot.patches if patch.version_id == version.id]
    changes = snapshot.option_changes(version)
    if parent and (not changes or (version.game, version.house_rules) != (parent.game, parent.house_rules)):
        changes += [patch.title for patch in made_by] or ["The rules' wording"]
    written = ", ".join(
        f"{patch.number} ({patches.VERDICTS.get(patch.verdict, 'undecided')})" for patch in made_by
    )
    return [
        version.name + (" (current)" if version.id == snapshot.current_version_id else ""),
        f"v{parent.number}" if parent else "–",
        "\n".join(changes) if parent else "Starting point",
        written or ("none" if parent else "–"),
        f"{patches.games_played(snapshot, version.id):,}",
    ]


def other_experiments(snapshot: JournalSnapshot) -> list[Experiment]:
    """Those that no bug or patch cites. Of several runs of one request, the last."""
    entries = [*snapshot.bugs, *snapshot.patches]
    cited = {item.experiment_id for entry in entries for item in entry.evidence if item.kind == "experiment"}
    told = [each.request for each in snapshot.experiments if each.id in cited]
    others = []
    for experiment in reversed(snapshot.experiments):
        if experiment.request not in told:
            told.append(experiment.request)
            others.append(experiment)
    return others[::-1]


def _experiments(showcase: Showcase) -> list[Block]:
    return [
        block for each in other_experiments(showcase.snapshot) for block in showcase.experiment(each, level=2)
    ]


def _playtests(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    if rows := [
        [
            str(each.number),
            day(snapshot, each.created_at),
            snapshot.version(each.version_id).name,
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
    for exhibit in filter(None, (snapshot.results_exhibit, snapshot.survey_exhibit)):
        blocks += [Heading(text=exhibit.title), *showcase.exhibit(exhibit, exhibit.title)]
    if rows := [
        [with_source(snapshot.version(each.version_id).name, each), each.best, each.worst]
        for each in snapshot.surveys
        if each.best or each.worst
    ]:
        blocks.append(
            DataTable(
                title="In the players' words", header=["Version", "Best moment", "Worst moment"], rows=rows
            )
        )
    if observed := _notes(showcase, "observation"):
        blocks += [Heading(text="Observers' notes"), *observed]
    return blocks or [Paragraph(text="The journal records no game played by people.", style="note")]


def _notes(showcase: Showcase, kind: str) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    for note in snapshot.notes:
        if note.kind == kind:
            about = [
                signature(snapshot, note),
                f"on {snapshot.version(note.version_id).name}",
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
    blocks = [block for each in snapshot.reviews_written for block in _review(snapshot, each.subject, each)]
    return blocks or [Paragraph(text="The journal holds no review of another game.", style="note")]


def _feedback(showcase: Showcase) -> list[Block]:
    snapshot = showcase.snapshot
    blocks: list[Block] = []
    for review in snapshot.reviews_received:
        title = f"{review.from_group or 'Another group'} on {snapshot.version(review.version_id).name}"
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


def _appendix(showcase: Showcase) -> list[Block]:
    blocks: list[Block] = []
    if any(source.command for source in showcase.sources):
        opening = (
            "Each command plays the same games again and gives the same numbers. "
            "Bots measure a game's structure, not whether it is fun."
        )
        blocks.append(Paragraph(text=opening))
    said: dict[str, str] = {}
    for source in showcase.sources:
        blocks.append(Heading(text=_source_title(source), level=3))
        # Most experiments share their method, after a first sentence of their own.
        opening, _, rest = source.exhibit.method.partition(". ")
        earlier = said.setdefault(rest, source.name)
        method = (
            f"{opening}. Otherwise as for {earlier.lower()}."
            if rest and earlier != source.name
            else source.exhibit.method
        )
        own_records = (
            "" if source.from_bots else " The data are the journal's own, so there is no command to run."
        )
        if words := (method + own_records).strip():
            blocks.append(Paragraph(text=words, style="note"))
        if source.command:
            blocks.append(Command(text=source.command))
        elif source.from_bots and any(each.has_sentences for each in showcase.snapshot.versions):
            blocks.append(
                Paragraph(text="To play it again, download this report as a notebook.", style="note")
            )
    if rows := [list(pair) for pair in showcase.definitions.items()]:
        blocks.append(DataTable(title="What each metric means", header=["Metric", "Definition"], rows=rows))
    return blocks


def _source_title(source: Source) -> str:
    numbers = source.figures
    if len(numbers) > 1:
        return f"{source.name}, figures {numbers[0]} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"
    return f"{source.name}, figure {numbers[0]}" if numbers else source.name


def tallies(snapshot: JournalSnapshot) -> list[tuple[str, str]]:
    """The first page counts the gaps, whichever sections the group leaves out."""
    counts = [
        counted(len(snapshot.versions), "version"),
        counted(len(snapshot.bugs), "bug"),
        counted(len(snapshot.patches), "patch", "patches"),
        counted(sum(patches.games_played(snapshot, each.id) for each in snapshot.versions), "playtest"),
        counted(sum(bug.is_open for bug in snapshot.bugs), "open bug"),
        counted(len(snapshot.loose_ends), "loose end"),
    ]
    return [(number, label) for number, _, label in (each.partition(" ") for each in counts)]


BUILDERS: dict[str, Callable[[Showcase], list[Block]]] = {
    "introduction": lambda _: [],
    "goal": _goal,
    "rules": _rules,
    "versions": _versions,
    "patches": patches.bugs_and_patches,
    "experiments": _experiments,
    "playtests": _playtests,
    "feedback": _feedback,
    "loose-ends": patches.open_ends,
    "reviews": _reviews,
    "notes": lambda showcase: _notes(showcase, "note"),
    "reflections": lambda showcase: _notes(showcase, "reflection"),
    "contributions": _contributions,
    "appendix": _appendix,
}
