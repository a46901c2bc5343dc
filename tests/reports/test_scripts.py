"""Right-to-left and Indic text in documents, with only the fonts that come with the project."""

import io

import docx
import pytest
from pypdf import PdfReader

from playtest_engine.exhibits import Chart, Series
from playtest_lab.reports import Report, fonts, model, render
from playtest_lab.reports.charts import chart_svg
from playtest_lab.reports.direction import is_right_to_left, isolated

NAME, ARABIC, HINDI = "ليلى حداد", "البطاقة Joker قوية جدا في الجولة 3.", "किताब वाला नियम स्पष्ट नहीं है"
INDIC = [HINDI, "ক্ষমা", "ਪੰਜਾਬੀ", "ગુજરાતી", "ଓଡ଼ିଆ", "கொடுப்பு", "తెలుగు", "ಕನ್ನಡ", "മലയാളം", "සිංහල"]
SIGNED = f"{NAME}, 29 Dec 2026"


@pytest.fixture(autouse=True)
def fresh_install(monkeypatch):
    bundled = fonts.load_fonts(system=False)
    monkeypatch.setattr(fonts, "typst_fonts", lambda: bundled)


def report(*blocks):
    return Report(title="Lanterns", sections=[model.Section(id="bugs", title="Bugs", blocks=list(blocks))])


def fonts_in(rendered):
    page = PdfReader(io.BytesIO(rendered.data)).pages[0]
    return " ".join(font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values())


@pytest.mark.parametrize(("text", "script"), list(zip(INDIC, fonts.SCRIPTS[2:], strict=True)))
def test_each_indic_script_is_set_in_its_own_font(text, script):
    rendered = render(report(model.Paragraph(text=text)), "pdf")
    assert script.family.replace(" ", "") in fonts_in(rendered) and not rendered.warnings


def test_a_charts_labels_are_drawn_from_the_scripts_own_font():
    chart = Chart(id="wins", kind="bars", title="Wins", x=[HINDI], series=[Series(name="Wins", values=[1])])
    svg = chart_svg(chart)
    assert "NotoSansDevanagari" in svg and "LastResort" not in svg and "<text" not in svg


@pytest.mark.parametrize("before", ["", "v1 · "])
def test_a_date_stays_whole_after_a_right_to_left_name(before):
    assert not is_right_to_left(before + SIGNED)
    assert isolated(before + SIGNED) == f"{before}\u2067{NAME}\u2069, 29 Dec 2026"
    page = PdfReader(
        io.BytesIO(render(report(model.Facts(rows=[("By", before + SIGNED)])), "pdf").data)
    ).pages[0]
    assert "29 Dec 2026" in page.extract_text()


def test_an_english_sentence_may_start_with_such_a_name():
    assert not is_right_to_left(f"{NAME} won 3 of 5 games.") and is_right_to_left("لعبة Five in Hand")


def test_a_phrase_with_an_english_word_stays_in_one_piece():
    assert isolated(f"Bug 1: {ARABIC}") == f"Bug 1: \u2067{ARABIC}\u2069"


def test_word_is_told_each_paragraphs_and_each_runs_direction():
    rows = [("What", ARABIC), ("By", SIGNED), ("Why", HINDI)]
    rendered = render(report(model.Heading(text=f"B1 {ARABIC}"), model.Facts(rows=rows)), "docx")
    heading, arabic, signed, hindi = paragraphs = docx.Document(io.BytesIO(rendered.data)).paragraphs[-4:]
    assert [bool(each._p.xpath("w:pPr/w:bidi")) for each in paragraphs] == [True, True, False, False]
    assert arabic.text == f"What\t{ARABIC}" and heading.style.font.cs_bold
    assert [run.text for run in arabic.runs if not run.font.rtl] == ["What\t", "Joker", "3"]
    assert [run.text for run in signed.runs if run.font.rtl] == [NAME]
    assert [run.text for run in hindi.runs if run.font.complex_script] == [HINDI]
