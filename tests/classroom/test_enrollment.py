import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, limits, membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.limits import Guesses, WrongGuess
from playtest_lab.classroom.people import Browser, sample
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.sheets.roster import Student
from tests.conftest import token_for

PASSPHRASE = "seven red loops"


def listed(name, id=None, email=None, group=None):
    return Student(name, id, email, group)


def members(store, room):
    return [
        each
        for group in membership.class_groups(store, room.instructor, room.class_id)
        for each in group.members
    ]


def start_paper_game(store, actor):
    return journal.start_paper_prototype(
        store, actor, title="Moths", goal="Reach the lamp.", rules="Roll and move."
    )


def test_a_new_browser_is_a_guest_and_stays_the_same_one(store):
    token = Browser().token
    assert people.recognise(store, token) is None
    guest = people.arrive(store, token)
    assert (guest.role, guest.class_id) == ("guest", None)
    assert people.arrive(store, token) == guest != people.arrive(store, Browser().token)


def test_namesakes_are_different_people_with_their_own_codes(store, room):
    first = membership.join_class(store, Browser(), " bcd-fgh ", "  Sam \n Lee ")
    second = membership.join_class(store, Browser(), room.code, "Sam Lee", namesake=True)
    assert first.actor.name == second.actor.name == "Sam Lee"
    assert first.actor.group_id != second.actor.group_id
    assert (
        membership.come_back(store, Browser(), second.personal_code.lower().replace("-", " ")) == second.actor
    )


def test_closing_lets_back_only_those_who_joined(store, room):
    joined = membership.join_class(store, Browser(), room.code, "Dee")
    people.set_joining(store, room.assistant, room.class_id, joining_open=False)
    with pytest.raises(Refused, match="closed"):
        membership.join_class(store, Browser(), room.code, "Eve")
    assert membership.come_back(store, Browser(), joined.personal_code) == joined.actor


def test_a_second_tap_on_join_makes_no_second_student(store, room):
    phone = Browser()
    membership.join_class(store, phone, room.code, "Dee")
    with pytest.raises(Refused, match="sign out first"):
        membership.join_class(store, phone, room.code, "Dee")
    assert [each.name for each in members(store, room)].count("Dee") == 1


def test_a_reset_ends_the_old_code_and_its_browsers(store, room):
    phone = Browser()
    joined = membership.join_class(store, phone, room.code, "Dee")
    code = membership.reset_personal_code(store, room.assistant, joined.actor.person_id)
    assert people.recognise(store, phone.token) is None
    with pytest.raises(WrongGuess):
        membership.come_back(store, Browser(), joined.personal_code)
    assert membership.come_back(store, Browser(), code) == joined.actor


def test_a_signed_out_cookie_never_works_again(store, room):
    here, elsewhere = token_for(store, room.ana), token_for(store, room.ana)
    people.sign_out(store, here)
    with pytest.raises(Refused, match="signed out"):
        people.arrive(store, here)
    with pytest.raises(Refused, match="signed out"):
        membership.join_class(store, Browser(here), room.code, "Eve")
    assert people.recognise(store, elsewhere) == room.ana


@pytest.mark.parametrize("bring", [True, False])
@pytest.mark.parametrize("roster", [True, False])
def test_a_guest_chooses_whether_to_bring_their_journal(store, room, joining_screen, bring, roster):
    start_paper_game(store, room.guest)
    if roster:
        membership.import_roster(store, room.instructor, room.class_id, [listed("Dee", "7", group="Owls")])
    browser = Browser(token_for(store, room.guest))
    dee = membership.join_class(
        store, browser, room.code, "Dee", identifier="7" * roster, bring_work=bring
    ).actor
    assert (dee.name, dee.role, dee.class_id) == ("Dee", "student", room.class_id)
    assert (dee.group_id == room.cy.group_id) == roster
    assert len(journal.list_journals(store, room.instructor, dee.group_id)) == bring
    assert [each.name for each in members(store, room)].count("Dee") == 1


@pytest.mark.parametrize("typed", ["00412", "412", " DEE@Example.edu "])
def test_a_roster_place_is_claimed_once(store, room, joining_screen, typed):
    membership.import_roster(
        store, room.instructor, room.class_id, [listed("Dee Dao", "00412", "dee@example.edu")]
    )
    assert membership.find_class(store, Browser(), room.code) == membership.JoinInfo(
        "Game Design 101", True, True, False, False
    )
    with pytest.raises(LabError, match="has a roster"):
        membership.join_class(store, Browser(), room.code, "Dee Dao")
    with pytest.raises(WrongGuess, match="no such"):
        membership.join_class(store, Browser(), room.code, identifier="Dee Dao")
    assert membership.join_class(store, Browser(), room.code, identifier=typed).actor.name == "Dee Dao"
    with pytest.raises(WrongGuess, match="taken"):
        membership.join_class(store, Browser(), room.code, identifier=typed)


