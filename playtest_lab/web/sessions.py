"""Changes of cookie: signing out, and a fresh cookie after signing in. Only HTTP can set one."""

import json
from dataclasses import dataclass
from typing import NoReturn
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import streamlit as st
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from playtest_engine.errors import LabError
from playtest_lab.classroom.people import Browser, identity
from playtest_lab.web import site, streamlit_internals
from playtest_lab.web.middleware import cookie_header, end_sockets

PERSISTENT_PREFIX = "_persistent_"
"""Session state whose key starts with this survives when another person signs in on the tab."""

_LEAVE = """<script>
(async () => {{
  await fetch({route}, {{ method: "POST" }}).catch(() => {{}});
  if ({forget}) {{ localStorage.clear(); sessionStorage.clear(); }}
  window.playtestLabTabs?.postMessage("changed");
  location.replace({then});
}})();
</script>"""


@dataclass
class _Tab:
    token: str
    person_id: str


# By Streamlit's session id. Each tab's own state holds the only strong reference.
_tabs: WeakValueDictionary[str, _Tab] = WeakValueDictionary()


def track_tab(token: str, person_id: str) -> None:
    """Note whose tab this is. Streamlit keeps a tab's state over a reconnection, so drop another's."""
    tab = _Tab(token, person_id)
    if st.session_state.setdefault(f"{PERSISTENT_PREFIX}tab", tab) != tab:
        for key in [key for key in st.session_state if not str(key).startswith(PERSISTENT_PREFIX)]:
            del st.session_state[key]
        st.session_state[f"{PERSISTENT_PREFIX}tab"] = tab
    if session_id := streamlit_internals.current_session_id():
        _tabs[session_id] = st.session_state[f"{PERSISTENT_PREFIX}tab"]


def people_online() -> set[str]:
    """Who has a page open now, even if they have touched nothing for a while."""
    connected = streamlit_internals.is_connected
    return {tab.person_id for session_id, tab in _tabs.copy().items() if connected(session_id)}


def sign_out(token: str) -> NoReturn:
    identity.sign_out(site.store(), token)
    _leave("sign-out", f"{site.base_path()}/", forget=True)


def enter(page: str, **params: str) -> NoReturn:
    """Open `page` with a fresh cookie, so that a copy made before signing in is worth nothing."""
    address = f"{site.base_path()}/{'' if page == 'home' else page}{'?' if params else ''}{urlencode(params)}"
    _leave("renew", address, forget=False)


def _leave(route: str, then: str, *, forget: bool) -> NoReturn:
    values = {"route": f"{site.base_path()}/lab/{route}", "then": then, "forget": forget}
    script = _LEAVE.format_map({name: json.dumps(value) for name, value in values.items()})
    st.html(script, unsafe_allow_javascript=True)
    st.stop()


def routes(prefix: str) -> list[BaseRoute]:
    return [
        Route(f"{prefix}/lab/sign-out", _sign_out, methods=["POST"]),
        Route(f"{prefix}/lab/renew", _renew, methods=["POST"]),
    ]


async def _sign_out(request: Request) -> Response:
    return await _replace_cookie(request, stay_signed_in=False)


async def _renew(request: Request) -> Response:
    return await _replace_cookie(request, stay_signed_in=True)


async def _replace_cookie(request: Request, *, stay_signed_in: bool) -> Response:
    old, new = request.cookies.get(site.cookie_name()), Browser().token
    if not old:
        return PlainTextResponse("This browser is not signed in.", 401)
    try:
        if stay_signed_in:
            await to_thread.run_sync(identity.replace_token, site.store(), old, new)
        else:
            await to_thread.run_sync(identity.sign_out, site.store(), old)
    except LabError as error:
        return PlainTextResponse(str(error), 409)
    end_sockets(old)
    for session_id, tab in _tabs.copy().items():
        if tab.token == old:
            streamlit_internals.close_session(session_id)
    return Response(status_code=204, headers={"Set-Cookie": cookie_header(request, new)})
