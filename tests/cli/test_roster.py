import json

import pytest

from playtest_lab.cli import run


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "class.xls"
    path.write_text("Autumn\nName;Username;Team\n[b]Zoë;zl;Red\n", encoding="utf-16")
    return str(path)


def test_json_is_all_that_is_printed(file, capsys):
    assert run(["roster", file, "--json", "--column", "id=2", "--column", "group="]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "students": [{"name": "[b]Zoë", "id": "zl", "email": None, "group": None}],
        "warnings": [],
        "skipped": [{"row": 1, "text": "Autumn", "reason": "above the header"}],
    }


def test_the_table_shows_names_as_typed_and_the_skipped_rows(file, capsys):
    assert run(["roster", file]) == 0
    out = capsys.readouterr().out
    assert "[b]Zoë" in out and "Skipped row 1 (above the header): Autumn" in out


def test_a_missing_file_is_one_sentence(tmp_path, capsys):
    assert run(["roster", str(tmp_path / "gone.csv"), "--json"]) == 2
    out, error = capsys.readouterr()
    assert not out and error.startswith("Cannot read") and error.count("\n") == 1
