"""With names hidden, the discussion's replay of a group's own game hides those typed into it."""

import json

from starlette.applications import Starlette
from starlette.testclient import TestClient

from playtest_engine.catalog import template_ref
from playtest_lab.classroom import journal, membership, tables
from playtest_lab.web import server, site
from tests.conftest import token_for


def test_a_name_leaves_the_cards_the_sentences_and_the_log_and_nothing_else_changes(served_store, room):
    store = served_store
    membership.rename_student(store, room.instructor, room.ana.person_id, "Deirdre Stack")
    text = template_ref("draft").source.replace("Apple", "Deirdre") + "In words: Deirdre deals.\n"
    table_id = tables.play_out(store, [room.ana], journal.start_game(store, room.ana, text).id, 1)
    app = Starlette(routes=server.routes(), middleware=server.middleware())

    def steps(actor, unnamed):
        cookie = {"cookie": f"{site.COOKIE}={token_for(store, actor)}"}
        return http.get(f"/lab/replays/tables/{table_id}/0?viewer=-2&unnamed={unnamed}", headers=cookie)

    with TestClient(app, base_url="http://localhost") as http:
        named, hidden = (steps(room.instructor, each) for each in ("", room.class_id))
        assert steps(room.ana, room.class_id).status_code == 403
    assert named.text.count("Deirdre") > 2 and '"stack"' in named.text
    assert hidden.json() == json.loads(named.text.replace("Deirdre", "[name]"))
