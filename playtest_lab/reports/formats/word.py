"""DOCX, with real headings, lists and tables, for groups that go on writing in Word or Google Docs.

The `add_` methods of python-docx search all that came before, so time would grow with the square of a report.
Paragraphs, tables, lists and pictures are made with its lower layer instead.
"""

import io
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any, assert_never

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.image.image import Image
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.parts.image import ImagePart
from docx.shared import Cm, Pt, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from playtest_lab.reports import fonts, model
from playtest_lab.reports.charts import WIDTH, chart_png, drawn_text
from playtest_lab.reports.formats.word_scripts import mark_scripts
from playtest_lab.reports.formats.word_styles import (
    ACCENT,
    MUTED,
    RULE,
    TEXT_WIDTH,
    WASH,
    border,
    element,
    new_document,
    shading,
)
from playtest_lab.reports.text import shortened

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_PARAGRAPHS = {"body": "Normal", "lead": "Lead", "note": "Note"}


def render(report: model.Report) -> model.Rendered:
    document = new_document(report.paper)
    _masthead(document, report)
    for section in report.sections:
        if section.title:
            _paragraph(document, "Heading 1", section.title)
        for block in section.blocks:
            _block(document, block)
    mark_scripts(document)
    out = io.BytesIO()
    document.save(out)
    # Word finds its own fonts for text; only the charts are drawn here.
    pictured = [drawn_text(figure.chart) for figure in report.figures()]
    return model.Rendered(out.getvalue(), MEDIA_TYPE, ".docx", fonts.glyph_warnings(pictured, "a chart"))


