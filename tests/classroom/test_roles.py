"""Roles against operations. Everything acted on here belongs to Ana, her group or her class.

Assignments and grades have their own table, in teaching/test_teaching_roles.py.
"""

import inspect
from contextlib import closing
from types import SimpleNamespace

import pytest

from playtest_engine.catalog import find_game
from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, Variant
from playtest_engine.experiments.request_file import request_bytes
from playtest_engine.language.editing.trials import Trial
from playtest_lab.classroom import (
    archives,
    comments,
    discussion,
    experiments,
    journal,
    lms,
    membership,
    outlines,
    people,
    playtest_links,
    tables,
)
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.data_admin import backups, erasure, export
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.schema.experiments import Experiment, SimulatedGame
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.classroom.store import Store
from tests.classroom.scenes import do_work, everything, picture
from tests.conftest import empty_database, fill_room
from tests.labs import set_lab

AREAS = (
    comments,
    discussion,
    lms,
    people,
    membership,
    archives,
    backups,
    erasure,
    export,
    journal,
    outlines,
    playtest_links,
    tables,
    experiments,
)

STRANGERS = {"guest", "outsider", "other_instructor"}
ANA = {"ana"}
GROUP = {"ana", "ben"}
INSTRUCTOR = {"instructor"}
STAFF = {"instructor", "assistant"}
READERS = GROUP | STAFF
CLASS = READERS | {"cy"}
ROLES = CLASS | STRANGERS

# Who may. An operation that names someone's data and is not listed must at least refuse STRANGERS.
TABLE = [
    (CLASS, "get_class gallery"),
    (STAFF, "class_groups create_group move_students shuffle_groups give_work remove_group set_joining"),
    (STAFF, "change_class_code import_roster rename_student reset_personal_code list_staff running_tables"),
    (STAFF, "remove_places note_joining_screen list_claims approve_claims refuse_claim"),
    (STAFF, "new_pairing_code"),
    (STAFF, "connected_course new_connection_code fetch_roster plan_roster save_roster linked_students"),
    (STAFF, "move_lms_link score_lines"),
    (INSTRUCTOR, "list_platforms save_platform remove_platform add_section disconnect_class send_grades"),
    (INSTRUCTOR, "edit_class add_staff add_colleague remove_staff reset_staff_code"),
    (INSTRUCTOR, "export_class export_student erase_class erase_student erase_idle_guests backup_bytes"),
    (INSTRUCTOR | {"other_instructor"}, "create_class"),
    (GROUP | {"cy", "outsider"}, "start_group leave_group renew_my_code new_personal_link"),
    (READERS, "add_comment conversations mark_comments_read count_comments"),
    (ANA | STAFF, "delete_comment"),
    (READERS, "rename_group list_journals get_journal snapshot export_archive change_mark list_versions"),
    (
        READERS,
        "get_version entry_history journal_of_entry deleted_entries deleted_photos photo_data unpublish",
    ),
    (READERS, "archive_omissions get_outline passage_history get list_experiments simulated_game cancel"),
    (READERS, "journal_of_experiment"),
    (READERS, "get_table table_replay table_and_rulebook moment_evidence recorded_games"),
    (
        GROUP,
        "describe_journal delete_journal restore_journal make_current rename_version save_rules publish",
    ),
    (GROUP, "version_for"),
    (GROUP, "add_note add_patch explain_version edit_entry add_cover_photos add_results review_other_game"),
    (GROUP, "set_shown set_paper save_passage submit run_now remove add_evidence"),
    (ANA | STAFF, "stop_table"),
    (READERS, "printable"),
    (GROUP, "add_card_photo"),
    (GROUP, "share_by_link"),
    (READERS, "list_links why_no_link revoke_link remove_visitors"),
    (INSTRUCTOR, "allow_links"),
    (GROUP, "set_own_questions"),
    (STAFF, "class_work class_mask"),
    (READERS, "own_questions"),
    (READERS, "open_rulebook_draft run_operation check_draft replay_gap try_draft"),
    (GROUP, "save_rulebook_draft discard_rulebook_draft"),
]
# They tell anyone only about their own survey.
OPEN_TO_ALL = {"survey_state", "table_questions"}
# All that a visitor may do, and only with the version that their link shares.
FOR_VISITORS = {
    *("get_version", "printable", "own_questions", "log_bug", "answer_paper_survey", "recorded_games"),
    *("open_table", "open_visitors_table", "table_against_bots"),
}
ALLOWED = {name: roles for roles, names in TABLE for name in names.split()}


