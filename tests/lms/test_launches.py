"""Which launches are believed, and whom they sign in."""

import time
from dataclasses import replace

import jwt
import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, lms, membership, people, teaching
from playtest_lab.classroom.lms import connection
from playtest_lab.classroom.sheets.students import Student
from tests.classroom.scenes import everything
from tests.conftest import token_for
from tests.labs import set_lab
from tests.open_edx import SCOPE


def students(store, room, class_id=None):
    groups = membership.class_groups(store, room.instructor, class_id or room.class_id)
    return sorted(each.name for group in groups for each in group.members)


def resigned(edx, form, key="platform", **changes):
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
    claims = {name: value for name, value in claims.items() if value is not None}
    return form | {"id_token": edx.consumer(key).key_handler.encode_and_sign(claims)}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"exp": int(time.time()) - 60}, "expired"),
        ({"exp": None}, "exp"),
        ({"key": "a stranger"}, "Signature verification failed"),
        ({"aud": "another-tool"}, "Client id"),
        ({"aud": ["sample-client", "another-tool"], "azp": "another-tool"}, "another tool"),
        ({"iss": "https://another.example"}, "another issuer"),
        ({"nonce": "another"}, "another sign-in"),
        ({f"{SCOPE}lti/claim/deployment_id": "2"}, "deployment"),
        ({f"{SCOPE}lti/claim/version": "1.1"}, "version"),
        ({"sub": None}, "user"),
    ],
)
def test_a_faulty_launch_is_refused_with_its_cause(store, edx, teacher, visitor, changes, cause):
    browser, before = visitor(), everything(store)
    page = browser.post_launch(resigned(edx, browser.signed_launch("ida"), **changes))
    assert (page.status_code, cause in page.text) == (403, True), page.text[-300:]
    assert everything(store) == before
    browser.post_launch(resigned(edx, browser.signed_launch("ida"), iat=int(time.time()) + 5))
    assert browser.person.name == "Ida"


@pytest.mark.parametrize("token", ["", "a.b.c", "e30.W10.", "unsigned"])
def test_a_token_that_is_no_signed_message_is_refused(teacher, visitor, token):
    browser = visitor()
    form = browser.signed_launch("ida")
    if token == "unsigned":
        claims = jwt.decode(form["id_token"], options={"verify_signature": False})
        token = jwt.encode(claims, None, "none", {"kid": "key-1"})
    assert browser.post_launch(form | {"id_token": token}).status_code in (400, 403)
    assert browser.person is None


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(teacher, visitor):
    first, second = visitor(), visitor()
    form = first.signed_launch("ida")
    entered = first.post_launch(form).request.url
    assert "already used" in first.post_launch(form).text
    assert "already used" in first.get(entered).text
    assert (
        "another sign-in" in second.post_launch(form | {"state": second.signed_launch("ida")["state"]}).text
    )
    assert "another browser" in second.post_launch(first.signed_launch("ida")).text
    assert second.person is None


def test_an_unknown_lms_is_refused_and_other_posts_from_its_site_still_are(edx, visitor):
    page = visitor().post(
        "/lab/lti/login", data={"iss": "<i>x", "login_hint": "1"}, headers={"Origin": edx.url}
    )
    assert (page.status_code, "not registered" in page.text, "<i>" in page.text) == (403, True, False)
    for step in ("enter", "choose"):
        assert "other sites" in visitor().post(f"/lab/lti/{step}", headers={"Origin": edx.url}).text


