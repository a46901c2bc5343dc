import io
import json
import re
import zipfile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from pypdf import PdfReader

from playtest_engine.errors import LabError
from playtest_lab.classroom.outlines import Outline
from playtest_lab.reports import FORMATS, Report, build_report, fonts, model, render, rule_sheet
from tests.reports.samples import CHARTS, journal

MARKUP = r'#read("x") *b* _i_ $m$ \(n\) <img src=x> ![a](//b) `c` &amp; a|b ~~d~~ {{7}} www.example.com'
SCRIPTS = "王小明 ゲーム 재미 Ελένη Зоя ♠♥"


@pytest.fixture
def fresh_install(monkeypatch):
    """Only the fonts that come with the project."""
    bundled = fonts.load_fonts(system=False)
    monkeypatch.setattr(fonts, "typst_fonts", lambda: bundled)


def pages(rendered):
    return PdfReader(io.BytesIO(rendered.data)).pages


def notebook_html(rendered):
    cells = json.loads(rendered.data)["cells"]
    source = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(source))


def text_of(rendered):
    """What a reader sees, without the spaces that each format breaks lines at."""
    if rendered.suffix == ".pdf":
        text = "".join(page.extract_text() for page in pages(rendered))
    elif rendered.suffix == ".docx":
        text = "".join(docx.Document(io.BytesIO(rendered.data)).element.xpath("//w:t/text()"))
    elif rendered.suffix == ".html":
        text = html.fromstring(rendered.data).body.text_content()
    else:
        text = notebook_html(rendered).text_content()
    return squeezed(text)


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def everywhere(text):
    """A report with `text` in each place that can hold any: 16 in all."""
    blocks = [
        model.Heading(text=text),
        model.Paragraph(text=text),
        model.Paragraph(text=text, style="lead"),
        model.Paragraph(text=text, style="lead", label="Bots found"),
        model.Items(items=[text], start=1),
        model.Items(items=["Outer", text], depths=[0, 1]),
        model.Facts(rows=[("Label", text)]),
        model.DataTable(title=text, header=[text], rows=[[text]]),
        model.Gap(label="Gap", text=text),
        model.Diff(lines=[[("added", text)]]),
        model.Command(text=text),
    ]
    return Report(
        title=text, subtitle=text, authors=[text], sections=[model.Section(id="a", title="A", blocks=blocks)]
    )


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_tells_the_whole_story(format):
    text = text_of(render(build_report(journal()), format))
    for expected in [
        "Odd Rolls",
        "deal 7 cards to each player",
        "Twelve cards were too many.",
        "Patch 1: Deal seven",
        "Games end 2.1 rounds sooner with seed 1.",
        "Figure 2. Wins by seat.",
        "8.4 (8.3 to 8.5)",
        "Bug 2 has no patch.",
        "Five in Hand",
        "playtest-lab simulate seven-up --seed 2",
    ]:
        assert squeezed(expected) in text


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("text", [MARKUP, SCRIPTS])
def test_students_text_stays_text_in_any_script(format, text, fresh_install):
    rendered = render(everywhere(text), format)
    assert text_of(rendered).count(squeezed(text)) >= 16
    assert rendered.warnings == ()


@pytest.mark.parametrize("start", ["- a", "1. a", "# a", "> a", "+ a", "---", "===", "    a"])
def test_the_start_of_a_line_is_no_markdown_in_a_notebook(start):
    section = model.Section(id="a", title="A", blocks=[model.Paragraph(text=start)])
    last = notebook_html(render(Report(title="T", sections=[section]), "ipynb"))[-1]
    assert (last.tag, last.text_content()) == ("p", start.strip())


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.text(st.characters(exclude_categories=()), max_size=60))
def test_any_text_at_all_renders(text):
    for format in FORMATS:
        assert "Label" in text_of(render(everywhere(text), format))


def test_a_word_too_long_for_the_line_stays_on_the_page():
    lines = pages(render(everywhere("w" * 300), "pdf"))[0].extract_text().splitlines()
    assert max(line.count("w") for line in lines) < 100


