"""What a page or a route needs first: the store, who is asking, and a way to show a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st
from starlette.requests import HTTPConnection

from playtest_engine.errors import LabError
from playtest_lab.classroom import people, playtest_links
from playtest_lab.classroom.access import Actor
from playtest_lab.web.navigation import link
from playtest_lab.web.site import LOOPBACK, announced_address, base_path, cookie_name, store
from playtest_lab.web.text import plain

__all__ = [
    "actor",
    "actor_of",
    "base_path",
    "browser",
    "chosen_class",
    "download_link",
    "public_url",
    "qr_code",
    "refusals",
    "remembering_actor",
    "show_qr",
    "store",
]

# The actor of the page being drawn, by the store's count of writes when they were looked up.
_known: ContextVar[dict[int, Actor] | None] = ContextVar("known", default=None)


def browser() -> people.Browser:
    token = st.context.cookies.get(cookie_name())
    if not token:
        raise LabError("Playtest Lab keeps your place with one cookie; allow cookies here and reload.")
    address = st.context.ip_address or ""
    return people.Browser(token, address, is_plain_http(st.context.url or "http://localhost", address))


def is_plain_http(url: str, address: str) -> bool:
    """Whether a browser at `address`, which is empty for loopback, reaches `url` over an open network.

    It goes by the browser's own address bar, because a proxy on this computer makes everyone look local.
    """
    page = urlsplit(url)
    same_computer = page.hostname == address if address else page.hostname in LOOPBACK
    return page.scheme != "https" and not same_computer


def actor() -> Actor:
    """Who is using this page. It is looked up again after any write, so a change of group holds at once."""
    known, writes = _known.get(), store().writes
    if known is None:
        return people.arrive(store(), browser().token)
    if writes not in known:
        known[writes] = people.arrive(store(), browser().token)
    return known[writes]


@contextmanager
def remembering_actor() -> Iterator[None]:
    """For one run of a page, and no longer: another process may reset or erase the person."""
    began = _known.set({})
    try:
        yield
    finally:
        _known.reset(began)


def actor_of(connection: HTTPConnection) -> Actor | None:
    """Who sent this request or opened this socket. It blocks, so call it off the event loop."""
    token = connection.cookies.get(cookie_name())
    if token and (secret := connection.path_params.get("link_secret")):
        return playtest_links.visitor_on(store(), secret, token)
    return people.recognise(store(), token) if token else None


@contextmanager
def refusals() -> Iterator[None]:
    """Show a LabError as a message, and let the rest of the page run."""
    try:
        yield
    except LabError as error:
        st.error(plain(error), icon=":material/error:")


def chosen_class() -> people.ClassInfo:
    """The class that a member of staff is working on. With none to choose, it ends the page."""
    me = actor()
    classes = {each.id: each for each in people.list_classes(store(), me)}
    if not classes:
        if me.role == "assistant":
            st.info("You are on no class's staff. Ask an instructor to add you.")
        elif me.is_staff:
            st.info("You have no class yet.")
            link("classes", "Create a class")
        else:
            st.info("This page is for instructors and assistants.")
            link("instructor", "Instructor sign-in")
        st.stop()
    ids = list(classes)
    wanted = st.query_params.get("class") or st.session_state.get("chosen_class")
    chosen = wanted if wanted in classes else ids[0]
    if len(ids) > 1:
        chosen = st.selectbox("Class", ids, ids.index(chosen), lambda each: classes[each].name, width=360)
        # In the address too, so that a refresh stays with the same class.
        if st.query_params.get("class") != chosen:
            st.query_params["class"] = chosen
            if chosen != wanted and wanted in classes:
                st.rerun()
    st.session_state["chosen_class"] = chosen
    return classes[chosen]


def public_url(page: str, **params: object) -> str:
    """A page's whole address, as another device should open it."""
    here = urlsplit(st.context.url or "http://localhost")
    root = announced_address() or f"{here.scheme}://{here.netloc}{base_path()}"
    query = urlencode({name: value for name, value in params.items() if value is not None})
    return f"{root}/{'' if page == 'home' else page}{'?' if query else ''}{query}"


def download_link(label: str, route: str, **style: Any) -> None:
    """A button for a file under /lab/. It works even while the page is reconnecting."""
    st.link_button(label, f"{base_path()}/lab/{route}", icon=":material/download:", **style)


def show_qr(url: str, width: int = 220, with_address: bool = True) -> None:
    st.image(qr_code(url), width=width)
    if with_address:
        st.code(url, language=None, wrap_lines=True)
    if urlsplit(url).hostname in LOOPBACK:
        st.caption("Only this computer can open that address. For phones, start the lab with `--lan`.")


@lru_cache(maxsize=64)
def qr_code(url: str) -> str:
    # Black on white in both themes: not every camera reads an inverted code.
    return segno.make(url, micro=False).png_data_uri(scale=12, border=3)
