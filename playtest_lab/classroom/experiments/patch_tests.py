"""Testing a patch: bots compare its version with the one before, and the result becomes its evidence."""

from playtest_engine.experiments import make_request
from playtest_engine.forks import shared_bots, usual_bot
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.experiments.records import submit
from playtest_lab.classroom.journal.rules import games_of
from playtest_lab.classroom.store import Store


def compare_patch(store: Store, actor: Actor, patch: journal.NewPatch, bot: str | None = None) -> str:
    """Start the comparison, with `bot` if both sides have it. The result names the bots that they lack."""
    after = patch.version
    versions = [journal.get_version(store, actor, after.parent_id or after.id), after]
    games = games_of(versions)
    request = make_request(
        kind="compare",
        game=games[0].about.id,
        variants=journal.variants_of(versions),
        bots=[bot if bot in shared_bots(games) else usual_bot(games)],
    )
    started = submit(store, actor, after.journal_id, request, [each.id for each in versions])
    journal.attach(store, actor, patch.entry_id, {"kind": "experiment", "experiment_id": started})
    return started
