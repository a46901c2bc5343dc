import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_lab import cli
from playtest_lab.classroom import journal, membership, people, playtest_links
from playtest_lab.classroom.data_admin.backups import back_up, restore_from
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import DATABASE_FILE, Store, sole_use
from tests.classroom.scenes import do_work, everything
from tests.conftest import empty_database


@pytest.fixture
def backup(store, room, database_url, tmp_path):
    do_work(store, room.ana, "Nobody can go 一 ♥")
    back_up(store.folder, database_url, tmp_path / "backup.sqlite")
    return tmp_path / "backup.sqlite"


def test_everything_comes_back_on_either_database(store, backup, tmp_path):
    assert everything(store)["photos"][0]["data"]
    with empty_database() as address:
        for number, url in enumerate({None, address}):
            assert restore_from(tmp_path / str(number), url, backup) is None
            with closing(Store.open(tmp_path / str(number), url)) as restored:
                assert everything(restored) == everything(store)
                with restored.reading() as db:
                    assert db.scalar(select(Table.id).where(Table.outcome.is_(None)))


def test_a_backup_taken_during_a_write_holds_only_what_was_saved(store, room, database_url, tmp_path):
    before = everything(store)
    with store.writing() as db:
        people.identity.add_person(db, "Half saved", "guest")
        back_up(store.folder, database_url, tmp_path / "backup")
    restore_from(tmp_path / "new", None, tmp_path / "backup")
    with closing(Store.open(tmp_path / "new")) as restored:
        assert everything(restored) == before


def test_restore_overwrites_only_when_told_and_keeps_what_it_replaces(
    store, room, database_url, backup, tmp_path
):
    then = everything(store)
    journal.version_for(store, room.cy, "seven-up")
    later = everything(store)
    store.close()
    with pytest.raises(LabError, match="add --overwrite"):
        restore_from(store.folder, database_url, backup)
    assert everything(store) == later
    store.close()
    replaced = restore_from(store.folder, database_url, backup, overwrite=True)
    assert everything(store) == then
    restore_from(tmp_path / "undo", None, replaced)
    with closing(Store.open(tmp_path / "undo")) as undone:
        assert everything(undone) == later