def operations():
    """Every public `function(store, actor, ...)` that is in the table, or is given the id of something."""
    found = {}
    for area in AREAS:
        for name, function in inspect.getmembers(area, inspect.isfunction):
            parameters = list(inspect.signature(function).parameters)
            names_data = any(each.endswith(("_id", "_ids")) and each != "game_id" for each in parameters)
            if parameters[:2] == ["store", "actor"] and name[0] != "_" and (names_data or name in ALLOWED):
                assert found.setdefault(name, function) is function, f"Two areas offer {name}."
    return {name: function for name, function in found.items() if name not in OPEN_TO_ALL}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with empty_database() as url, closing(Store.open(tmp_path_factory.mktemp("roles"), url)) as store:
        room = fill_room(store)
        work = do_work(store, room.ana, "Ana's bug")
        settings = find_game("seven-up").settings()
        request = Request(kind="simulate", game="seven-up", variants=[Variant(label="v1", settings=settings)])
        with store.writing() as db:
            run = Experiment(
                journal_id=work.journal_id, request=request.model_dump(mode="json"), status="done"
            )
            run.summary, run.exhibit = {}, {"title": "Bots", "headline": "They played."}
            db.add(run)
            db.flush()
            db.add(
                SimulatedGame(experiment_id=run.id, variant=0, game_index=0, label="v1", bots=[], steps=[])
            )
        membership.ask_to_return(store, people.Browser(), room.code, room.ana.person_id)
        (claim,) = membership.list_claims(store, room.instructor, room.class_id)
        topic = comments.Topic("entry", work.bug_id)
        comment_id = comments.add_comment(store, room.ana, work.journal_id, topic, "Is this clear?")
        moment = {"kind": "moment", "table_id": work.table_id, "move": 0}
        secret = playtest_links.share_by_link(store, room.ana, work.version_id)
        visitor = playtest_links.admit_visitor(store, secret, people.Browser().token)
        arguments = {
            **{"link_id": visitor.link_id, "allowed": False, "people": 1, "one_device": False},
            **vars(work),
            **dict.fromkeys(
                ["name", "label", "text", "happened", "prediction", "subject", "rulebook"], "Words"
            ),
            **dict.fromkeys(["base", "typed_name", "position"], ""),
            **dict.fromkeys(["move", "seat", "variant", "index", "number"], 0),
            **dict.fromkeys(["changes", "options"], {}),  # noqa: RUF024 (never changed)
            **dict.fromkeys(["group_id", "source_id"], room.ana.group_id),
            **dict.fromkeys(["before", "after", "operation", "what"], "Words"),
            **{"args": {}, "bot": "random", "game": 0, "line": 1, "trial": Trial("Words", 1, None, True)},
            "metric": "length",
            **dict.fromkeys(["platform_id", "course_id"], ""),
            **dict.fromkeys(["members", "adding"], ()),
            "same_people": {},
            "platform": lms.Platform("", "", "", "", "", ""),
            "assignment_id": set_lab(store, room),
            "claim_id": claim.id,
            **{"topic": topic, "comment_id": comment_id, "comment_ids": [comment_id]},
            "claim_ids": [claim.id],
            "browser": people.Browser(),
            "class_id": room.class_id,
            "person_id": room.ana.person_id,
            "person_ids": [room.ana.person_id],
            "target_id": room.cy.group_id,
            "entry_id": work.bug_id,
            "experiment_id": run.id,
            # For another game, so that it is turned down after the rights are checked, and nothing is run.
            "request": request.model_copy(update={"game": "shad"}),
            "data": request_bytes(request.model_copy(update={"game": "shad"})),
            "evidence": moment,
            "pictures": [picture()],
            "ratings": {"fun": 4},
            "questions": [],
            "answers": {"enjoyed": "The die."},
            "games": [GameResult(length=3)],
            "game_id": "seven-up",
            "students": [],
            "size": 2,
            "time_zone": "UTC",
            "paper": "letter",
            "shown": False,
            **dict.fromkeys(["part", "section"], next(iter(outlines.SECTIONS))),
        }
        room = SimpleNamespace(**vars(room), visitor=visitor)
        yield SimpleNamespace(store=store, room=room, arguments=arguments, rows=everything(store))


def refuses(scene, function, role):
    given = dict(scene.arguments)
    if function in (
        membership.add_colleague,
        membership.remove_staff,
        membership.reset_staff_code,
        membership.new_pairing_code,
    ):
        given["person_id"] = scene.room.assistant.person_id
    if function is lms.move_lms_link:
        given["target_id"] = scene.room.cy.person_id
    wanted = list(inspect.signature(function).parameters.values())[2:]
    needed = [each for each in wanted if each.default is each.empty and each.kind is not each.VAR_KEYWORD]
    optional = {journal.add_evidence: ["pictures"], journal.version_for: ["journal_id"]}
    names = [each.name for each in needed or wanted[:1]] + optional.get(function, [])
    assert set(names) <= set(given), f"Add an argument for {function.__name__} to the scene."
    try:
        function(scene.store, getattr(scene.room, role), **{name: given[name] for name in names})
    except Refused:
        return True
    except LabError:
        pass  # Turned down for another reason than who is asking.
    return False


def put_back(scene):
    if everything(scene.store) != scene.rows:
        with scene.store.writing() as db:
            for table in reversed(Base.metadata.sorted_tables):
                db.execute(table.delete())
            for table in Base.metadata.sorted_tables:
                if rows := scene.rows[table.name]:
                    db.execute(table.insert(), sorted(rows, key=lambda row: row.get("parent_id") is not None))


def test_the_table_names_real_operations():
    assert set(ALLOWED) - set(operations()) == set()


@pytest.mark.parametrize("name", operations())
def test_who_may(scene, name):
    function = operations()[name]
    put_back(scene)
    barred = ROLES - ALLOWED[name] if name in ALLOWED else STRANGERS
    barred = barred | ({"visitor"} if name not in FOR_VISITORS else set())
    assert {role for role in barred if not refuses(scene, function, role)} == set()
    assert everything(scene.store) == scene.rows
    for role in ALLOWED.get(name, ()):
        assert not refuses(scene, function, role), role
        put_back(scene)
