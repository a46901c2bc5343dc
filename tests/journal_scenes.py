"""Scenes for the journal's tests."""

import io
from types import SimpleNamespace

from PIL import Image

from playtest_engine.exhibits import Chart, Exhibit, Series
from playtest_engine.experiments import Request, Variant
from playtest_lab.classroom import journal, tables
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.sheets.results import GameResult

HOSTILE = "<img src=x onerror=alert(1)> ![a](http://localhost/a.png) **bold** $x$ :red[r] 七"


def jpeg(size=(60, 40), **tags):
    image, saved = Image.new("RGB", size, "red"), io.BytesIO()
    image.paste("blue", (0, 0, size[0] // 2, size[1]))
    image.save(saved, "JPEG", **tags)
    return saved.getvalue()


def store_experiment(store, actor, *versions):
    """A finished comparison with made-up figures, so that no test here waits for a compiler."""
    request = Request(
        kind="compare", game="seven-up", variants=[Variant(v.name, v.settings) for v in versions]
    )
    chart = Chart(id="c", kind="bars", title="Wins", x=["a", "b"], series=[Series(name="s", values=[1, 2])])
    exhibit = Exhibit(title="Sample comparison", headline="Sample headline.", charts=[chart])
    with store.writing() as db:
        row = Experiment(
            journal_id=versions[0].journal_id,
            author_id=actor.person_id,
            request=request.model_dump(mode="json"),
            version_ids=[each.id for each in versions],
            status="done",
            summary={"games": 2},
            exhibit=exhibit.model_dump(mode="json"),
        )
        db.add(row)
    return row.id


def full_journal(store, room, text="Twelve cards are too many"):
    """The Foxes' journal, with one of everything."""
    ana, ben, cy = room.ana, room.ben, room.cy
    first = journal.version_for(
        store, ana, "seven-up", options={"players": 2, "hand_size": 3, "max_rounds": 3}
    )
    table = tables.play_out(store, [ana, ben], first.id, seed=1)
    moment = {"kind": "moment", "table_id": table, "move": 2}
    picture = journal.read_photo(jpeg())
    bug = journal.log_bug(store, ana, first.id, text, text, "pacing", evidence=[moment], pictures=[picture])
    journal.edit_entry(store, ben, bug, {"severity": "blocker", "expected": f"{text} indeed"})
    patch = journal.add_patch(store, ben, first.id, {"hand_size": 2}, text, [bug], title=text)
    experiment = store_experiment(store, ben, first, patch.version)
    journal.attach(store, ben, patch.entry_id, {"kind": "experiment", "experiment_id": experiment})
    journal.answer_survey(store, ana, table, {"fun": 4, "pace": 2}, best=text)
    journal.add_observation(store, cy, table, text)
    journal.add_results(store, ana, first.id, [GameResult(9, 4.5, 2, (1,), note=text), GameResult(12)], text)
    journal.add_cover_photos(store, ana, first.journal_id, [picture], text)
    deleted = journal.add_note(store, ben, first.id, text)
    journal.delete_entry(store, ben, deleted)
    journal.publish(store, ana, patch.version.id, text)
    journal.add_review(store, cy, patch.version.id, {"enjoyed": text})
    theirs = journal.start_paper_prototype(store, cy, text, text, text, text, text)
    journal.publish(store, cy, theirs.id)
    review = journal.add_review(store, ana, theirs.id, {"confused": text})
    return SimpleNamespace(id=first.journal_id, **{k: v for k, v in locals().items() if k != "store"})