def test_restore_replaces_a_database_that_no_longer_opens(store, backup, tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(b"ruined" * 1000)
    with pytest.raises(LabError, match="add --overwrite"):
        restore_from(tmp_path, None, backup)
    assert restore_from(tmp_path, None, backup, overwrite=True).read_bytes() == b"ruined" * 1000
    with closing(Store.open(tmp_path)) as restored:
        assert everything(restored) == everything(store)


def test_restore_waits_for_the_server_to_stop(store, database_url, backup):
    with sole_use(store.folder, ""), pytest.raises(LabError, match="stop it"):
        restore_from(store.folder, database_url, backup, overwrite=True)


def test_a_backup_from_a_newer_release_is_refused(backup, tmp_path):
    with closing(sqlite3.connect(backup)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LabError, match="newer release"):
        restore_from(tmp_path / "new", None, backup)
    assert not (tmp_path / "new" / DATABASE_FILE).exists()


@settings(derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.floats(0, 1), st.binary(max_size=40), st.booleans())
def test_a_mangled_backup_is_restored_or_refused_plainly(backup, tmp_path_factory, place, noise, cut):
    whole, folder = backup.read_bytes(), tmp_path_factory.mktemp("mangled")
    at = int(place**4 * len(whole))
    (folder / "file").write_bytes(whole[:at] + noise + (b"" if cut else whole[at + len(noise) :]))
    try:
        restore_from(folder, None, folder / "file")
    except LabError:
        assert not (folder / DATABASE_FILE).exists()
    else:
        Store.open(folder).close()


def test_the_commands(tmp_path, capsys):
    def run(*arguments, data="old"):
        status = cli.run([*map(str, arguments), "--data", str(tmp_path / data)])
        printed = capsys.readouterr()
        return status, printed.err or printed.out

    file = tmp_path / "backup.sqlite"
    assert run("backup", file) == (
        2,
        f"There is no stored work in {tmp_path / 'old'}; name its folder with --data.\n",
    )
    Store.open(tmp_path / "old").close()
    assert run("backup", file)[0] == 0
    assert "already exists" in run("backup", file)[1]
    assert run("backup", file, "--overwrite")[0] == 0
    assert "database in use" in run("backup", tmp_path / "old" / DATABASE_FILE, "--overwrite")[1]
    assert "could not be written" in run("backup", tmp_path / "nowhere" / "backup")[1]
    assert "could not be read" in run("restore", tmp_path / "missing")[1]
    assert "not a backup" in run("restore", __file__)[1]
    assert run("restore", file, data="new")[0] == 0
    key = run("reset-passphrase", data="new")[1].split()[2]
    with closing(Store.open(tmp_path / "new")) as store:
        assert membership.use_instructor_key(store, people.Browser(), key, "Ida", "seven red loops").is_staff


@pytest.fixture
def with_game(store, room, database_url, tmp_path, monkeypatch):
    monkeypatch.delenv("PLAYTEST_LAB_GAMES", raising=False)
    (store.folder / "games").mkdir()
    (store.folder / "games" / "七 kites.py").write_bytes(b"# kites\r\n")
    back_up(store.folder, database_url, tmp_path / "with-game")
    return tmp_path / "with-game"


def test_a_backup_that_was_copied_into_place_can_be_backed_up(backup, tmp_path):
    (tmp_path / "new").mkdir()
    backup.rename(tmp_path / "new" / DATABASE_FILE)
    back_up(tmp_path / "new", None, tmp_path / "again")
    assert restore_from(tmp_path / "empty", None, tmp_path / "again") is None


def test_a_link_that_was_revoked_since_the_backup_stays_revoked(store, room, database_url, tmp_path):
    versions = [journal.version_for(store, room.ana, game) for game in ("seven-up", "shad")]
    closed, still_open = (playtest_links.share_by_link(store, room.ana, each.id) for each in versions)
    back_up(store.folder, database_url, tmp_path / "before")
    (link,) = playtest_links.list_links(store, room.ana, versions[0].journal_id)
    playtest_links.revoke_link(store, room.ana, link.id)
    back_up(store.folder, database_url, tmp_path / "after")
    with empty_database() as url:
        restore_from(tmp_path / "new", url, tmp_path / "after")
        restore_from(tmp_path / "new", url, tmp_path / "before", overwrite=True)
        with closing(Store.open(tmp_path / "new", url)) as restored:
            assert playtest_links.invitation(restored, still_open).version_id == versions[1].id
            with pytest.raises(LabError):
                playtest_links.invitation(restored, closed)


def test_game_files_come_back_and_replace_others_only_when_told(with_game, tmp_path):
    game = tmp_path / "new" / "games" / "七 kites.py"
    game.parent.mkdir(parents=True)
    game.write_bytes(b"# newer")
    with pytest.raises(LabError, match="differs from the one in the backup"):
        restore_from(tmp_path / "new", None, with_game)
    assert game.read_bytes() == b"# newer" and not (tmp_path / "new" / DATABASE_FILE).exists()
    restore_from(tmp_path / "new", None, with_game, overwrite=True)
    assert game.read_bytes() == b"# kites\r\n"
    assert [each.read_bytes() for each in (tmp_path / "new").glob("backups/*/*.py")] == [b"# newer"]
    back_up(tmp_path / "new", None, tmp_path / "again")
    restore_from(tmp_path / "empty", None, tmp_path / "again")
    assert (tmp_path / "empty" / "games" / game.name).read_bytes() == b"# kites\r\n"
    assert b"# kites" not in (tmp_path / "empty" / DATABASE_FILE).read_bytes()


@pytest.mark.parametrize("name", [b"../out.py", b"inner/game.py", b"game.pth", b"", 7])
def test_a_backup_cannot_write_anything_but_games(with_game, tmp_path, name):
    with closing(sqlite3.connect(with_game)) as file, file:
        file.execute("UPDATE backup_game_files SET name = ?", (name,))
    with pytest.raises(LabError, match="damaged"):
        restore_from(tmp_path / "new", None, with_game)
    assert [each.name for each in (tmp_path / "new").iterdir()] == ["server.lock"]