def test_a_list_of_bare_names_is_claimed_by_name(store, room, joining_screen):
    for _ in range(2):
        membership.import_roster(
            store, room.instructor, room.class_id, [listed("Sam Lee"), listed("Sam Lee")]
        )
    assert membership.find_class(store, Browser(), room.code).names_only
    sams = {membership.join_class(store, Browser(), room.code, identifier="sam lee").actor for _ in range(2)}
    assert len(sams) == 2
    assert len(members(store, room)) == 5


def test_importing_again_keeps_people_and_their_work(store, room, joining_screen):
    membership.import_roster(
        store, room.instructor, room.class_id, [listed("Dee", "007"), listed("Eve", "8")]
    )
    dee = membership.join_class(store, Browser(), room.code, identifier="7").actor
    start_paper_game(store, dee)
    again = [listed("Dee Dao", "7", group="Moles"), listed("Eve", "9"), listed("Ana", "1")]
    changes = membership.import_roster(store, room.instructor, room.class_id, again)
    assert (changes.added, changes.matched, changes.moved) == (1, 2, ())
    assert changes.renamed == (("Dee", "Dee Dao"),)
    assert sorted(changes.unlisted) == ["Ben", "Cy", "Eve"]
    dee = people.actor_by_id(store, dee.person_id)
    assert (membership.my_group(store, dee).name, membership.my_group(store, dee).journals) == ("Moles", 1)


@pytest.mark.parametrize(("trial", "regroup", "group"), [(1, 1, "Owls"), (0, 0, "Owls"), (0, 1, "Foxes")])
def test_a_roster_moves_a_student_out_of_their_group_only_when_told_to(store, room, trial, regroup, group):
    roster = [listed("Cy", "3", group="Foxes")]
    changes = membership.import_roster(
        store, room.instructor, room.class_id, roster, trial=trial, regroup=regroup
    )
    assert changes.moved == ("Cy",)
    assert membership.my_group(store, people.actor_by_id(store, room.cy.person_id)).name == group


def test_a_place_with_only_an_id_takes_its_students_name_and_keeps_it(store, room, joining_screen):
    roster = [listed("", "4711", group="Foxes"), listed("", "4712", group="Foxes")]
    membership.import_roster(store, room.instructor, room.class_id, roster)
    assert membership.find_class(store, Browser(), room.code).lacks_names
    with pytest.raises(LabError, match="name"):
        membership.join_class(store, Browser(), room.code, identifier="4711")
    dee = membership.join_class(store, Browser(), room.code, "Dee", identifier="4711").actor
    assert not membership.import_roster(store, room.instructor, room.class_id, roster).renamed
    shown = journal.snapshot(store, dee, start_paper_game(store, dee).journal_id)
    assert shown.members == ["Ana", "Ben", "Dee"]


@pytest.mark.parametrize("bring", [True, False])
def test_a_student_who_played_as_a_guest_on_a_second_device_may_bring_that_work(store, room, bring):
    code = membership.join_class(store, Browser(), room.code, "Dee").personal_code
    start_paper_game(store, room.guest)
    dee = membership.come_back(store, Browser(token_for(store, room.guest)), code, bring_work=bring)
    assert len(journal.list_journals(store, dee)) == bring


def test_students_are_shown_neither_unclaimed_places_nor_ids(store, room):
    roster = [listed("Ben", "2", group="Foxes"), listed("Zed", "3", group="Foxes")]
    membership.import_roster(store, room.instructor, room.class_id, roster)
    shown = membership.my_group(store, room.ana).members
    assert [(each.name, each.student_id) for each in shown] == [("Ana", ""), ("Ben", "")]


def test_the_key_works_once_and_a_reset_keeps_the_classes(store):
    stale, key, laptop = membership.new_instructor_key(store), membership.new_instructor_key(store), Browser()
    with pytest.raises(WrongGuess):
        membership.use_instructor_key(store, laptop, stale, "Ida", PASSPHRASE)
    with pytest.raises(LabError, match="10 to 200"):
        membership.use_instructor_key(store, laptop, key, "Ida", "short")
    ida = membership.use_instructor_key(store, laptop, key, "Ida", PASSPHRASE)
    course = people.create_class(store, ida, "Games", "Europe/Berlin")
    with pytest.raises(WrongGuess):
        membership.use_instructor_key(store, Browser(), key, "Eve", PASSPHRASE)
    assert membership.new_instructor_key(store) is None
    assert membership.sign_in_staff(store, Browser(), PASSPHRASE).staff_of == {course.id}

    key = membership.reset_passphrase(store)
    assert people.recognise(store, laptop.token) is None
    with pytest.raises(WrongGuess):
        membership.sign_in_staff(store, Browser(), PASSPHRASE)
    assert membership.use_instructor_key(store, Browser(), key, "Ida", "another phrase").staff_of == {
        course.id
    }


