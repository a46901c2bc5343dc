import json

from playtest_lab.classroom import journal
from tests.journal_scenes import HOSTILE, full_journal
from tests.web.widgets import labelled


def slide(app):
    assert not app.exception and not app.error
    return json.loads(app.get("bidi_component")[-1].proto.json)["html"]


def test_slides_hide_names_until_asked_and_keep_typed_text_as_text(store, room, run_page):
    scene = full_journal(store, room, HOSTILE)
    journal.log_bug(store, room.ana, scene.first.id, "Ben of the Foxes got stuck")
    for part in ("Groups", "Predictions", "Surveys", "Bugs"):
        app = run_page("discussion", room.assistant, show=part, game="seven-up")
        assert "Group A" in slide(app)
        assert not any(word in slide(app) for word in ("Foxes", "Owls", "Ana", "Ben", "<img"))
    assert "[name] of the [name] got stuck" in slide(app)
    assert "Ben of the Foxes" in slide(labelled(app.toggle, "Show names").set_value(True).run())


def test_a_student_sees_nothing_of_it(store, room, run_page):
    full_journal(store, room)
    app = run_page("discussion", room.cy, **{"class": room.class_id})
    assert "for instructors" in app.info[0].value and not app.get("bidi_component")