def _masthead(document: Document, report: model.Report) -> None:
    about = document.core_properties
    about.title, about.author = shortened(report.title, 250), shortened(", ".join(report.authors), 250)
    about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.now(UTC)
    _paragraph(document, "Eyebrow", report.label)
    _paragraph(document, "Title", report.title)
    if report.subtitle:
        _paragraph(document, "Subtitle", report.subtitle)
    byline = " · ".join(filter(None, [", ".join(report.authors), report.date]))
    _run(document.add_paragraph(), byline, MUTED)
    if report.tallies:
        for cell, (number, label) in zip(
            document.add_table(1, len(report.tallies)).rows[0].cells, report.tallies, strict=True
        ):
            cell._tc.get_or_add_tcPr().append(shading(WASH))
            paragraph = cell.paragraphs[0]
            paragraph.style, paragraph.alignment = "Cell", WD_ALIGN_PARAGRAPH.CENTER
            paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(7)
            _run(paragraph, f"{number}\n", ACCENT, bold=True).font.size = Pt(18)
            _run(paragraph, label, MUTED)
        _space(document)
    if report.key:
        _paragraph(document, "Note", report.key)
    footer = document.sections[0].footer.paragraphs[0]
    footer.paragraph_format.tab_stops.add_tab_stop(Cm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run(f"{shortened(report.title)} · {report.label}\t")
    footer._p.append(element("fldSimple", footer.add_run("1")._r, instr="PAGE"))


def _block(document: Document, block: model.Block) -> None:
    match block:
        case model.Heading():
            heading = _paragraph(document, f"Heading {block.level}", block.text)
            if block.tag:
                _run(heading, f"  {block.tag.upper()}".replace(" ", "\xa0"), MUTED).font.size = Pt(8)
        case model.Paragraph() if block.label:
            paragraph = _paragraph(document, "Remark")
            _run(paragraph, f"{block.label}: ", ACCENT, bold=True)
            _run(paragraph, block.text)
        case model.Paragraph():
            _paragraph(document, _PARAGRAPHS[block.style], block.text)
        case model.Items():
            _items(document, block)
        case model.Facts():
            for label, text in block.rows:
                _run(_labelled(document, label), text)
        case model.DataTable():
            _table(document, block)
        case model.Figure():
            _figures(document, [block])
        case model.FigurePair():
            _figures(document, list(block.figures))
        case model.Photo():
            width = block.size_within(12, 8)[0]
            _picture(_paragraph(document, "Picture"), block.jpeg, width, f"Photo. {block.caption}")
            _paragraph(document, "Caption", block.caption)
        case model.Gap():
            paragraph = _paragraph(document, "Gap")
            _run(paragraph, f"{block.label}. ", "9A4D00", bold=True)
            _run(paragraph, block.text)
        case model.Diff():
            for index, line in enumerate(block.lines):
                _change(_labelled(document, "" if index else "Rulebook"), line)
        case model.Command():
            _paragraph(document, "Command", block.text)
        case model.Rerun():
            pass
        case _:
            assert_never(block)


def _items(document: Document, block: model.Items) -> None:
    style = "List Bullet" if block.start is None else "List Number"
    paragraphs: list[Any] = [_paragraph(document, style, item) for item in block.items]
    for paragraph, (depth, _) in zip(paragraphs, block.with_depths(), strict=True):
        if depth:
            paragraph.paragraph_format.left_indent = Cm(0.63 * (depth + 1))
    if block.start is not None:
        # Without a numbering of its own, each list would count on from the one before.
        numbering = document.part.numbering_part.element
        shared = numbering.num_having_numId(document.styles[style].element.pPr.numPr.numId.val)
        own = element("num", element("abstractNumId", val=shared.abstractNumId.val), numId=len(numbering) + 1)
        shared.addnext(own)
        own.add_lvlOverride(0).add_startOverride(block.start)
        for paragraph in paragraphs:
            numbered = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = 0, own.numId


def _table(document: Document, block: model.DataTable) -> None:
    if block.title:
        _paragraph(document, "Table Title", block.title)
    cells, widths = block.cells(), [Cm(TEXT_WIDTH * share) for share in block.shares()]
    table = Table(_appended(document, CT_Tbl.new_tbl(1, len(widths), Cm(TEXT_WIDTH))), document)
    empty_row = table.rows[0]._tr
    table._tbl.extend(deepcopy(empty_row) for _ in cells[1:])
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    # Looking a style up by name for each cell would take most of the time.
    style = document.styles["Small Cell" if block.is_dense() else "Cell"].style_id
    for index, (row, texts) in enumerate(zip(table.rows, cells, strict=True)):
        row._tr.get_or_add_trPr().extend([element("cantSplit"), *([] if index else [element("tblHeader")])])
        for cell, text, width in zip(row.cells, texts, widths, strict=True):
            cell.width = width
            line = element("tcBorders", border("bottom", RULE, 4) if index else border("bottom", ACCENT, 6))
            cell._tc.get_or_add_tcPr().extend([line, *([] if index else [shading(WASH)])])
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style
            paragraph.paragraph_format.keep_with_next = index < (len(cells) - 1 if len(cells) <= 10 else 2)
            _run(paragraph, text, bold=not index)
    _space(document)


def _space(document: Document) -> None:
    """Word has no margin below a table, and joins two tables that touch."""
    layout = _paragraph(document, "Normal").paragraph_format
    layout.space_after, layout.line_spacing = Pt(0), Pt(8)


def _change(paragraph: Paragraph, line: list[tuple[model.Mark, str]]) -> None:
    for mark, text in line:
        font = _run(paragraph, text, {"same": "", "removed": "9B2C22", "added": "14603F"}[mark]).font
        font.strike, font.underline = mark == "removed", mark == "added"
        paragraph.add_run(" ")


def _labelled(document: Document, label: str) -> Paragraph:
    paragraph = _paragraph(document, "Fact")
    _run(paragraph, f"{label}\t", MUTED).italic = True
    return paragraph


def _figures(document: Document, figures: list[model.Figure]) -> None:
    pictures, caption = _paragraph(document, "Picture"), _paragraph(document, "Caption")
    for index, figure in enumerate(figures):
        _picture(pictures, chart_png(figure.chart, figure.share), WIDTH * 2.54 * figure.share, figure.caption)
        _run(caption, ("\n" if index else "") + f"Figure {figure.number}. ", bold=True)
        _run(caption, figure.caption)


def _paragraph(document: Document, style: str, text: str = "") -> Paragraph:
    style_name = element("pStyle", val=document.styles[style].style_id)
    paragraph = Paragraph(_appended(document, element("p", element("pPr", style_name))), document)
    if text:
        paragraph.add_run(text)
    return paragraph


def _appended(document: Document, part: Any) -> Any:
    """The body's last child is the page set-up, which stays last."""
    document.element.body[-1].addprevious(part)
    return part


def _picture(paragraph: Paragraph, data: bytes, width: float, description: str) -> None:
    image, number = Image.from_blob(data), len(paragraph.part.rels) + 1
    part = ImagePart.from_image(image, PackURI(f"/word/media/image{number}.{image.ext}"))
    link = paragraph.part.rels.add_relationship(RELATIONSHIP_TYPE.IMAGE, part, f"rIdPicture{number}")
    inline = CT_Inline.new_pic_inline(number, link.rId, image.filename, *image.scaled_dimensions(Cm(width)))
    paragraph.add_run()._r.add_drawing(inline)
    inline.docPr.set("descr", description)
    inline.attrib.update({"distL": "0", "distR": "0"})


def _run(paragraph: Paragraph, text: str, color: str = "", bold: bool = False) -> Run:
    run = paragraph.add_run(text)
    if bold:
        run.bold = True
    if color:
        run.font.color.rgb = RGBColor.from_string(color)
    return run
