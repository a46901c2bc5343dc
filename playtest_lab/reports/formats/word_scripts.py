"""Marks right-to-left and Indic text in a finished Word document. Word sets it properly only when told."""

import re
from copy import deepcopy
from typing import Any

from docx.document import Document
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from playtest_lab.reports.direction import RIGHT_TO_LEFT, is_mostly_right_to_left, is_right_to_left
from playtest_lab.reports.fonts import scripts_in
from playtest_lab.reports.formats.word_styles import AFTER_DIRECTION, element

_INDIC = "\u0900-\u0dff"
_LETTER = re.compile(f"[{RIGHT_TO_LEFT}{_INDIC}]")
_STRETCH = re.compile(
    "|".join(f"[{letters}]+(?:[ \u200c\u200d]+[{letters}]+)*" for letters in (RIGHT_TO_LEFT, _INDIC))
)
_FORWARD = f"(?:[^\\W{RIGHT_TO_LEFT}]|[{_INDIC}\u0300-\u036f\u0e00-\u0eff])"
_LEFT_TO_RIGHT = re.compile(f"{_FORWARD}(?:[^{RIGHT_TO_LEFT}\t\n]*{_FORWARD})?")
_LEFT_TO_RIGHT_MARK = "\u200e"


def mark_scripts(document: Document) -> None:
    footer = document.sections[0].footer
    for root in (document.element.body, footer._element):
        for made in list(root.iter(qn("w:p"))):
            if any(_LETTER.search(text.text or "") for text in made.iter(qn("w:t"))):
                _mark(Paragraph(made, document), may_turn=root is document.element.body)


def _mark(paragraph: Paragraph, may_turn: bool) -> None:
    # A fact's label comes before a tab, and a heading's status after two spaces that do not break.
    text = paragraph.text.rpartition("\t")[2].partition("\xa0\xa0")[0]
    turned = may_turn and (is_right_to_left(text) or is_mostly_right_to_left(text))
    if turned:
        paragraph._p.get_or_add_pPr().insert_element_before(element("bidi"), *AFTER_DIRECTION)
    for run in paragraph.runs:
        if not _LETTER.search(run.text):
            continue
        for piece, backwards in _pieces(run.text, turned):
            twin = Run(deepcopy(run._r), paragraph)
            twin.text = piece
            run._r.addprevious(twin._r)
            if backwards or _LETTER.match(piece):
                _set_as_complex(twin, backwards)
        paragraph._p.remove(run._r)


def _pieces(text: str, turned: bool) -> list[tuple[str, bool]]:
    """Stretches of one direction. Punctuation goes the paragraph's way."""
    pieces, at = [], 0
    for found in (_LEFT_TO_RIGHT if turned else _STRETCH).finditer(text):
        backwards = not turned and is_right_to_left(found[0])
        pieces += [(text[at : found.start()], turned), (found[0], backwards)]
        # Without the mark, the day of a date would join the name before it.
        pieces += [(_LEFT_TO_RIGHT_MARK, False)] * backwards
        at = found.end()
    return [(piece, backwards) for piece, backwards in [*pieces, (text[at:], turned)] if piece]


def _set_as_complex(run: Run, backwards: bool) -> None:
    """Word keeps a second font, size, bold and italic for these scripts."""
    font, look = run.font, run._r.get_or_add_rPr()
    font.cs_bold, font.cs_italic = font.bold, font.italic
    size: Any = look.find(qn("w:sz"))
    if size is not None:
        size.addnext(element("szCs", val=size.get(qn("w:val"))))
    if backwards:
        font.rtl = True
    else:
        font.complex_script = True
        look.get_or_add_rFonts().set(qn("w:cs"), "Nirmala UI")
    if scripts := scripts_in(run.text):
        look.append(element("lang", bidi=scripts[0].language))
