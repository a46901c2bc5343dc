"""A Jupyter notebook: the report as text and pictures, with a cell that reruns each experiment."""

import ast
import base64
import itertools
import re
from collections.abc import Iterator
from typing import Any, assert_never

import nbformat
from nbformat import v4

from playtest_lab.reports import fonts, model
from playtest_lab.reports.charts import chart_png, drawn_text

_INTRODUCTION = (
    "Run all cells to play every experiment again with the same seeds and bots. Each one stops with an error "
    "if a number differs from this report's. It needs Playtest Lab installed, and the first run of a game "
    "takes up to a minute while its rules compile."
)
_SET_UP = '''# Set-up: the report's numbers, and a check against them.
import math

import playtest_lab as lab


def differences(found, reported, where=""):
    """The numbers of the report that a rerun did not give again."""
    if isinstance(reported, dict) and isinstance(found, dict):
        parts = [differences(found.get(k), reported[k], f"{where} {k}") for k in reported]
        return [sentence for part in parts for sentence in part]
    if isinstance(reported, list) and isinstance(found, list) and len(found) == len(reported):
        return differences(dict(enumerate(found)), dict(enumerate(reported)), where)
    if isinstance(reported, float) and isinstance(found, int | float):
        same = math.isclose(found, reported, rel_tol=1e-9, abs_tol=1e-12)
    else:
        same = found == reported or isinstance(reported, str)  # Names and wording may differ.
    return [] if same else [f"{where.strip()} is {found}, but the report has {reported}"]


def check(result, reported):
    changed = differences(result.summary(), reported)
    assert not changed, "; ".join(changed[:5])
    print("Same numbers as the report.")'''

_MARKUP = re.compile(
    r"[\\$`*_\[\]<>#|~&@]|:(?=//)|(?<=www)\.|^ *[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE | re.MULTILINE
)
_MARKS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
_nodes: Any = v4


def render(report: model.Report) -> model.Rendered:
    cells = [_nodes.new_markdown_cell(_masthead(report))]
    if reruns := [block for block in report.blocks() if isinstance(block, model.Rerun)]:
        # One long line each, because not every viewer folds the cell away.
        numbers = "".join(f"    {n}: {rerun.summary!r},\n" for n, rerun in enumerate(reruns, 1))
        set_up = f"{_SET_UP}\n\n\nREPORTED = {{\n{numbers}}}"
        cells.append(_nodes.new_markdown_cell(_INTRODUCTION))
        cells.append(_nodes.new_code_cell(set_up, metadata={"jupyter": {"source_hidden": True}}))
    rerun_numbers = itertools.count(1)
    for section in report.sections:
        cells += _section(section, rerun_numbers)
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = _nodes.new_notebook(
        cells=cells, metadata={"kernelspec": kernel, "language_info": {"name": "python"}}
    )
    pictured = [drawn_text(figure.chart) for figure in report.figures()]
    text: str = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    return model.Rendered(
        text.encode(), "application/x-ipynb+json", ".ipynb", fonts.glyph_warnings(pictured, "a chart")
    )


def _masthead(report: model.Report) -> str:
    byline = [report.label, report.subtitle, ", ".join(report.authors), report.date]
    tallies = " · ".join(f"**{_plain(number)}** {_plain(label)}" for number, label in report.tallies)
    key = f"<small>{_plain(report.key)}</small>" * bool(report.key)
    parts = [f"# {_plain(report.title)}", _plain(" · ".join(filter(None, byline))), tallies, key]
    return "\n\n".join(filter(None, parts))


