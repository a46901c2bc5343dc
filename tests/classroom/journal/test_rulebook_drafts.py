import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from playtest_engine.errors import LabError
from playtest_engine.language.files import template_ref
from playtest_engine.worker_process import Unavailable
from playtest_lab.classroom import archives, background, journal, membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.data_admin import backups, erasure, export
from playtest_lab.classroom.journal import discard_rulebook_draft, open_rulebook_draft, save_rulebook_draft
from playtest_lab.classroom.journal.draft_starts import add_sentence
from playtest_lab.classroom.journal.record import MAX_DRAFT
from playtest_lab.classroom.store import Store
from tests.classroom.scenes import everything

PIG = template_ref("pig").source
SIXES, SHORT = PIG.replace("shows 1", "shows 6"), PIG.replace("A die.", "A die. # ours")
BOTH = SIXES.replace("A die.", "A die. # ours")


@pytest.fixture
def v1(store, room):
    return journal.start_game(store, room.ana, PIG)


def test_teammates_share_a_draft_which_may_have_errors_and_leaves_the_journal_alone(store, room, v1):
    mark = journal.change_mark(store, room.ana, v1.journal_id)
    assert open_rulebook_draft(store, room.ben, v1.id).text == PIG
    save_rulebook_draft(store, room.ana, v1.id, PIG, SIXES)
    draft = save_rulebook_draft(store, room.ben, v1.id, PIG, PIG + "Nonsense\x00 here\r\n")
    assert (draft.text, draft.base_text, draft.conflicts) == (SIXES + "Nonsense here\n", PIG, 0)
    assert save_rulebook_draft(store, room.ben, v1.id, PIG, PIG.replace("shows 1", "shows 2")).conflicts == 1
    assert not open_rulebook_draft(store, room.instructor, v1.id).editable
    assert journal.change_mark(store, room.ana, v1.journal_id) == mark
    discard_rulebook_draft(store, room.ana, v1.id)
    assert open_rulebook_draft(store, room.ben, v1.id).text == PIG


def test_edits_sent_at_once_all_arrive(store, room, v1):
    with ThreadPoolExecutor(6) as threads:
        texts = [PIG + f"Note: {n}\n" for n in range(6)]
        list(threads.map(lambda text: save_rulebook_draft(store, room.ana, v1.id, PIG, text), texts))
    lines = open_rulebook_draft(store, room.ana, v1.id).text.removeprefix(PIG).splitlines()
    assert sorted(lines) == [f"Note: {n}" for n in range(6)]


def test_an_edit_sent_again_after_a_restart_is_applied_once(store, room, v1, database_url):
    edit = {"before": PIG, "after": SIXES, "saves": 0, "tab": "a", "number": 1}
    save_rulebook_draft(store, room.ana, v1.id, **edit)
    save_rulebook_draft(store, room.ben, v1.id, SIXES, SHORT)
    with closing(Store.open(store.folder, database_url)) as again:
        assert save_rulebook_draft(again, room.ana, v1.id, **edit).text == SHORT


def test_edits_that_a_patch_did_not_take_go_on_to_the_new_version(store, room, v1):
    sent = {"before": PIG, "after": SIXES, "saves": 0, "tab": "ana", "number": 1}
    save_rulebook_draft(store, room.ana, v1.id, **sent)
    v2 = journal.add_patch(store, room.ana, v1.id, {}, "Just as long.", text=SIXES).version
    save_rulebook_draft(store, room.ben, v1.id, SIXES, BOTH)
    for _ in range(2):
        discard_rulebook_draft(store, room.ana, v1.id, saved_as=v2.id, saved_text=SIXES)
    late = save_rulebook_draft(store, room.ben, v1.id, PIG, PIG + "Note: late\n", 0, "ben", 1)
    assert (late.version_id, late.text, late.base_text) == (v2.id, BOTH + "Note: late\n", SIXES)
    assert save_rulebook_draft(store, room.ana, v1.id, **sent) == late
    assert open_rulebook_draft(store, room.ben, v1.id, saves=0) == late
    # Whoever opens the old version afresh starts another patch of it.
    fresh = open_rulebook_draft(store, room.ben, v1.id)
    assert fresh.text == PIG
    assert save_rulebook_draft(store, room.ben, v1.id, PIG, SHORT, fresh.saves).version_id == v1.id


