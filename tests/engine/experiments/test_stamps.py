from playtest_engine.catalog import built_in_games
from playtest_engine.experiments import stamps


def test_a_stamp_follows_the_engine_and_the_games_own_code_only(tmp_path, monkeypatch):
    monkeypatch.setattr(stamps, "_ENGINE", tmp_path)
    monkeypatch.setattr(stamps, "_GAMES", tmp_path / "games")

    def after(name, source):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(source)
        return stamps.code_stamp.__wrapped__("seven-up")

    first = after("games/seven_up/bots.py", b"risk = 1\n")
    assert after("games/shad/bots.py", b"greed = 2\n") == first
    assert after("games/seven_up/bots.py", b"risk = 1\r\n") == first
    second = after("games/seven_up/bots.py", b"risk = 2\n")
    assert len({first, second, after("declared/search.py", b"budget = 3\n")}) == 3


def test_each_built_in_game_has_its_own_stamp():
    names = [*built_in_games(), "a-game-from-a-file"]
    assert len(set(map(stamps.code_stamp, names))) == len(names)