def _section(section: model.Section, rerun_numbers: Iterator[int]) -> list[Any]:
    cells: list[Any] = [_nodes.new_markdown_cell(f"## {_plain(section.title)}")] if section.title else []
    for block in section.blocks:
        if isinstance(block, model.Rerun):
            check = f"check(result, REPORTED[{next(rerun_numbers)}])"
            cells.append(_nodes.new_code_cell(f"result = {_spread(block.python)}\n{check}"))
        elif isinstance(block, model.Figure):
            cells.append(_figure(block))
        elif isinstance(block, model.FigurePair):
            cells += map(_figure, block.figures)
        elif isinstance(block, model.Photo):
            cells.append(_picture("photo.jpg", "image/jpeg", block.jpeg, _plain(block.caption)))
        elif cells and cells[-1].cell_type == "markdown" and "attachments" not in cells[-1]:
            cells[-1].source += f"\n\n{_markdown(block)}"
        else:
            cells.append(_nodes.new_markdown_cell(_markdown(block)))
    return cells


def _spread(python: str) -> str:
    """A call with one argument on each line."""
    call = ast.parse(python, mode="eval").body
    if not isinstance(call, ast.Call):
        return python
    arguments = "".join(f"    {ast.unparse(each)},\n" for each in [*call.args, *call.keywords])
    return f"{ast.unparse(call.func)}(\n{arguments})"


def _figure(figure: model.Figure) -> Any:
    picture = chart_png(figure.chart, figure.share, ppi=130)
    caption = f"**Figure {figure.number}.** {_plain(figure.caption)}"
    return _picture(f"figure-{figure.number}.png", "image/png", picture, caption)


def _picture(name: str, media_type: str, data: bytes, caption: str) -> Any:
    attachments = {name: {media_type: base64.b64encode(data).decode()}}
    return _nodes.new_markdown_cell(f"![{name}](attachment:{name})\n\n{caption}", attachments=attachments)


def _markdown(
    block: model.Heading
    | model.Paragraph
    | model.Items
    | model.Facts
    | model.DataTable
    | model.Gap
    | model.Diff
    | model.Command,
) -> str:
    match block:
        case model.Heading():
            return f"{'#' * (block.level + 1)} {_plain(block.text)}" + (
                f" ({_plain(block.tag)})" if block.tag else ""
            )
        case model.Paragraph() if block.label:
            return f"> <b>{_plain(block.label)}:</b> {_plain(block.text)}"
        case model.Paragraph():
            return {"body": "{}", "lead": "<b>{}</b>", "note": "<small>{}</small>"}[block.style].format(
                _plain(block.text)
            )
        case model.Items() if block.depths:
            return "\n".join(f"{'  ' * depth}- {_plain(item)}" for depth, item in block.with_depths())
        case model.Items():
            numbered = enumerate(map(_plain, block.items), block.start or 0)
            return "\n".join(f"- {item}" if block.start is None else f"{n}. {item}" for n, item in numbered)
        case model.Facts():
            return "\n".join(f"- <b>{_plain(label)}:</b> {_plain(text)}" for label, text in block.rows)
        case model.DataTable():
            header, *rows = (f"| {' | '.join(map(_plain, row))} |" for row in block.cells())
            title = [f"<b>{_plain(block.title)}</b>\n"] if block.title else []
            return "\n".join([*title, header, "|" + " :-- |" * len(block.cells()[0]), *rows])
        case model.Gap():
            return f"> ⚠ <b>{_plain(block.label)}.</b> {_plain(block.text)}"
        case model.Diff():
            lines = (
                " ".join(_MARKS[mark].format(_plain(text)) for mark, text in line) for line in block.lines
            )
            return "\n>\n".join(f"> {line}" for line in lines)
        case model.Command():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
            return f"{fence}\n{block.text}\n{fence}"
    assert_never(block)


def _plain(text: str) -> str:
    """`text` on one line of Markdown, with nothing in it that Markdown, HTML or MathJax would act on."""

    def harmless(found: re.Match[str]) -> str:
        entity = f"&#{ord(found[0][-1])};"
        # MathJax reads the finished page, and only an element's edge keeps it from pairing delimiters.
        return f"<span>{entity}</span>" if found[0] in "\\$" else entity

    return _MARKUP.sub(harmless, text.strip()).replace("\n", "<br>")
