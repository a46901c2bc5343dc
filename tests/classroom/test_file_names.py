import pytest

from playtest_lab.classroom.file_names import file_name


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["7 UP 7 DOWN", "lab report"], "7-up-7-down-lab-report.zip"),
        (['../a\\b:"c"\r\n'], "a-b-c.zip"),
        (["七並べ"], "七並べ.zip"),
        (["Con"], "con-file.zip"),
        (["?!"], "untitled.zip"),
        (["x" * 200], "x" * 60 + ".zip"),
    ],
)
def test_any_title_gives_a_name_that_every_system_takes(words, name):
    assert file_name(*words, suffix=".zip") == name
