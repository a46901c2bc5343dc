"""Word's time grows with the report, and no faster."""

import io

import docx

from playtest_lab.reports import Report, model, render
from playtest_lab.reports.formats import word
from tests.journaling import jpeg


def test_each_block_is_added_to_an_empty_body_and_all_end_up_in_order(monkeypatch):
    sizes, add = [], word._block
    monkeypatch.setattr(
        word, "_block", lambda to, block: (sizes.append(len(to.element.body)), add(to, block))
    )
    photo = model.Photo(jpeg=jpeg(), width=60, height=40)
    blocks = [each for n in range(40) for each in (model.Paragraph(text=f"Line {n}"), photo)]
    sections = [model.Section(id="a", title="A", blocks=blocks), model.Section(id="b", title="B", blocks=[])]
    document = docx.Document(io.BytesIO(render(Report(title="T", sections=sections), "docx").data))
    assert set(sizes[1:]) == {1}
    written = [each.text for each in document.paragraphs if each.text]
    assert written == ["Lab report", "T", "A", *(f"Line {n}" for n in range(40)), "B"]
    assert len(set(document.element.xpath("//wp:docPr/@id"))) == len(document.inline_shapes) == 40
