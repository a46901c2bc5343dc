import json
import pickle

import pytest

from playtest_engine import catalog
from playtest_engine.catalog import find_game, load_game
from playtest_engine.errors import GameChanged, LabError
from playtest_engine.game_ref import MAX_SOURCE, GameRef
from playtest_lab.own_games import write_new_game


def through_json(ref):
    return GameRef.from_json(json.loads(json.dumps(ref.to_json())))


def test_a_built_in_game_comes_back_from_json_and_from_a_pickle():
    game = find_game("seven-up")
    assert load_game(through_json(game.ref), exact=True) is game
    assert load_game(pickle.loads(pickle.dumps(game.ref)), exact=True) is game


def test_a_source_travels_and_cannot_pass_for_another(monkeypatch):
    monkeypatch.setitem(catalog.LANGUAGES, "shouting", lambda ref: ref.source.upper())
    ref = GameRef.of_source("mine", "shouting", "roll a die")
    assert load_game(through_json(ref)) == "ROLL A DIE"
    forged = GameRef.from_json(ref.to_json() | {"source": "draw a card"})
    assert forged.digest != ref.digest


def test_a_path_reaches_workers_but_never_json(tmp_path):
    path = write_new_game(str(tmp_path / "mine"))
    ref = find_game(str(path), paths=True).ref
    assert load_game(pickle.loads(pickle.dumps(ref)), exact=True, run_here=True).about.title == "Mine"
    with pytest.raises(LabError, match="There is no game"):
        load_game(through_json(ref))
    path.write_text(path.read_text(encoding="utf-8") + "# changed\n", "utf-8")
    assert load_game(ref, run_here=True).ref != ref
    with pytest.raises(GameChanged):
        load_game(ref, exact=True, run_here=True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("seven-up", "damaged"),
        ({"id": 7}, "damaged"),
        ({"id": "mine", "path": "mine.py"}, "damaged"),
        ({"id": "mine", "source": "print(1)"}, "damaged"),
        ({"id": "mine", "language": "python", "source": "print(1)"}, "newer Playtest Lab"),
        ({"id": "mine", "language": "any", "source": "x" * (MAX_SOURCE + 1)}, "characters at most"),
    ],
)
def test_json_cannot_bring_code_or_a_path(data, cause):
    with pytest.raises(LabError, match=cause):
        load_game(GameRef.from_json(data))
