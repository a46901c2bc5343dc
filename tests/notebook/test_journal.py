"""An exported journal, opened in a notebook."""

import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import playtest_lab as lab
from playtest_engine.game import EVERYTHING
from playtest_engine.recording import frames
from playtest_lab.classroom import archives, journal
from playtest_lab.notebook.journal import StoredExperiment
from tests.journal_scenes import HOSTILE, full_journal

TABLES = "versions bugs patches playtests surveys paper_results notes reviews experiments"


@pytest.fixture
def archive(store, room, tmp_path):
    path = tmp_path / "foxes.zip"
    path.write_bytes(archives.export_archive(store, room.ana, full_journal(store, room, HOSTILE).id))
    return path


def edited(path, name, change):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for each in old.namelist():
            data = old.read(each)
            new.writestr(each, json.dumps(change(json.loads(data))) if each == name else data)
    return path


def shown(thing):
    InteractiveShell.instance()
    try:
        with capture_output() as captured:
            thing._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    return "".join(output.data.get("text/html", "") for output in captured.outputs)


def test_tables_refer_to_each_other_by_the_numbers_of_the_app(archive):
    opened = lab.open_journal(archive)
    assert opened.versions.loc[2, ["parent", "current", "changes"]].tolist() == [
        1,
        True,
        "Deal 2 cards to each player (was 3)",
    ]
    assert opened.bugs.loc[1, ["happened", "severity", "patches"]].tolist() == [HOSTILE, "blocker", [1]]
    assert "Move 2 of playtest 1" in opened.bugs.loc[1, "evidence"]
    assert opened.patches.loc[1, ["base", "version", "bugs"]].tolist() == [1, 2, [1]]
    assert len(opened.playtests.loc[1, "people"]) == 2
    assert opened.surveys.loc[1, ["playtest", "fun", "pace"]].tolist() == [1, 4, 2]
    assert pd.isna(opened.surveys.loc[1, "clarity"])
    assert opened.paper_results["length"].tolist() == [9, 12]
    assert opened.paper_results["winner"].fillna(0).tolist() == [1, 0]
    assert opened.notes["kind"].tolist() == ["observation"]
    assert opened.reviews.loc[1, "enjoyed"] == HOSTILE
    assert opened.experiments.loc[1, "versions"] == [1, 2]


def test_the_overview_and_an_experiment_show_their_words_as_text(archive):
    opened = lab.open_journal(str(archive))
    page = shown(opened)
    assert "2 versions, 1 bug (0 open), 1 patch, 3 playtests (2 on paper), 1 survey, 1 experiment" in page
    assert "&lt;img" in page and "<img" not in page
    page = shown(opened.experiment(1))
    assert "Sample headline." in page and "came from an archive" in page


def test_a_version_and_an_experiment_can_be_played_again(archive):
    opened = lab.open_journal(archive)
    assert (opened.options(1)["hand_size"], opened.options()["hand_size"]) == (3, 2)
    assert opened.rulebook(1) != opened.rulebook()
    mine = lab.compare(opened.game, opened.options(2), options=opened.options(1), explain=False)
    assert opened.experiment(1).rerun().table["mean"].tolist() == mine.table["mean"].tolist()
    assert (
        lab.replay(opened.experiment(1), 5, variant=1).recording == lab.replay(mine, 5, variant=1).recording
    )


@pytest.mark.parametrize(
    "run",
    [
        lambda: lab.simulate("seven-up", bots="high,low,low,low", rotate=True, games=50, seed=7),
        lambda: lab.sweep("seven-up", {"hand_size": [2, 3]}, metric="ties", games=50),
        lambda: lab.tournament("seven-up", bots=["high", "low"], games=50),
        lambda: lab.diagnose("seven-up", bots=["high", "low"], games=50),
        lambda: lab.suggest("seven-up", "3 to 4 rounds", vary=["hand_size"], bots="high", games=50),
    ],
)
def test_each_kind_of_experiment_reruns_to_the_same_figures(run):
    first = run()
    stored = StoredExperiment(first.request, None, {})
    assert stored.rerun().summary() == eval(stored.code, {"lab": lab}).summary() == first.summary()


def test_a_playtest_replays_to_its_recorded_end(archive):
    opened = lab.open_journal(archive)
    recording = lab.replay(opened, opened.playtests.index[0], move=2).recording
    assert [player["name"] for player in recording["players"]] == opened.playtests.loc[1, "people"]
    assert frames(recording["steps"], EVERYTHING)[-1]["length"] == opened.playtests.loc[1, "length"]
    assert lab.replay(opened, move=2).recording == recording


def test_an_empty_paper_journal_keeps_its_columns(store, room, archive, tmp_path):
    version = journal.start_paper_prototype(store, room.ana, "Kites", "Fly.", "2", "String", "Run.")
    (tmp_path / "paper.zip").write_bytes(archives.export_archive(store, room.ana, version.journal_id))
    empty, full = lab.open_journal(tmp_path / "paper.zip"), lab.open_journal(archive)
    for name in TABLES.split():
        assert list(getattr(empty, name)) == list(getattr(full, name))
    assert empty.game is None and empty.rulebook() == "Fly." and "1 version" in shown(empty)
    with pytest.raises(lab.LabError, match="paper prototype"):
        empty.options()
    with pytest.raises(lab.LabError, match="no playtests"):
        lab.replay(empty)


def test_mistakes_are_refused_in_a_sentence(archive, tmp_path):
    opened = lab.open_journal(archive)
    (tmp_path / "notes.txt").write_text("Notes", encoding="utf-8")
    for mistake, words in [
        (lambda: lab.open_journal(tmp_path / "absent.zip"), "There is no file"),
        (lambda: lab.open_journal(tmp_path), "is a folder"),
        (lambda: lab.open_journal(tmp_path / "notes.txt"), "not a journal archive"),
        (lambda: lab.open_journal(3), "in quotes"),
        (lambda: opened.options(3), "no version 3; they run from 1 to 2"),
        (lambda: opened.experiment(0), "no experiment 0"),
        (lambda: lab.replay(opened, 2), "no playtest 2"),
        (lambda: lab.replay(lab.open_journal(edited(archive, "tables.json", lambda _: [1]))), "moves of"),
    ]:
        with pytest.raises(lab.LabError, match=words):
            mistake()


def test_an_archive_cannot_name_a_file_as_its_game(archive):
    with pytest.raises(lab.LabError, match="does not name a game"):
        lab.open_journal(
            edited(
                archive,
                "journal.json",
                lambda record: (
                    record
                    | {"versions": [each | {"game": {"id": "engine.py"}} for each in record["versions"]]}
                ),
            )
        )


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_an_edited_archive_opens_or_is_refused(archive, data):
    def spoil(part):
        if not part or not isinstance(part, dict | list):
            return data.draw(st.sampled_from([None, "", "x", -1, 0, 1.5, 10**30, [], {}]))
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        part[key] = spoil(part[key])
        return part

    copy = archive.with_name("copy.zip")
    copy.write_bytes(archive.read_bytes())
    try:
        opened = lab.open_journal(
            edited(copy, data.draw(st.sampled_from(["journal.json", "tables.json"])), spoil)
        )
        assert repr(opened).startswith(opened.title) and lab.replay(opened).recording["steps"]
    except lab.LabError as refusal:
        assert str(refusal).endswith(".")
