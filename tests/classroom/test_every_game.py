"""A group's own game, a free table, and a fork of each built-in game, each through every feature."""

import html
import io
import json

import docx
import pytest
from pypdf import PdfReader

import playtest_lab as lab
from playtest_engine.catalog import built_in_games, find_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments import make_request, read_targets
from playtest_engine.forks import usual_bot
from playtest_lab import reports
from playtest_lab.classroom import archives, experiments, journal, tables, teaching
from playtest_lab.classroom.journal.class_comparison import (
    class_exhibit,
    class_request,
    comparable_games,
    usual_rivals,
)
from playtest_lab.classroom.journal.previews import preview_change
from playtest_lab.classroom.journal.rules import games_of
from playtest_lab.classroom.journal.templates import start_from_template
from playtest_lab.reports.printouts import print_and_play
from tests.free_moves import PICNIC, free
from tests.table_window import ME, OPEN, Window, play_to_the_end

RULES = {
    "own": "When you roll a 6, add 3 to your score.",
    "free": "In words: Whoever laughs pays a coin.",
    "seven-up": "When a player plays a Queen, the next player draws 2 cards.",
    "five-in-hand": "When a player plays a Queen, the next player draws 2 cards.",
    "color-collector": "At the start of your turn, reveal your goal.",
}
WITH_BOTS = [name for name in RULES if name != "free"]
SHORT = {"color-collector": {"max_turns": 6}, "five-in-hand": {"max_turns": 20}}
LOST = {"max_trade": 2, "handover": "refereed"}
LAB = """---
{title: Any length, game: %s, options: %s, minutes: 5, aims: Try, rubric: [{id: all, name: All, points: 1}]}
---
## Meet
```step
{id: meet, do: meet targets, targets: at most 100%% unfinished, games: 20, bots: random, sentences: yes}
```
"""


@pytest.fixture(scope="module", autouse=True)
def _end_workers():
    yield
    experiments.shut_down()


def with_rule(store, actor, base, rule):
    return journal.add_patch(
        store, actor, base.id, {}, "Livelier.", text=f"{journal.rulebook_text(base)}\n{rule}\n"
    )


@pytest.fixture
def patch(store, room, name):
    if name == "own":
        base = start_from_template(store, room.ana, "blank", "Sixes")
    elif name == "free":
        base = journal.start_game(store, room.ana, PICNIC)
    else:
        base = journal.version_for(store, room.ana, name, options=SHORT.get(name))
    return with_rule(store, room.ana, base, RULES[name])


def played(store, room, version, places=None):
    table_id = tables.open_table(store, room.ana, version.id, places, pace="instant")
    people = [room.ana, room.ben] if places and OPEN in places else [room.ana]
    for guest in people[1:]:
        tables.join_table(store, guest, table_id)
    windows = [Window(store, each, table_id) for each in people]
    if version.has_bots:
        play_to_the_end(*windows)
    else:
        frame = windows[0].frame
        windows[0].table.move(room.ana, frame["seat"], frame["turn"], free("end", frame["n"], 1))
    return table_id


def text_in(rendered):
    data = io.BytesIO(rendered.data)
    if rendered.suffix == ".pdf":
        text = " ".join(page.extract_text() for page in PdfReader(data).pages)
    elif rendered.suffix == ".docx":
        text = " ".join(docx.Document(data).element.xpath("//w:t/text()"))
    elif rendered.suffix == ".ipynb":
        text = " ".join("".join(cell["source"]) for cell in json.load(data)["cells"])
    else:
        text = html.unescape(rendered.data.decode())
    return " ".join(text.split())


def test_every_built_in_game_with_a_rulebook_is_here():
    assert {name for name, game in built_in_games().items() if rulebook_of(game)} <= RULES.keys()


@pytest.mark.parametrize("name", RULES)
def test_it_is_played_replayed_shared_archived_and_reported(store, room, name, patch, tmp_path):
    version, rule = patch.version, RULES[name].removeprefix("In words: ").rstrip(".")
    seats = tables.playable(version).seats(version.settings)
    others = [tables.Place("bot")] * (seats - 2)
    table_id = played(store, room, version, [ME, OPEN, *others])
    assert tables.table_replay(store, room.ben, table_id).game == version.game
    what_if = tables.branch(store, room.ana, table_id, 0, 0)
    assert tables.get_table(store, room.ana, what_if).game == version.game
    passing = tables.open_table(
        store, room.ana, version.id, [ME, tables.Place("person", label="Bo"), *others]
    )
    assert tables.get_table(store, room.ana, passing).seats_of(room.ana.person_id) == [0, 1]

    journal.publish(store, room.ana, version.id)
    assert rule in journal.gallery(store, room.cy)[0].version.rulebook
    assert journal.branch_from(store, room.cy, version.id).game == version.game

    (path := tmp_path / "ours.zip").write_bytes(archives.export_archive(store, room.ana, version.journal_id))
    copy = journal.snapshot(store, room.cy, archives.import_archive(store, room.cy, path.read_bytes()))
    assert (copy.current.game, copy.current.settings) == (version.game, version.settings)
    assert tables.table_replay(store, room.cy, copy.playtests[0].table_id).game == version.game
    opened = lab.open_journal(path)
    assert opened.rules().game.ref == opened.recording(1)[0] == version.game
    with pytest.raises(LabError, match=r"\.rules\(2\)"):
        opened.options(2)

    report = reports.group_report(store, room.ana, version.journal_id)
    printed = print_and_play(store, room.ana, version.id, "a4")[1]
    for rendered in (printed, *(reports.render(report, format) for format in reports.FORMATS)):
        assert rule in text_in(rendered), rendered.suffix


