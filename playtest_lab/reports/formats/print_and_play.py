"""A rulebook as a PDF to print and play: rules, cards, tokens and boards. Its words reach Typst as JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from playtest_engine.language.game import RulebookGame
from playtest_engine.language.materials import materials_of
from playtest_engine.language.printout import INDENT
from playtest_engine.options import Settings
from playtest_engine.printed_rules import read_rulebook
from playtest_lab.reports import fonts
from playtest_lab.reports.formats.pdf import for_template
from playtest_lab.reports.model import Paper, Rendered

_TEMPLATE = Path(__file__).with_suffix(".typ")


def render(game: RulebookGame, settings: Settings, paper: Paper) -> Rendered:
    materials = materials_of(game, settings)
    lines = [_line(line.kind, line.text) for line in read_rulebook(game.rulebook(settings))]
    if materials.listed:
        headings = [n for n, line in enumerate(lines) if line["kind"] == "heading"]
        # After the goal, if there is one, and the players.
        at = next(iter(headings[1 + bool(game.about.goal) :]), len(lines))
        lines[at:at] = [
            _line("heading", "Materials"),
            *(_line("bullet", f"{each}.") for each in materials.listed),
        ]
    about = {"title": game.about.title, "credit": game.about.credit, "paper": paper, "rules": lines}
    content = about | asdict(materials)
    data = for_template(content, game.about.title, [])
    pdf = typst.compile(
        _TEMPLATE,
        root=_TEMPLATE.parent,
        font_paths=fonts.typst_fonts(),
        sys_inputs={"report": json.dumps(data)},
    )
    assert isinstance(pdf, bytes)
    return Rendered(pdf, "application/pdf", ".pdf", fonts.glyph_warnings(content, "the PDF"))


def _line(kind: str, text: str) -> dict[str, Any]:
    depth = 0
    while kind == "bullet" and text.startswith(INDENT):
        text, depth = text.removeprefix(INDENT), depth + 1
    return {"kind": kind, "text": text, "depth": min(depth, 12)}
