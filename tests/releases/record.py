"""Keeps sample data as this release stores it. Run once for each release, and never change what it wrote:

python -m tests.releases.record
"""

import hashlib
import io
import json
import lzma
import shutil
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from PIL import Image
from sqlalchemy import select

import playtest_lab as lab
from playtest_engine.catalog import find_game, load_game, template_ref
from playtest_engine.game import EVERYTHING
from playtest_engine.language.files import TEMPLATES
from playtest_engine.recording import frames
from playtest_lab.classroom import (
    archives,
    comments,
    experiments,
    journal,
    people,
    playtest_links,
    tables,
    teaching,
)
from playtest_lab.classroom.data_admin.backups import back_up
from playtest_lab.classroom.journal.fields import OwnQuestion
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.teaching import HandIn
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.classroom.store import Store
from playtest_lab.demo import LAB, fill_demo
from playtest_lab.reports.hand_ins import handed_in_report

HERE = Path(__file__).parent
DRAFTED = "In words: A sample rule that is not saved yet."


def person(store, name):
    with store.reading() as db:
        return people.actor_by_id(store, db.scalar(select(Person.id).where(Person.name == name)))


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def journal_facts(store, actor, journal_id):
    """What a reader of the journal would miss, were it lost."""
    found = journal.snapshot(store, actor, journal_id)
    replays = [tables.table_replay(store, actor, each.table_id) for each in found.playtests]
    cited = [link for bug in found.bugs for link in bug.evidence if link.kind == "simulated"]
    replays += [
        experiments.simulated_replay(store, actor, e.experiment_id, e.variant, e.index) for e in cited
    ]
    return {
        "title": found.title,
        "versions": [[each.label, each.settings, digest(each.rulebook)] for each in found.versions],
        "bugs": [[each.author, each.happened, each.status, len(each.evidence)] for each in found.bugs],
        "patches": [
            [each.title, each.prediction, each.verdict, len(each.evidence)] for each in found.patches
        ],
        "surveys": [each.ratings for each in found.surveys],
        "results": [len(each.games) for each in found.results],
        "photos": [[each.caption, each.width, bool(each.data)] for each in found.photos],
        "experiments": [each.exhibit.headline for each in found.experiments],
        "replays": [digest(frames(each.steps, EVERYTHING)[-1]["view"]) for each in replays],
    }


def facts(store):
    teacher = person(store, "Sample Instructor")
    with store.reading() as db:
        journals, hand_ins = (list(db.scalars(select(each.id))) for each in (Journal, HandIn))
        rows = {name: len(db.execute(table.select()).all()) for name, table in Base.metadata.tables.items()}
        assignment_id = db.scalar(select(HandIn.assignment_id))
    return {
        "rows": rows,
        "journals": {each: journal_facts(store, teacher, each) for each in journals},
        "hand_ins": {each: len(handed_in_report(store, teacher, each).sections) for each in hand_ins},
        "grade": teaching.my_grade(store, person(store, "Cleo Sample"), assignment_id).points,
    }


def shared_facts(store, journal_ids):
    """What a journal's group has beside the journal itself."""
    teacher, found = person(store, "Sample Instructor"), {}
    for journal_id in journal_ids:
        said = comments.conversations(store, teacher, journal_id)
        links = playtest_links.list_links(store, teacher, journal_id)
        current = journal.get_journal(store, teacher, journal_id).current_version_id
        found[journal_id] = {
            "comments": [[topic.kind, each.author, each.text] for topic in said for each in said[topic]],
            "links": [[each.secret, len(each.visitors)] for each in links],
            "games": [
                each.game and digest(each.game.source)
                for each in journal.list_versions(store, teacher, journal_id)
            ],
            "questions": [each.text for each in journal.own_questions(store, teacher, current)],
            "drafted": DRAFTED in journal.open_rulebook_draft(store, teacher, current).text,
        }
    return found


def rulebook_facts(path):
    """A few seeded games, which come out otherwise if any sentence that they use is read otherwise."""
    found = lab.simulate(path, games=20, seed=1, bots="random", progress=False).summary()
    return [found["length"]["mean"], [seat["mean"] for seat in found["win_share"]]]


