import pytest
from pypdf import PdfReader

from playtest_lab.cli import run


def test_the_worked_example_is_written_with_computed_figures(tmp_path):
    out = tmp_path / "Example.PDF"
    assert run(["report", "--example", "--out", str(out)]) == 0
    text = " ".join(" ".join(page.extract_text().split()) for page in PdfReader(out).pages)
    for expected in [
        "7 UP 7 DOWN",
        "Deal seven cards",
        "Prediction Shorter games.",
        "rounds. The prediction came true.",
        "Figure 1.",
        "everyone hoarded",
        "playtest-lab compare",
    ]:
        assert expected in text


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        (["--example"], "report.odt", "must end in .pdf, .docx, .html or .ipynb"),
        (["--example"], "missing/report.pdf", "no folder"),
        (["--example", "--game", "chess"], "report.pdf", "chess"),
        ([], "report.pdf", "Add --example"),
    ],
)
def test_bad_input_gets_one_sentence_and_writes_nothing(tmp_path, capsys, arguments, name, cause):
    assert run(["report", *arguments, "--out", str(tmp_path / name)]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert cause in sentence
    assert not (tmp_path / name).exists()
