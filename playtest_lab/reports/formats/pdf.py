"""PDF, set by Typst. The report goes in as JSON data, so no text of it is ever read as markup."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typst

from playtest_lab.reports import fonts
from playtest_lab.reports.direction import is_right_to_left, isolated
from playtest_lab.reports.model import (
    Block,
    DataTable,
    Diff,
    Figure,
    FigurePair,
    Photo,
    Rendered,
    Report,
    Rerun,
)
from playtest_lab.reports.text import shortened

_TEMPLATES = Path(__file__).parent
_SHEET_LAYOUTS = ((1, 13), (1, 12), (1, 11), (2, 10.5), (2, 9.5), (2, 8.5), (3, 8), (3, 7))
"""Columns and type size in points, from the most comfortable to the smallest worth reading."""


def render(report: Report) -> Rendered:
    with tempfile.TemporaryDirectory() as name:
        compiler, inputs = _prepare(report, "report.typ", Path(name))
        return _finish(compiler, inputs, report)


def render_sheet(report: Report) -> Rendered:
    """`report` in the largest type that fits one page; rules too long for that run on, with a warning."""
    with tempfile.TemporaryDirectory() as name:
        compiler, inputs = _prepare(report, "sheet.typ", Path(name))
        for columns, size in _SHEET_LAYOUTS:
            layout = {"columns": str(columns), "size": str(size)}
            pages = compiler.compile(format="svg", sys_inputs=inputs | layout)
            if not isinstance(pages, list) or len(pages) == 1:
                return _finish(compiler, inputs | layout, report)
        warning = "These rules do not fit on one page even in small type, so the sheet runs on."
        return _finish(compiler, inputs | {"columns": "2", "size": "9.5"}, report, warning)


def _prepare(report: Report, template: str, folder: Path) -> tuple[typst.Compiler, dict[str, str]]:
    """Typst may read only `folder`, which gets the templates and the photos."""
    for name in (template, "blocks.typ"):
        (folder / name).write_bytes((_TEMPLATES / name).read_bytes())
    data = report.model_dump(exclude={"sections"})
    data["sections"] = [
        {"title": section.title, "id": section.id, "blocks": blocks}
        for section in report.sections
        if (blocks := [_describe(block, folder) for block in section.blocks if not isinstance(block, Rerun)])
    ]
    data = for_template(
        data | {"footer": shortened(report.title)}, f"{report.title}: {report.label}", report.authors
    )
    compiler = typst.Compiler(folder / template, root=folder, font_paths=fonts.typst_fonts())
    return compiler, {"report": json.dumps(data)}


def for_template(data: dict[str, Any], title: str, authors: Sequence[str]) -> dict[str, Any]:
    """`data` with all else that blocks.typ reads."""
    families = [script.family for script in fonts.SCRIPTS if script.family != "DejaVu Sans"]
    return {**_with_directions(data), "about": {"title": title, "author": authors}, "fonts": families}


def _with_directions(value: Any) -> Any:
    """A right-to-left passage starts with the mark that says so, which the template looks for."""
    if isinstance(value, str):
        return value if value.isascii() else "\u200f" * is_right_to_left(value) + isolated(value)
    if isinstance(value, dict):
        return {
            key: each if key in ("svg", "lines") else _with_directions(each) for key, each in value.items()
        }
    return list(map(_with_directions, value)) if isinstance(value, list | tuple) else value


def _describe(block: Block, folder: Path) -> dict[str, Any]:
    if isinstance(block, Figure):
        # Imported late: a rule sheet has no chart, and Matplotlib takes half a second to load.
        from playtest_lab.reports.charts import chart_svg

        return {
            "kind": "figure",
            "number": block.number,
            "caption": block.caption,
            "svg": chart_svg(block.chart, block.share),
            "share": block.share,
        }
    if isinstance(block, FigurePair):
        return {"kind": block.kind, "figures": [_describe(figure, folder) for figure in block.figures]}
    if isinstance(block, Photo):
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".jpg", delete=False) as file:
            file.write(block.jpeg)
        width = block.size_within(12, 8)[0]
        return {"kind": "photo", "file": Path(file.name).name, "cm": width, "caption": block.caption}
    if isinstance(block, Diff):
        turned = [is_right_to_left(" ".join(text for _, text in line)) for line in block.lines]
        return block.model_dump() | {"turned": turned}
    if isinstance(block, DataTable):
        return {
            "kind": "table",
            "title": block.title,
            "cells": block.cells(),
            "shares": block.shares(),
            "dense": block.is_dense(),
        }
    return block.model_dump()


def _finish(compiler: typst.Compiler, inputs: dict[str, str], report: Report, *warnings: str) -> Rendered:
    data = compiler.compile(format="pdf", sys_inputs=inputs)
    assert isinstance(data, bytes)
    return Rendered(data, "application/pdf", ".pdf", (*warnings, *glyph_warnings(report)))


def glyph_warnings(report: Report) -> tuple[str, ...]:
    """The words that would print as boxes, found without setting the document."""
    shown = [block.model_dump() for block in report.blocks() if not isinstance(block, Rerun)]
    return fonts.glyph_warnings([report.model_dump(exclude={"sections"}), shown], "the PDF")
