"""A report's preview and downloads."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.errors import LabError
from playtest_lab.reports import FORMATS, Report, file_name
from playtest_lab.reports.render_jobs import Source, StoredReport, draw, draw_preview, font_warnings
from playtest_lab.web.context import actor, download_link, refusals, store
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.text import plain

_DOWNLOAD = ":material/download:"
_USES = {
    "pdf": "To hand in or print.",
    "docx": "To go on editing in Word, Pages or Google Docs.",
    "html": "One file that opens in any browser, with no network.",
    "ipynb": "A Jupyter notebook that reruns every experiment.",
}
_PREVIEW = Path(__file__).with_name("preview.js").read_text(encoding="utf-8")


def download_buttons(load: Callable[[], Report], key: str, name: str = "lab report") -> DeltaGenerator:
    """A row with a button for each format. `load` is called on a click, outside the page's run."""
    me, row = actor(), st.container(horizontal=True, gap="xsmall")
    for format, label in FORMATS.items():
        row.download_button(
            label,
            partial(lambda format: draw(store(), me, load(), format)[1].data, format),
            file_name(name, suffix=f".{format}"),
            "application/octet-stream",
            key=f"{key}-{format}",
            help=_USES[format],
            type="primary" if format == "pdf" else "secondary",
            on_click="ignore",
            icon=_DOWNLOAD,
        )
    return row


def download_links(route: str) -> DeltaGenerator:
    """As `download_buttons`, for a stored report."""
    with (row := st.container(horizontal=True, gap="xsmall")):
        for format, label in FORMATS.items():
            kind = "primary" if format == "pdf" else "secondary"
            download_link(label, f"{route}/report.{format}", help=_USES[format], type=kind)
    return row


def show_font_warnings(frozen: StoredReport) -> None:
    """For a report that never changes. If the workers are busy, the page's next run asks again."""
    key = f"font-warnings-{frozen.id}"
    if key not in st.session_state:
        release_render_slot()
        with suppress(LabError):
            st.session_state[key] = font_warnings(store(), actor(), frozen)
    _warn(st.container(), st.session_state.get(key, ()))


def show_report(source: Source, warnings: DeltaGenerator | None = None, key: str = "report-preview") -> None:
    """`warnings` is the place to name text that the PDF's fonts lack."""
    with refusals():
        release_render_slot()
        with st.spinner("Drawing the charts…"):
            preview = draw_preview(store(), actor(), source)
        if warnings is not None:
            _warn(warnings, preview.font_warnings)
        st.components.v2.component("report_preview", js=_PREVIEW)(data=preview.page, key=key)


def _warn(place: DeltaGenerator, warnings: tuple[str, ...]) -> None:
    if warnings:
        advice = "The Word and web page downloads keep this text, and use the reader's own fonts."
        place.warning("\n\n".join([*map(plain, warnings), advice]), icon=":material/font_download_off:")