@pytest.mark.parametrize("name", WITH_BOTS)
def test_bots_play_its_sentences_in_every_experiment(store, room, name, patch):
    version, base = patch.version, journal.get_version(store, room.ana, patch.version.parent_id)
    game, players = tables.playable(version), version.settings["players"]
    few = {"bots": ["random"], "games": 20}
    vary = {"players": sorted({players, int(game.options["players"].high)})}
    asked = {
        "simulate": few,
        "compare": few | {"explain": False},
        "diagnose": few,
        "explore": few,
        "sweep": few | {"vary": vary},
        "suggest": few | {"vary": vary, "targets": read_targets("at most 100% unfinished")},
        "tournament": {"bots": ["random", "sensible"], "games": 20},
        "skill": {"games": 2},
    }
    for kind, fields in asked.items():
        versions = [base, version] if kind == "compare" else [version]
        request = make_request(
            kind=kind, game=version.game_id, variants=journal.variants_of(versions), **fields
        )
        done = experiments.run_now(
            store, room.ana, version.journal_id, request, [each.id for each in versions]
        )
        assert (kind, done.problem, done.request.refs[-1]) == (kind, "", version.game)
        if kind == "compare":
            assert experiments.simulated_replay(store, room.ana, done.id, 1, 0).game == version.game
            what_if = experiments.branch_simulated(store, room.ana, done.id, 1, 0, 0, 0)
            assert tables.get_table(store, room.ana, what_if).game == version.game

    for each in (base, version):
        journal.publish(store, room.ana, each.id)
    published = journal.gallery(store, room.cy)
    first = comparable_games(published)[version.game_id]
    assert class_request(first, published[:1], None, "random", []).refs[-1] == version.game

    source = LAB % ("any" if name == "own" else name, json.dumps(SHORT.get(name, {})))
    key = teaching.add_lab(store, room.instructor, source)
    assigned = teaching.assign(store, room.instructor, room.class_id, key)
    checked = teaching.check_targets(store, room.ana, assigned, "meet", version.id).wait()
    assert checked.study.request.refs == [version.game]


@pytest.mark.parametrize("name", ["free"])
def test_a_free_table_refuses_bots_and_says_why(store, room, name, patch):
    version = patch.version
    request = make_request(kind="simulate", game=version.game_id, variants=[version.variant()])
    with pytest.raises(LabError, match="Bots"):
        experiments.submit(store, room.ana, version.journal_id, request, [version.id])
    with pytest.raises(LabError, match="Bots"):
        tables.open_table(store, room.ana, version.id, [ME, tables.Place("bot")])
    journal.publish(store, room.ana, version.id)
    assert not comparable_games(journal.gallery(store, room.cy))


def test_options_and_bots_that_a_rulebook_lacks_are_named_wherever_they_go(store, room, tmp_path):
    rule = RULES["color-collector"]
    base = journal.version_for(store, room.ana, "color-collector", options=LOST | SHORT["color-collector"])
    text = f"{journal.rulebook_text(base)}\n{rule}\n"
    assert "max trade" in preview_change(room.ana, base, {"text": text, "options": {"max_trade": 3}}).problem
    before, after = preview_change(room.ana, base, {"text": text}).rulebooks
    assert "Trades of up to 2" in before and "Trades of up to" not in after

    patch = with_rule(store, room.ana, base, rule)
    both = [base, patch.version]
    request = make_request(
        kind="compare", game=base.game_id, variants=journal.variants_of(both), games=20, explain=False
    )
    result = experiments.run_now(store, room.ana, base.journal_id, request, [each.id for each in both])
    journal.attach(store, room.ana, patch.entry_id, {"kind": "experiment", "experiment_id": result.id})
    said = "not test the options “Trades of up to 2” and “No cheating”"
    assert said in result.exhibit.headline and "blocker" in " ".join(result.exhibit.notes)
    report = reports.render(reports.group_report(store, room.ana, base.journal_id), "html")
    assert said in text_in(report)

    (path := tmp_path / "ours.zip").write_bytes(archives.export_archive(store, room.ana, base.journal_id))
    opened = lab.open_journal(path)
    assert said in opened.experiment(1).exhibit().headline
    assert said in lab.compare(opened.rules(1), opened.rules(2), games=20, progress=False).exhibit().headline
    with pytest.raises(LabError, match=r"no bot .?blocker"):
        lab.simulate(opened.rules(2), bots="blocker")


def test_one_groups_sentence_does_not_undo_another_groups_options_in_the_class(store, room):
    theirs = journal.version_for(store, room.cy, "color-collector", options=LOST)
    base = journal.version_for(store, room.ana, "color-collector")
    journal.publish(store, room.ana, with_rule(store, room.ana, base, RULES["color-collector"]).version.id)
    assert len(usual_rivals(journal.gallery(store, room.cy))) == 1
    journal.publish(store, room.cy, theirs.id)
    both, game = journal.gallery(store, room.cy), find_game("color-collector")
    assert [each.version.id for each in usual_rivals(both)] == [theirs.id]
    bot = usual_bot(games_of([each.version for each in both]))
    request = class_request(game, both, None, bot, []).model_copy(update={"games": 20})
    result = experiments.start_shared(store, room.cy.group_id, request).wait()
    assert "not test the options “Trades of up to 2”" in class_exhibit(game, both, result).headline
