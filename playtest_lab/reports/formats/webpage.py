"""One HTML file that needs no network and runs no script."""

import base64
from html import escape
from pathlib import Path
from typing import assert_never

from playtest_lab.reports import model
from playtest_lab.reports.charts import chart_svg
from playtest_lab.reports.direction import is_right_to_left, isolated

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MARKS = {"same": "span", "removed": "del", "added": "ins"}


def render(report: model.Report) -> model.Rendered:
    style = Path(__file__).with_name("webpage.css").read_text(encoding="utf-8")
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(f"{report.title}: {report.label}")}</title>
<style>@page {{ size: {report.paper}; margin: 2.2cm; }}
{style}</style>
</head>
<body>
{_masthead(report)}
<main>
{"".join(map(_section, report.sections))}
</main>
</body>
</html>
"""
    return model.Rendered(page.encode(), "text/html", ".html")


def _masthead(report: model.Report) -> str:
    byline = " · ".join(
        filter(
            None, [", ".join(f"<bdi>{escape(name)}</bdi>" for name in report.authors), escape(report.date)]
        )
    )
    tallies = "".join(f"<li>{_tag('b', number)} {escape(label)}</li>" for number, label in report.tallies)
    titled = [section for section in report.sections if section.title]
    links = "".join(f'<li><a href="#{escape(each.id)}">{escape(each.title)}</a></li>' for each in titled)
    parts = [
        _tag("p", report.label, "eyebrow"),
        _tag("h1", report.title),
        _tag("p", report.subtitle, "subtitle") if report.subtitle else "",
        f'<p class="note">{byline}</p>',
        f'<ul class="tallies">{tallies}</ul>' if tallies else "",
        f'<nav aria-label="Contents"><ol>{links}</ol></nav>' if len(titled) >= 5 else "",
        _tag("p", report.key, "note") if report.key else "",
    ]
    return f"<header>{''.join(parts)}</header>"


def _section(section: model.Section) -> str:
    title = _tag("h2", section.title) if section.title else ""
    body = "\n".join(map(_block, section.blocks))
    return f'<section id="{escape(section.id)}">{title}\n{body}</section>\n'


def _block(block: model.Block) -> str:
    match block:
        case model.Heading():
            tag = " " + _tag("span", block.tag, "tag") if block.tag else ""
            return f"<h{block.level + 1}>{escape(block.text)}{tag}</h{block.level + 1}>"
        case model.Paragraph() if block.label:
            return f'<p class="remark">{_tag("b", block.label, "eyebrow")} {escape(isolated(block.text))}</p>'
        case model.Paragraph():
            return _tag("p", block.text, block.style)
        case model.Items():
            items = "".join(_item(item, depth) for depth, item in block.with_depths())
            return f"<ul>{items}</ul>" if block.start is None else f'<ol start="{block.start}">{items}</ol>'
        case model.Facts():
            return f"<dl>{''.join(_tag('dt', label) + _tag('dd', text) for label, text in block.rows)}</dl>"
        case model.DataTable():
            return _table(block)
        case model.Figure():
            image = _image(chart_svg(block.chart, block.share).encode(), "image/svg+xml", block.caption)
            caption = f"<b>Figure {block.number}.</b> {escape(block.caption)}"
            return (
                f'<figure style="--share: {block.share:.2f}"><div class="chart">{image}</div>'
                f"<figcaption>{caption}</figcaption></figure>"
            )
        case model.FigurePair():
            return f'<div class="pair">{"".join(map(_block, block.figures))}</div>'
        case model.Photo():
            image = _image(block.jpeg, "image/jpeg", f"Photo. {block.caption}")
            return f'<figure class="photo">{image}{_tag("figcaption", block.caption)}</figure>'
        case model.Gap():
            return f'<p class="gap">{_tag("b", block.label, "eyebrow")} {escape(block.text)}</p>'
        case model.Diff():
            lines = (" ".join(_tag(_MARKS[mark], text) for mark, text in line) for line in block.lines)
            return f"<dl><dt>Rulebook</dt><dd>{'<br>'.join(lines)}</dd></dl>"
        case model.Command():
            return f"<pre>{_tag('code', block.text)}</pre>"
        case model.Rerun():
            return ""
    assert_never(block)


def _item(text: str, depth: int) -> str:
    indent = f' style="margin-inline-start: {depth * 1.2:g}em"' * bool(depth)
    return _tag("li", text).replace("<li", f"<li{indent}", 1)


def _table(table: model.DataTable) -> str:
    header, *rows = table.cells()
    caption = _tag("caption", table.title) if table.title else ""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(_tag('td', cell) for cell in row)}</tr>" for row in rows)
    inside = f"{caption}<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<div class="table{" dense" * table.is_dense()}" tabindex="0"><table>{inside}</table></div>'


def _image(data: bytes, media_type: str, description: str) -> str:
    return (
        f'<img alt="{escape(description)}" src="data:{media_type};base64,{base64.b64encode(data).decode()}">'
    )


def _tag(name: str, text: str, style: str = "") -> str:
    attributes = (f' class="{style}"' if style else "") + (' dir="rtl"' if is_right_to_left(text) else "")
    return f"<{name}{attributes}>{escape(text if is_right_to_left(text) else isolated(text))}</{name}>"