def add_to_the_own_game(store):
    """A card's photo, an outside playtest, a comment and an unsaved draft. Gives its maker and journal."""
    with store.reading() as db:
        row = db.scalars(select(Journal).filter_by(title="Pearl Divers")).one()
    maker = people.actor_by_id(store, row.author_id)
    version = journal.snapshot(store, maker, row.id).current
    photo = journal.add_card_photo(store, maker, version.id, picture())
    text = version.game.source.replace("Pieces:\n", f'Pieces:\n  "Shark" cards show the photo "{photo}".\n')
    version = journal.add_patch(store, maker, version.id, {}, "A sample photo.", text=text).version
    journal.set_own_questions(store, maker, row.id, [OwnQuestion(text="A sample question?")])
    secret = playtest_links.share_by_link(store, maker, version.id)
    visitor = playtest_links.admit_visitor(store, secret, people.Browser().token, "Sample visitor")
    journal.log_bug(store, visitor, version.id, "A sample bug from outside.")
    topic = comments.Topic("section", "introduction")
    comments.add_comment(store, person(store, "Sample Instructor"), row.id, topic, "A sample comment.")
    journal.save_rulebook_draft(store, maker, version.id, text, f"{text}\n{DRAFTED}\n")
    return maker, row.id


def picture():
    Image.new("RGB", (40, 30), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def add_what_the_demo_lacks(store):
    ada = person(store, "Ada Sample")
    journal_id = journal.list_journals(store, ada)[0].id
    journal.add_cover_photos(store, ada, journal_id, [journal.read_photo(picture())], "Sample 写真")
    shown = journal.snapshot(store, ada, journal_id)
    _, simulated = experiments.simulated_evidence(store, ada, shown.experiments[0].id, 0, 3, 2)
    journal.log_bug(
        store, ada, shown.current_version_id, "A sample bug in a bots' game.", evidence=[simulated]
    )
    paper = journal.start_paper_prototype(store, ada, "Sample paper game", "1. Take a stick.")
    journal.add_results(store, ada, paper.id, [GameResult(length=7, players=2, winners=(1,))])
    for game_id in ("five-in-hand", "color-collector"):
        version = journal.version_for(store, ada, game_id, options={"max_turns": 3})
        tables.play_out(store, [ada], version.id, 1)
    with store.reading() as db:
        assignment_id = db.scalar(select(HandIn.assignment_id))
    teaching.release_grades(store, person(store, "Sample Instructor"), assignment_id)
    return ada, journal_id


def main():
    root = HERE.parent.parent
    release = HERE / tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    release.mkdir()
    find_game("seven-up").prepare()
    load_game(template_ref("pig")).prepare()
    with tempfile.TemporaryDirectory() as folder, closing(Store.open(Path(folder) / "data")) as store:
        fill_demo(store)
        ada, journal_id = add_what_the_demo_lacks(store)
        maker, own_id = add_to_the_own_game(store)
        experiments.shut_down()
        (release / "own-game.zip").write_bytes(archives.export_archive(store, maker, own_id))
        (release / "journal.zip").write_bytes(archives.export_archive(store, ada, journal_id))
        back_up(store.folder, None, backup := Path(folder) / "backup.sqlite")
        (release / "database.sqlite.xz").write_bytes(lzma.compress(backup.read_bytes()))
        expected = facts(store) | {"archives": {"journal.zip": journal_id, "own-game.zip": own_id}}
        expected["shared"] = shared_facts(store, [own_id])
    (release / "rulebooks").mkdir()
    for path in [*TEMPLATES.glob("*.rules"), *(root / "examples" / "rulebooks").glob("*.rules")]:
        shutil.copy(path, release / "rulebooks")
    expected["rulebooks"] = {path.name: rulebook_facts(path) for path in sorted(release.glob("rulebooks/*"))}
    run = lab.simulate("seven-up", games=500, progress=False)
    run.save(release / "experiment.json")
    (release / "lab.md").write_bytes((root / "labs" / f"{LAB}.md").read_bytes())
    (release / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