def test_an_lms_that_hangs_gives_up_a_launch(edx, teacher, visitor, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT_SECONDS", 0.2)
    edx.hangs_on = lambda path: path == "/keys"
    assert "did not answer" in visitor().launch("ida").text


def test_a_student_cannot_connect_a_course_or_choose_labs(store, room, edx, visitor):
    edx.enroll("dee", name="Dee")
    assert "has not connected" in visitor().launch("dee").text
    assert visitor().launch("dee", choosing=True).status_code == 403


def test_a_code_works_once_and_an_assistants_code_connects_no_class(store, room, edx, visitor):
    browser, code = visitor(), lms.new_connection_code(store, room.assistant, room.class_id)
    assert "Design &lt;b&gt;101" in browser.launch("ida").text
    assert "Only an instructor" in browser.answer(connection_code=code).text
    assert "wrong, used" in browser.answer(connection_code=code).text
    assert "not connected" in browser.answer(assist="1").text
    assert "not connected" in browser.answer().text
    assert (browser.person, lms.connected_course(store, room.instructor, room.class_id)) == (None, None)


def test_other_lms_staff_become_assistants_and_stay_out_once_removed(store, room, edx, teacher, visitor):
    edx.enroll("tam", "instructor", "Tam")
    edx.enroll("mod", "Community TA", "Mo")
    browser = visitor()
    browser.launch("tam")
    browser.answer(assist="1")
    assert (browser.person.role, browser.person.staff_of) == ("assistant", {room.class_id})
    membership.remove_staff(store, room.instructor, room.class_id, browser.person.person_id)
    browser.launch("tam")
    assert "already have an account" in browser.answer(assist="1").text
    browser.launch("mod")
    browser.answer()
    assert browser.person.role == "student"


def test_a_new_student_needs_no_code_and_is_the_same_on_the_next_device(store, room, edx, teacher, visitor):
    edx.enroll("dee", name="Dee", email="Dee@example.edu")
    first, second = visitor(), visitor()
    assert "I joined before" in first.launch("dee").text
    assert first.answer().headers["location"] == "/assignments"
    assert second.launch("dee").status_code == 303
    assert first.person == second.person
    assert students(store, room) == ["Ana", "Ben", "Cy", "Dee"]


def test_a_student_who_joined_by_code_is_linked_and_not_doubled(store, room, edx, teacher, visitor):
    membership.import_roster(store, room.instructor, room.class_id, [Student("Cy", email="cy@example.edu")])
    edx.enroll("a", name="Ana Lopez")
    edx.enroll("b", name="Benjamin")
    edx.enroll("c", name="C. Young", email="CY@example.edu")
    ana, ben, cy = visitor(), visitor().use_cookie(token_for(store, room.ben)), visitor()
    ana.launch("a")
    assert "not known" in ana.answer(personal_code="WRONG").text
    for other in (room.outsider, room.cy):
        cy.launch("c")
        assert "another user" in ana.answer(personal_code=membership.renew_my_code(store, other)).text
    ana.answer(personal_code=membership.renew_my_code(store, room.ana))
    assert "Continue as Ben" in ben.launch("b").text
    ben.answer(signed_in_student="1")
    assert [ana.person, ben.person, cy.person] == [room.ana, room.ben, room.cy]
    assert students(store, room) == ["Ana", "Ben", "Cy"]


def test_taking_a_classmates_name_in_the_lms_does_not_open_their_account(store, room, edx, teacher, visitor):
    edx.enroll("x", name="Ana")
    browser = visitor()
    browser.launch("x")
    browser.answer()
    assert browser.person.person_id != room.ana.person_id
    extra = browser.person.person_id
    lms.move_lms_link(store, room.assistant, extra, room.ana.person_id)
    assert browser.person is None
    browser.launch("x")
    assert browser.person == room.ana


def test_a_launch_ends_the_last_persons_sign_in_and_can_bring_a_guests_work(
    store, room, edx, teacher, visitor
):
    edx.enroll("dee", name="Dee")
    token = token_for(store, room.guest)
    made = journal.version_for(store, room.guest, "seven-up")
    browser = visitor().use_cookie(token)
    assert "as a guest" in browser.launch("dee").text
    browser.answer(bring_work="1")
    assert people.recognise(store, token) is None
    assert [each.id for each in journal.list_journals(store, browser.person)] == [made.journal_id]


def test_one_link_opens_each_sections_own_assignment(store, room, edx, teacher, visitor):
    second = people.create_class(store, room.instructor, "Thursday").id
    ida = people.actor_by_id(store, room.instructor.person_id)
    lms.add_section(store, ida, second, lms.my_courses(store, ida)[0].id)
    lab_id = teaching.list_labs(store, ida)[0].id
    link = teacher.choose("ida", lab_id)
    assert teacher.choose("ida", lab_id) == link + 1
    for subject, class_id in (("dee", room.class_id), ("eve", second)):
        edx.enroll(subject)
        browser = visitor()
        assert "Thursday" in browser.launch(subject, link=link).text
        assert "Choose your section" in browser.answer(class_id=room.outsider.class_id).text
        (assignment,) = teaching.list_assignments(store, ida, class_id)
        opened = browser.answer(class_id=class_id).headers["location"]
        assert opened == f"/assignments?assignment={assignment.id}"
    assert edx.links[link]["lineItem"]["scoreMaximum"] == assignment.lab.out_of


def test_a_link_that_was_copied_to_next_terms_course_finds_the_new_assignment(store, room, edx, teacher):
    lab_id = teaching.get_assignment(store, room.instructor, set_lab(store, room)).lab_id
    link = teacher.choose("ida", lab_id)
    spring = people.create_class(store, room.instructor, "Spring").id
    ida = people.actor_by_id(store, room.instructor.person_id)
    again = teaching.assign(store, ida, spring, lab_id)
    teacher.launch("ida", link=link, course="course-2")
    page = teacher.answer(connection_code=lms.new_connection_code(store, ida, spring))
    assert page.headers["location"] == f"/dashboard?class={spring}&assignment={again}"


def test_a_registration_is_checked(store, room, edx, teacher):
    for changes, cause in [({}, "already registered"), ({"token_url": "http://lms.example/token"}, "https")]:
        with pytest.raises(LabError, match=cause):
            lms.save_platform(store, room.instructor, replace(edx.registration, **changes))
    (saved,) = lms.list_platforms(store, room.instructor)
    with pytest.raises(LabError, match="still connected"):
        lms.remove_platform(store, room.instructor, saved.id)
    lms.disconnect_class(store, room.instructor, room.class_id)
    lms.remove_platform(store, room.instructor, saved.id)
    assert not any(rows for name, rows in everything(store).items() if name.startswith("lms_"))
