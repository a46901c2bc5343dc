"""Each kind of entry as a card: brief in a list, whole when it is opened."""

from collections.abc import Callable

from playtest_engine.wording import shorten
from playtest_lab.classroom.journal.fields import REVIEW_QUESTIONS
from playtest_lab.classroom.journal.outcomes import patch_outcome
from playtest_lab.classroom.journal.predictions import PEOPLE, metric_name
from playtest_lab.classroom.journal.search import entry_name
from playtest_lab.classroom.journal.snapshot import Bug, Entry, Note, Patch, Playtest, Results, Review, Survey
from playtest_lab.web.journal.markup import Tone, head, meta, passage, show, tag
from playtest_lab.web.journal.view import View

BRIEF = 240
_STATUS_TONES: dict[str, Tone] = {"open": "wait", "patched": "info", "fixed": "good"}
_VERDICTS: dict[str, tuple[str, Tone]] = {
    "keep": ("kept", "good"),
    "revert": ("reverted", "bad"),
    "revise": ("to revise", "info"),
}
Parts = tuple[list[str], list[str]]
"""A card's tags, and its paragraphs."""
Cut = Callable[[str], str]


def show_card(view: View, entry: Entry, brief: bool = True) -> None:
    tags, paragraphs = _parts(view, entry, (lambda text: shorten(text, BRIEF)) if brief else str)
    source = tag(f"from {entry.from_group}", "info") if entry.from_group else ""
    show(
        head(entry_name(entry), *tags, source), *paragraphs, *([signature(view, entry)] if not brief else [])
    )


def signature(view: View, entry: Entry) -> str:
    version = next((each for each in view.journal.versions if each.id == entry.version_id), None)
    written_elsewhere = entry in view.journal.reviews_written if isinstance(entry, Review) else False
    return meta(
        entry.author,
        view.when(entry.created_at),
        f"v{version.number}" if version and not written_elsewhere else "",
        "edited" if entry.revision > 1 else "",
        f"{len(entry.evidence)} attached" if entry.evidence else "",
    )


def _parts(view: View, entry: Entry, cut: Cut) -> Parts:
    match entry:
        case Bug():
            return _bug(view, entry, cut)
        case Patch():
            return _patch(view, entry, cut)
        case Playtest():
            return [], [passage(entry.summary), passage(", ".join(entry.players), "Played by")]
        case Results():
            note = entry.games[0]["note"] if len(entry.games) == 1 else ""
            return [], [passage(entry.summary), passage(cut(note), "Note"), passage(entry.source, "From")]
        case Survey():
            ratings = [tag(f"{scale} {rating}/5") for scale, rating in entry.ratings.items()]
            return ratings, [
                *(
                    passage(cut(answer) if isinstance(answer, str) else f"{answer} of 5", question)
                    for question, answer in entry.own_answers.items()
                ),
                passage(cut(entry.best), "Best moment"),
                passage(cut(entry.worst), "Worst moment"),
            ]
        case Review():
            answers = [passage(cut(getattr(entry, name)), name.capitalize()) for name in REVIEW_QUESTIONS]
            return [], [passage(entry.subject, css="jn-lead"), *answers]
        case Note():
            return [tag(entry.kind if entry.kind != "note" else "")], [passage(cut(entry.text))]
    raise TypeError(entry)


def _bug(view: View, bug: Bug, cut: Cut) -> Parts:
    patches = [f"patch {each.number}" for each in view.journal.patches if each.id in bug.patch_ids]
    return [
        tag(bug.status, _STATUS_TONES.get(bug.status, "")),
        tag(bug.kind),
        tag(bug.severity, "bad" if bug.severity == "blocker" and bug.is_open else ""),
    ], [
        passage(cut(bug.happened), css="jn-lead"),
        passage(cut(bug.expected), "Expected"),
        passage(cut(bug.sentence), "The rule"),
        passage(metric_name(bug.metric) if bug.metric not in ("", PEOPLE) else "", "Shown by"),
        passage(", ".join(patches), "Its patches"),
    ]


def _patch(view: View, patch: Patch, cut: Cut) -> Parts:
    state = _VERDICTS.get(patch.verdict) or ("needs a verdict" if patch.tested else "untested", "wait")
    bugs = [f"bug {each.number}" for each in view.journal.bugs if each.id in patch.bug_ids]
    changes = ". ".join(patch.changes)
    measured = [
        view.journal.experiment(each.experiment_id) for each in patch.evidence if each.kind == "experiment"
    ]
    outcome = patch_outcome(view.journal, patch)
    found = outcome.sentence.replace(f"You predicted {outcome.predicted}. ", "", 1) if outcome.answer else ""
    found = found or "".join(each.exhibit.headline for each in measured[-1:] if each)
    late = "Predicted (written after a test)" if patch.prediction_edited else "Predicted"
    return [tag(*state), tag("" if patch.simulated else "not simulated")], [
        passage(patch.title, css="jn-lead"),
        passage("" if changes == patch.title else changes, "Change"),
        passage("" if patch.words == patch.title else cut(patch.words), "In words"),
        passage(", ".join(bugs), "For"),
        passage(cut(patch.prediction), late),
        passage(found, "People found" if outcome.source == "people" else "Bots found"),
        passage(cut(patch.reason), "Verdict"),
    ]