def test_edits_that_a_patch_did_not_take_outlast_a_busy_server(store, room, v1, monkeypatch):
    def busy(*args, **named):
        raise Unavailable("The server is busy.")

    save_rulebook_draft(store, room.ben, v1.id, PIG, BOTH)
    v2 = journal.add_patch(store, room.ana, v1.id, {}, "Just as long.", text=SIXES).version
    with monkeypatch.context() as patched, pytest.raises(Unavailable):
        patched.setattr(background.editing, "run", busy)
        discard_rulebook_draft(store, room.ana, v1.id, v2.id, SIXES)
    assert open_rulebook_draft(store, room.ben, v1.id).text == BOTH
    discard_rulebook_draft(store, room.ana, v1.id, v2.id, SIXES)
    assert [open_rulebook_draft(store, room.ben, each.id).text for each in (v1, v2)] == [PIG, BOTH]


@pytest.mark.parametrize("there", ["# off: {}.", "{}, and end your turn."], ids=["off", "longer"])
def test_a_suggested_sentence_is_added_once_although_its_words_are_there(store, room, v1, there):
    sentence = "When the die shows 3, gain 1 point"
    save_rulebook_draft(store, room.ana, v1.id, PIG, f"{PIG}\n{there.format(sentence)}\n")
    line, again = (add_sentence(store, room.ana, v1.id, f"{sentence}.") for _ in range(2))
    text = open_rulebook_draft(store, room.ana, v1.id).text
    assert text.count(sentence) == 2 and line == again
    assert text.split("\n")[line - 1].strip() == f"{sentence}."


def test_a_text_past_the_limit_is_refused_and_the_draft_stays(store, room, v1):
    save_rulebook_draft(store, room.ana, v1.id, PIG, SIXES)
    with pytest.raises(LabError, match="100,000 characters"):
        save_rulebook_draft(store, room.ana, v1.id, SIXES, "a" * (MAX_DRAFT + 1))
    assert open_rulebook_draft(store, room.ana, v1.id).text == SIXES


def test_a_draft_is_private_even_when_its_version_is_published_and_stays_with_its_group(store, room, v1):
    save_rulebook_draft(store, room.ben, v1.id, PIG, SIXES)
    journal.publish(store, room.ana, v1.id)
    membership.move_students(store, room.instructor, [room.ben.person_id], room.cy.group_id)
    for other in (room.cy, people.actor_by_id(store, room.ben.person_id)):
        with pytest.raises(Refused):
            open_rulebook_draft(store, other, v1.id)
    assert open_rulebook_draft(store, room.ana, v1.id).text == SIXES
    membership.move_students(store, room.instructor, [room.ana.person_id], room.cy.group_id)
    membership.give_work(store, room.instructor, room.ana.group_id, room.cy.group_id)
    assert open_rulebook_draft(store, room.cy, v1.id).text == SIXES


def test_a_draft_is_in_archives_exports_and_backups_until_it_is_erased(store, room, v1):
    save_rulebook_draft(store, room.ana, v1.id, PIG, SIXES)
    imported = archives.import_archive(
        store, room.cy, archives.export_archive(store, room.ana, v1.journal_id)
    )
    [copy] = journal.list_versions(store, room.cy, imported)
    assert open_rulebook_draft(store, room.cy, copy.id).text == SIXES.strip()
    exported = zipfile.ZipFile(io.BytesIO(export.export_student(store, room.instructor, room.ben.person_id)))
    assert exported.read("records/rulebook_drafts.json").count(b"shows 6") == 1
    assert b"shows 6" in backups.backup_bytes(store, room.instructor)
    erasure.erase_class(store, room.instructor, room.class_id, "Game Design 101")
    assert everything(store)["rulebook_drafts"] == []
