"""From results to the journal, and from a notebook's file to results."""

from collections.abc import Sequence
from dataclasses import replace

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import qualifiers
from playtest_engine.experiments.request_file import read_request
from playtest_engine.game import Json
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import is_template
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.experiments.records import ExperimentInfo, get, submit
from playtest_lab.classroom.experiments.replays import simulated_game
from playtest_lab.classroom.journal.rules import as_played_today, coded_rules
from playtest_lab.classroom.store import Store

# For each kind of finding: the kind of bug, its severity, and what a designer would have expected.
BUGS = {
    "seat-advantage": ("balance", "major", "Every seat has about the same chance."),
    "unfinished": ("dead end", "blocker", "Every game comes to an end."),
    "too-short": ("pacing", "minor", "Everyone gets to play before the game is decided."),
    "forced-moves": ("pacing", "minor", "Most moves offer a real choice."),
    "mostly-ties": ("balance", "major", "Most games have one winner."),
    "dominant-strategy": ("loophole", "major", "More than one way of playing can win."),
    "choices-do-not-matter": ("balance", "major", "Playing well wins more often than playing at random."),
    "gap": ("missing rule", "major", "The rules say what happens in every case."),
    "unused-rule": ("pacing", "minor", "Every rule that players must learn comes up in play."),
}
SHOWN_BY = {
    "seat-advantage": "fairness",
    "unfinished": "unfinished",
    "too-short": "length",
    "forced-moves": "choices",
    "mostly-ties": "ties",
    "dominant-strategy": "people",
    "choices-do-not-matter": "luck",
    "gap": "gaps",
    "unused-rule": "people",
}


def log_finding(store: Store, actor: Actor, experiment_id: str, number: int) -> str:
    """Make a bug of a diagnosis's finding, with its evidence and example. Doing it twice makes one bug."""
    experiment = get(store, actor, experiment_id)
    summary = {} if experiment.imported else experiment.summary or {}
    finding = _item(summary.get("findings", []), "finding", number)
    kind, severity, expected = BUGS[finding["kind"]]
    evidence = [
        {"kind": "experiment", "experiment_id": experiment_id},
        {"kind": "simulated", "experiment_id": experiment_id, **finding["example"]},
    ]
    version_id = _base_version(store, actor, experiment)
    # So that the bug's replay outlives the game's code.
    simulated_game(store, actor, experiment_id, **finding["example"], cited=True)
    happened = f"{finding['title']}. {qualifiers.headline(summary, finding['text'])}"
    key = f"{experiment_id}-finding-{number}"
    metric = SHOWN_BY.get(finding["kind"], "")
    return journal.log_bug(
        store, actor, version_id, happened, expected, kind, severity, evidence, key, metric=metric
    )


def adoptable(experiment: ExperimentInfo) -> list[Json]:
    """A search's suggestions, or else its nearest miss. Those of an earlier method were never diagnosed."""
    summary = {} if experiment.imported or experiment.by_earlier_method else experiment.summary or {}
    return [each for each in (*summary.get("suggestions", []), summary.get("closest")) if each]


def suggested_rules(experiment: ExperimentInfo) -> list[Json]:
    """The new rules that a search offers, if it played a version that they can be added to."""
    is_usable = experiment.version_ids and not experiment.imported
    return list((experiment.summary or {}).get("rules", [])) if is_usable else []


def adopt_suggestion(
    store: Store, actor: Actor, experiment_id: str, number: int, prediction: str, bugs: Sequence[str] = ()
) -> journal.NewPatch:
    experiment = get(store, actor, experiment_id)
    options = _item(adoptable(experiment), "suggestion", number)["patch"]
    version_id, key = _base_version(store, actor, experiment), f"{experiment_id}-suggestion-{number}"
    patch = journal.add_patch(store, actor, version_id, options, prediction, bugs, key=key)
    journal.attach(store, actor, patch.entry_id, {"kind": "experiment", "experiment_id": experiment_id})
    return patch


def submit_file(store: Store, actor: Actor, journal_id: str, data: bytes) -> str:
    """Run a saved experiment afresh. It counts as a test of the journal's versions if it plays only those."""
    request = read_request(data)
    versions = journal.list_versions(store, actor, journal_id)
    ids = []
    for variant, ref in zip(request.variants, request.refs, strict=True):
        game = load_game(ref)
        wanted = coded_rules(game, game.settings(options=variant.settings))
        # Across a fork, the version before it was played from its rulebook.
        is_stand_in = is_template(ref) and len(set(request.refs)) > 1
        played = [replace(v, game=ref) if is_stand_in and v.game == GameRef(ref.id) else v for v in versions]
        ids += [v.id for v in played if as_played_today(v, game).plays_like(wanted) and not v.house_rules][
            -1:
        ]
    return submit(store, actor, journal_id, request, ids if len(ids) == len(request.variants) else [])


def _item(items: list[Json], what: str, number: int) -> Json:
    if not 0 <= number < len(items):
        raise LabError(f"This experiment has no such {what}; run it again.")
    return items[number]


def _base_version(store: Store, actor: Actor, experiment: ExperimentInfo) -> str:
    if journal.get_journal(store, actor, experiment.journal_id).group_id != actor.group_id:
        raise Refused("Only the members of a group can change its work.")
    if not experiment.version_ids:
        raise LabError(
            "This experiment played rules that the journal does not have; patch to those rules first."
        )
    return experiment.version_ids[0]
