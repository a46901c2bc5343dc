"""Word's time grows with the report, and no faster."""

import io

import docx
from docx.document import Document
from docx.oxml.numbering import CT_Numbering
from docx.text.run import Run

from playtest_lab.reports import Report, model, render
from playtest_lab.reports.formats import word
from tests.journal_scenes import jpeg

SEARCHING = [
    (Document, "add_paragraph"),
    (Document, "add_table"),
    (Run, "add_picture"),
    (CT_Numbering, "add_num"),
]


def test_no_block_is_added_by_a_method_that_searches_the_document(monkeypatch):
    masthead = word._masthead

    def then_forbid(document, report):
        masthead(document, report)
        for owner, name in SEARCHING:
            monkeypatch.setattr(owner, name, None)

    monkeypatch.setattr(word, "_masthead", then_forbid)
    table, items = model.DataTable(header=["a", "b"], rows=[["1", "2"]] * 3), model.Items(items=[""], start=1)
    photo = model.Photo(jpeg=jpeg(), width=60, height=40)
    blocks = [each for n in range(40) for each in (model.Paragraph(text=f"Line {n}"), photo, table, items)]
    sections = [model.Section(id="a", title="A", blocks=blocks), model.Section(id="b", title="B", blocks=[])]
    document = docx.Document(io.BytesIO(render(Report(title="T", sections=sections), "docx").data))
    written = [each.text for each in document.paragraphs if each.text]
    assert written == ["Lab report", "T", "A", *(f"Line {n}" for n in range(40)), "B"]
    assert len(set(document.element.xpath("//wp:docPr/@id"))) == len(document.inline_shapes) == 40
    assert [[cell.text for cell in row.cells] for row in document.tables[-1].rows] == table.cells()
    numbers = document.part.numbering_part.element.xpath("w:num/@w:numId")
    assert len(set(numbers)) == len(numbers) and len(set(document.element.xpath("//w:numId/@w:val"))) == 40
