"""An empty Word document with the report's styles, which students can restyle as they would their own."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from playtest_lab.reports.model import Paper

INK, MUTED, ACCENT, RULE, WASH = "1F2933", "5B6673", "24578F", "D5DAE0", "F3F5F8"
TEXT_WIDTH = 16.2
"""In centimetres, on either paper."""
_PAPERS = {"a4": (21.0, 29.7), "letter": (21.59, 27.94)}
_STYLES = {
    # size, bold, color, space before, space after
    "Normal": (10.5, False, INK, 0, 6),
    "Title": (28, True, INK, 0, 4),
    "Subtitle": (14, False, INK, 0, 4),
    "Heading 1": (16, True, ACCENT, 20, 8),
    "Heading 2": (12.5, True, INK, 14, 5),
    "Heading 3": (10.5, True, INK, 10, 3),
    "Caption": (9, False, MUTED, 2, 10),
    "Footer": (8.5, False, MUTED, 0, 0),
    "List Bullet": (10.5, False, INK, 0, 3),
    "List Number": (10.5, False, INK, 0, 3),
    "Eyebrow": (9, True, ACCENT, 0, 2),
    "Lead": (10.5, True, ACCENT, 4, 6),
    "Note": (9, False, MUTED, 2, 6),
    "Fact": (10.5, False, INK, 0, 3),
    "Cell": (9, False, INK, 2.5, 2.5),
    "Small Cell": (7.5, False, INK, 2, 2),
    "Table Title": (9.5, True, INK, 8, 3),
    "Picture": (10.5, False, INK, 8, 0),
    "Gap": (10, False, INK, 6, 6),
    "Remark": (10, False, INK, 6, 6),
    "Command": (8.5, False, INK, 2, 8),
}
# Word refuses properties out of the schema's order; these are the ones that may follow each that we add.
AFTER_DIRECTION = ("w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")
_AFTER_SHADING = ("w:tabs", "w:suppressAutoHyphens", "w:bidi", *AFTER_DIRECTION)


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def shading(fill: str) -> Any:
    return element("shd", val="clear", color="auto", fill=fill)


def border(side: str, color: str, eighths: int, space: int = 0) -> Any:
    return element(side, val="single", sz=eighths, space=space, color=color)


def new_document(paper: Paper) -> Document:
    document = docx.Document()
    page, (width, height) = document.sections[0], _PAPERS[paper]
    page.page_width, page.page_height = Cm(width), Cm(height)
    page.left_margin = page.right_margin = Cm((width - TEXT_WIDTH) / 2)
    page.top_margin = page.bottom_margin = Cm(2.3)
    # The library's template would open in Word's compatibility mode.
    for setting in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    styles: Any = document.styles
    for name, look in _STYLES.items():
        _define(styles, name, *look)
    styles["Eyebrow"].font.all_caps = True
    styles["Command"].font.name = "Consolas"
    for name in ("Heading 1", "Heading 2", "Heading 3", "Lead", "Table Title", "Picture"):
        styles[name].paragraph_format.keep_with_next = True
    for name in ("Picture", "Caption"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for name in ("Gap", "Remark"):
        styles[name].paragraph_format.left_indent = Cm(0.3)
    fact = styles["Fact"].paragraph_format
    fact.left_indent, fact.first_line_indent = Cm(3.2), Cm(-3.2)
    fact.tab_stops.add_tab_stop(Cm(3.2))
    _decorate(styles["Heading 1"], element("pBdr", border("bottom", RULE, 6, 2)))
    _decorate(styles["Gap"], element("pBdr", border("left", "D9730D", 18, 6)), shading("FFF6E8"))
    _decorate(styles["Remark"], element("pBdr", border("left", ACCENT, 18, 6)), shading(WASH))
    _decorate(styles["Command"], shading(WASH))
    return document


def _define(styles: Any, name: str, size: float, bold: bool, color: str, before: float, after: float) -> None:
    if name not in styles:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    style = styles[name]
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:pPr/w:tabs"):
        inherited.getparent().remove(inherited)
    font, layout = style.font, style.paragraph_format
    font.name, font.size, font.bold, font.color.rgb = "Cambria", Pt(size), bold, RGBColor.from_string(color)
    # Arabic, Hebrew and Indic text has a font, weight and size of its own.
    font.cs_bold = bold
    style.element.rPr.rFonts.set(qn("w:cs"), "Times New Roman")
    style.element.rPr.sz.addnext(element("szCs", val=round(size * 2)))
    layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.08


def _decorate(style: Any, *parts: Any) -> None:
    for part in parts:
        style.element.get_or_add_pPr().insert_element_before(part, *_AFTER_SHADING)
