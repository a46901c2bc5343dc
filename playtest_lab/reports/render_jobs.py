"""Reports as the server draws them: in a worker, since a long one takes a minute and a gigabyte."""

import io
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from PIL import Image

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.background import documents
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.store import Store
from playtest_lab.reports.formats import pdf, render
from playtest_lab.reports.model import Block, Photo, Rendered, Report

PREVIEW_PATIENCE = 60.0
WARNINGS_PATIENCE = 2.0
_PREVIEW_PHOTO_SIDE = 640
_PREVIEW_PIXELS = 10 * _PREVIEW_PHOTO_SIDE**2
"""Shared by all of a preview's photos. It is sent again after every edit, often to a phone."""


@dataclass(frozen=True)
class StoredReport:
    """A report that the worker loads, because building or parsing a long one takes seconds too."""

    load: Callable[[Store, Actor, str], Report]
    id: str


Source: TypeAlias = Report | StoredReport


@dataclass(frozen=True)
class Preview:
    page: str
    font_warnings: tuple[str, ...]


def draw(store: Store, actor: Actor, source: Source, format: str, kind: str = "") -> tuple[str, Rendered]:
    """The file's name and content. A `kind` of copy is named along with its group."""
    return documents.read(actor.worker_share, store, _file, actor, source, format, kind)


def draw_preview(store: Store, actor: Actor, source: Source) -> Preview:
    return documents.read(actor.worker_share, store, _preview, actor, source, patience=PREVIEW_PATIENCE)


def font_warnings(store: Store, actor: Actor, source: Source) -> tuple[str, ...]:
    return documents.read(actor.worker_share, store, _warnings, actor, source, patience=WARNINGS_PATIENCE)


def _loaded(store: Store, actor: Actor, source: Source) -> Report:
    return source if isinstance(source, Report) else source.load(store, actor, source.id)


def _file(store: Store, actor: Actor, source: Source, format: str, kind: str) -> tuple[str, Rendered]:
    report = _loaded(store, actor, source)
    rendered = render(report, format)
    name = [report.title, report.subtitle, kind] if kind else [report.title, "lab report"]
    return file_name(*name, suffix=rendered.suffix), rendered


def _warnings(store: Store, actor: Actor, source: Source) -> tuple[str, ...]:
    return pdf.glyph_warnings(_loaded(store, actor, source))


def _preview(store: Store, actor: Actor, source: Source) -> Preview:
    report = _loaded(store, actor, source)
    photos = sum(isinstance(block, Photo) for block in report.blocks())
    side = min(_PREVIEW_PHOTO_SIDE, math.isqrt(_PREVIEW_PIXELS // max(1, photos)))
    sections = [
        each.model_copy(update={"blocks": [_smaller(block, side) for block in each.blocks]})
        for each in report.sections
    ]
    page = render(report.model_copy(update={"sections": sections}), "html").data.decode()
    return Preview(page, pdf.glyph_warnings(report))


def _smaller(block: Block, side: int) -> Block:
    if not isinstance(block, Photo):
        return block
    out = io.BytesIO()
    with Image.open(io.BytesIO(block.jpeg)) as image:
        image.thumbnail((side, side), reducing_gap=1)
        image.save(out, "JPEG", quality=65)
    return block.model_copy(update={"jpeg": out.getvalue()})