def test_changing_the_passphrase_signs_out_other_browsers(store):
    laptop = Browser()
    ida = membership.use_instructor_key(
        store, laptop, membership.new_instructor_key(store), "Ida", PASSPHRASE
    )
    lectern = token_for(store, ida)
    with pytest.raises(WrongGuess):
        membership.change_passphrase(store, ida, laptop, "not the one", "another phrase")
    membership.change_passphrase(store, ida, laptop, PASSPHRASE, "another phrase")
    assert (people.recognise(store, laptop.token), people.recognise(store, lectern)) == (ida, None)


def test_an_assistant_has_one_class_until_removed(store, room):
    code = membership.add_staff(store, room.instructor, room.class_id, "Tao")
    tao = membership.sign_in_staff(store, Browser(), code)
    assert (tao.role, tao.staff_of) == ("assistant", {room.class_id})
    membership.remove_staff(store, room.instructor, room.class_id, tao.person_id)
    assert not people.actor_by_id(store, tao.person_id).staff_of


def test_a_colleague_cannot_take_over_someone_with_more_classes(store, room):
    code = membership.add_staff(store, room.instructor, room.class_id, "Col", "instructor")
    colleague = membership.sign_in_staff(store, Browser(), code)
    second = people.create_class(store, room.instructor, "Second")
    membership.add_colleague(
        store, people.actor_by_id(store, room.instructor.person_id), second.id, room.assistant.person_id
    )
    for other in (room.instructor, room.assistant):
        with pytest.raises(Refused):
            membership.reset_staff_code(store, colleague, other.person_id)


def test_no_secret_is_stored_as_it_was_typed(store):
    key, laptop = membership.new_instructor_key(store), Browser()
    ida = membership.use_instructor_key(store, laptop, key, "Ida", PASSPHRASE)
    course = people.create_class(store, ida, "Games")
    staff_code = membership.add_staff(store, people.actor_by_id(store, ida.person_id), course.id, "Tao")
    personal_code = membership.join_class(store, Browser(), course.code, "Dee").personal_code
    with store.reading() as db:
        stored = repr([db.execute(select(table)).all() for table in Base.metadata.sorted_tables])
    assert "Dee" in stored
    for secret in (key, PASSPHRASE, laptop.token, staff_code, personal_code):
        assert secret not in stored and secret.replace("-", "") not in stored


def test_a_guesser_is_stopped_and_their_neighbour_is_not(store, room):
    store.guesses = Guesses(clock=lambda: 0.0)
    guesser = Browser(address="192.0.2.1")
    for _ in range(limits.GUESSES_PER_BROWSER):
        with pytest.raises(WrongGuess):
            membership.come_back(store, guesser, "2222-2222-2222")
    with pytest.raises(LabError, match="wait 60 seconds"):
        membership.find_class(store, guesser, room.code)
    assert membership.join_class(store, Browser(address="192.0.2.1"), room.code, "Dee")


def test_fresh_cookies_from_one_address_are_slowed_not_locked_out():
    clock, waits = [0.0], []
    guesses = Guesses(clock=lambda: clock[0], sleep=waits.append)
    for number in range(limits.GUESSES_PER_ADDRESS + 3):
        with pytest.raises(WrongGuess), guesses.attempt(str(number), "campus"):
            raise WrongGuess("No.")
    with guesses.attempt("honest", "campus"), guesses.attempt("far away", "home"):
        assert waits[-5:] == [0, 1, 2, 3, 0]
    clock[0] = limits.GUESS_WINDOW_SECONDS + 1
    with guesses.attempt("later", "campus"):
        assert waits[-1] == 0


def test_a_full_class_says_so(store, room, monkeypatch):
    monkeypatch.setattr("playtest_lab.classroom.membership.enrollment.CLASS_SIZE", 3)
    with pytest.raises(LabError, match="limit is 3 students"):
        membership.join_class(store, Browser(), room.code, "Dee")


def test_only_the_sample_lets_a_visitor_step_in(store, room):
    with pytest.raises(Refused):
        sample.step_in(store, Browser(), "instructor")
    with pytest.raises(Refused):
        sample.mark_as_sample(store)


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters(codec=None), max_size=100))
def test_anything_typed_is_taken_or_refused_plainly(store, room, typed):
    store.guesses = Guesses()
    for attempt in (
        lambda: membership.find_class(store, Browser(), typed),
        lambda: membership.come_back(store, Browser(), typed),
        lambda: membership.join_class(store, Browser(), room.code, typed),
        lambda: membership.join_class(store, Browser(), room.code, identifier=typed),
        lambda: membership.join_group(store, room.cy, typed),
        lambda: people.create_class(store, room.instructor, "Games", typed),
    ):
        try:
            attempt()
        except LabError as error:
            assert str(error).endswith(".")
