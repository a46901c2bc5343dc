"""A game as a PDF to print and play: rules, cards, tokens and boards. Its words reach Typst as JSON."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from playtest_engine.language.faces import ink_on
from playtest_engine.language.icons import ICONS
from playtest_engine.language.materials import Materials
from playtest_engine.language.printout import INDENT
from playtest_engine.printed_rules import read_rulebook
from playtest_engine.wording import counted
from playtest_lab.reports import fonts
from playtest_lab.reports.formats.pdf import for_template
from playtest_lab.reports.model import Paper, Rendered

_TEMPLATE = Path(__file__).with_suffix(".typ")


def render(
    title: str, subtitle: str, rules: str, materials: Materials, photos: Mapping[str, bytes], paper: Paper
) -> Rendered:
    """`photos` are JPEGs by name. A card whose photo is not among them is printed without it."""
    content = {"title": title, "subtitle": subtitle, "paper": paper, "rules": _lines(rules)} | asdict(
        materials
    )
    spaces = [*(each for track in materials.tracks for each in track.spaces), *sum(materials.grid, ())]
    faces = [each.face for each in (*materials.cards, *spaces) if each]
    data = for_template(content, title, []) | {
        "icons": ICONS,
        "inks": {face.color: ink_on(face.color) for face in faces},
        "photos": list(photos),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)  # Typst may read only this.
        for template in (_TEMPLATE, _TEMPLATE.with_name("blocks.typ")):
            (folder / template.name).write_bytes(template.read_bytes())
        for number, jpeg in enumerate(photos.values()):
            (folder / f"{number}.jpg").write_bytes(jpeg)
        inputs = {"report": json.dumps(data)}
        pdf = typst.compile(
            folder / _TEMPLATE.name, root=folder, font_paths=fonts.typst_fonts(), sys_inputs=inputs
        )
    assert isinstance(pdf, bytes)
    missing = {face.photo for face in faces} - {"", *photos}
    warnings = [
        f"Left out {counted(len(missing), 'photo')}. Print the game from the app where you added them."
    ]
    warnings = [*warnings * bool(missing), *fonts.glyph_warnings(content, "the PDF")]
    return Rendered(pdf, "application/pdf", ".pdf", tuple(warnings))


def _lines(rules: str) -> list[dict[str, Any]]:
    lines, step = [], 0
    for line in read_rulebook(rules):
        text, depth = line.text, 0
        step = step + 1 if line.kind == "step" else 0 if line.kind == "heading" else step
        while line.kind == "bullet" and text.startswith(INDENT):
            text, depth = text.removeprefix(INDENT), depth + 1
        lines.append({"kind": line.kind, "text": text, "depth": min(depth, 12), "step": step})
    return lines
