"""Reports as the server draws them: in a worker, since a long one takes a minute and a gigabyte."""

import io

from PIL import Image

from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor
from playtest_lab.reports.formats import render
from playtest_lab.reports.model import Block, Photo, Rendered, Report

PREVIEW_PATIENCE = 60.0
_PREVIEW_PHOTO_SIDE = 640


def draw(actor: Actor, report: Report, format: str) -> Rendered:
    return background.documents.run(actor.group_id, render, report, format)


def draw_preview(actor: Actor, report: Report) -> str:
    return background.documents.run(actor.group_id, _preview, report, patience=PREVIEW_PATIENCE)


def _preview(report: Report) -> str:
    """With small photos: it is sent again after every edit, often to a phone."""
    sections = [
        each.model_copy(update={"blocks": list(map(_small, each.blocks))}) for each in report.sections
    ]
    return render(report.model_copy(update={"sections": sections}), "html").data.decode()


def _small(block: Block) -> Block:
    if not isinstance(block, Photo):
        return block
    out = io.BytesIO()
    with Image.open(io.BytesIO(block.jpeg)) as image:
        image.thumbnail((_PREVIEW_PHOTO_SIDE, _PREVIEW_PHOTO_SIDE), reducing_gap=1)
        image.save(out, "JPEG", quality=65)
    return block.model_copy(update={"jpeg": out.getvalue()})
