"""`playtest-lab notebooks`."""

import pytest

from playtest_lab.cli import run
from playtest_lab.shipped_files import shipped


def contents(folder, pattern):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


def test_every_notebook_is_copied_and_a_students_work_is_kept(tmp_path, capsys):
    folder, originals = tmp_path / "my labs" / "week 1", contents(shipped("labs"), "*.ipynb")
    originals |= contents(shipped("examples"), "*.py")
    assert run(["notebooks", str(folder)]) == 0
    assert contents(folder, "*") == originals and "salvage.py" in originals

    (folder / "shad.ipynb").write_bytes(b"my work")
    (folder / "seven-up.ipynb").unlink()
    capsys.readouterr()
    assert run(["notebooks", str(folder)]) == 0
    assert contents(folder, "*") == originals | {"shad.ipynb": b"my work"}
    said = capsys.readouterr().out
    assert f"Kept {folder / 'shad.ipynb'}" in said and said.count("Wrote") == 1


@pytest.mark.parametrize("name", ["essay.txt", "essay.txt/labs"])
def test_a_file_is_no_folder(tmp_path, capsys, name):
    (tmp_path / "essay.txt").write_bytes(b"mine")
    assert run(["notebooks", str(tmp_path / name)]) == 2
    assert "essay.txt" in capsys.readouterr().err
    assert contents(tmp_path, "*") == {"essay.txt": b"mine"}
