"""What an opened journal shows of itself."""

from playtest_engine.exhibits import Exhibit, Grid
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.snapshot import JournalSnapshot

CELL_LENGTH = 200
GUIDE = (
    "DataFrames: .versions, .bugs, .patches, .playtests, .surveys, .paper_results, .notes, .reviews and "
    ".experiments. By number: .options(1), .rulebook(1), .experiment(1), and lab.replay(journal, 1) for a "
    "playtest."
)


def overview(journal: JournalSnapshot) -> Exhibit:
    def version(version_id: str) -> str:
        return f"v{journal.version(version_id).number}"

    on_paper = sum(len(each.games) for each in journal.results)
    counts = [
        counted(len(journal.versions), "version"),
        f"{counted(len(journal.bugs), 'bug')} ({sum(bug.is_open for bug in journal.bugs)} open)",
        counted(len(journal.patches), "patch", "patches"),
        f"{counted(len(journal.playtests) + on_paper, 'playtest')} ({on_paper:,} on paper)",
        counted(len(journal.surveys), "survey"),
        counted(len(journal.experiments), "experiment"),
    ]
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Versions", "Version", "Name", "Changes"): [
            (f"v{v.number}", v.label, "; ".join(journal.option_changes(v))) for v in journal.versions
        ],
        ("Bugs", "Bug", "In", "What happened", "Severity", "Status"): [
            (b.number, version(b.version_id), b.happened, b.severity, b.status) for b in journal.bugs
        ],
        ("Patches", "Patch", "Made", "Title", "Prediction", "Verdict"): [
            (p.number, version(p.version_id), p.title, p.prediction, p.verdict or "none yet")
            for p in journal.patches
        ],
        ("Playtests", "Playtest", "Of", "Players", "Result"): [
            (p.number, version(p.version_id), ", ".join(p.players), p.summary) for p in journal.playtests
        ],
        ("Experiments", "Experiment", "Title", "Conclusion"): [
            (n, e.exhibit.title, e.exhibit.headline) for n, e in enumerate(journal.experiments, 1)
        ],
    }
    return Exhibit(
        title=f"{journal.title}: the journal{f' of {journal.group}' if journal.group else ''}",
        headline=f"{', '.join(counts)}. The current rules are {journal.current.name}.",
        grids=[
            Grid(title=title, header=header, rows=[[_cell(value) for value in row] for row in rows])
            for (title, *header), rows in tables.items()
            if rows
        ],
        notes=[GUIDE],
    )


def _cell(value: object) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= CELL_LENGTH else f"{text[:CELL_LENGTH]}…"