def test_a_character_with_no_font_is_named_with_its_word(fresh_install):
    (warning,) = render(build_report(journal(name="กานต์")), "pdf").warnings
    assert "“กานต์”" in warning
    assert "THAI CHARACTER KO KAI" in warning


@pytest.mark.parametrize(
    ("format", "warned"), [("pdf", True), ("docx", True), ("ipynb", True), ("html", False)]
)
def test_a_character_with_no_font_in_a_chart_is_named_where_we_draw_it(format, warned, fresh_install):
    chart = CHARTS["bars"].model_copy(update={"x": ["🎲 first", "王", "third"]})
    section = model.Section(id="a", title="A", blocks=[model.Figure(number=1, chart=chart)])
    warnings = render(Report(title="T", sections=[section]), format).warnings
    assert ["GAME DIE" in warning for warning in warnings] == [True] * warned


def test_many_missing_characters_give_a_short_list(fresh_install):
    warnings = fonts.glyph_warnings(" ".join(chr(0x0E01 + n) for n in range(20)), "the PDF")
    assert (len(warnings), warnings[-1]) == (9, "The same goes for 12 more words.")


@pytest.mark.parametrize("format", FORMATS)
def test_two_charts_side_by_side_keep_both_captions(format):
    pair = [model.Figure(number=n, chart=CHARTS["bars"], share=0.5) for n in (1, 2)]
    section = model.Section(id="a", title="A", blocks=[model.FigurePair(figures=pair)])
    text = text_of(render(Report(title="T", sections=[section]), format))
    assert re.findall(r"Figure(\d)\.Winsbyseat", text) == ["1", "2"]


def test_text_longer_than_a_page_is_all_printed():
    long = "\n".join(["line"] * 90)
    blocks = [
        model.Facts(rows=[("Label", long)]),
        model.DataTable(header=["H"], rows=[[long]]),
        model.Gap(label="Gap", text=long),
    ]
    rendered = render(Report(title="T", sections=[model.Section(id="a", title="A", blocks=blocks)]), "pdf")
    counts = [page.extract_text().count("line") for page in pages(rendered)]
    assert sum(counts) == 270
    assert max(counts) < 70


def test_the_web_page_is_one_file_with_no_script():
    page = html.fromstring(render(build_report(journal(MARKUP)), "html").data)
    assert not page.xpath("//script | //link | //iframe")
    assert {address[:5] for address in page.xpath("//@src")} == {"data:"}
    assert {address[1:] for address in page.xpath("//@href")} == set(page.xpath("//section/@id"))
    assert len(page.xpath("//img[@alt != '']")) == 5


def test_the_word_file_has_real_headings_and_its_pictures():
    data = render(build_report(journal()), "docx").data
    document = docx.Document(io.BytesIO(data))
    assert "Version history" in [each.text for each in document.paragraphs if each.style.name == "Heading 1"]
    assert len(document.inline_shapes) == 5
    assert b'<w:startOverride w:val="3"/>' in zipfile.ZipFile(io.BytesIO(data)).read("word/numbering.xml")


@pytest.mark.parametrize(("paper", "points"), [("a4", 595), ("letter", 612)])
def test_the_paper_is_the_groups_choice(paper, points):
    report = build_report(journal(), Outline(paper=paper, hidden=["patches", "experiments", "playtests"]))
    assert round(pages(render(report, "pdf"))[0].mediabox.width) == points
    assert round(docx.Document(io.BytesIO(render(report, "docx").data)).sections[0].page_width.pt) == points


@pytest.mark.parametrize(("steps", "fits"), [(0, True), (5, True), (90, True), (400, False)])
def test_a_rule_sheet_shrinks_to_one_page_and_never_drops_a_rule(steps, fits):
    rules = "\n".join(
        f"1. Rule number {n}: play a card of the rolled parity, or else draw." for n in range(steps)
    )
    sheet = rule_sheet("Odd Rolls", "v2 seven cards", rules)
    assert (len(pages(sheet)) == 1, not sheet.warnings) == (fits, fits)
    assert text_of(sheet).count("Rulenumber") == steps


def test_an_unknown_format_is_refused():
    with pytest.raises(LabError, match="no format 'odt'"):
        render(Report(title="T"), "odt")
