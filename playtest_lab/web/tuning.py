"""Savings inside Streamlit. They replace private parts of it, which is why its version is capped."""

from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from streamlit import config, runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError

GATHER_SECONDS = 0.04
MAX_AT_ONCE = 100
"""Streamlit drops a connection that has 500 messages waiting."""

_take_messages = AppSession.flush_browser_queue
_read_theme = app_session._populate_theme_msg


class Courier:
    """Takes calls from any thread to the event loop, in order, and several at a time."""

    def __init__(self, loop: AbstractEventLoop, seconds: float = GATHER_SECONDS) -> None:
        self._loop, self._seconds = loop, seconds
        self._calls: deque[Callable[[], None]] = deque()
        self._coming = False

    def send(self, call: Callable[[], None], urgent: bool) -> None:
        self._calls.append(call)
        try:
            if urgent:
                self._loop.call_soon_threadsafe(self._deliver)
            elif not self._coming:
                self._coming = True
                self._loop.call_soon_threadsafe(self._loop.call_later, self._seconds, self._come)
        except RuntimeError:
            if not self._loop.is_closed():
                raise

    def _come(self) -> None:
        self._coming = False
        self._deliver()

    def _deliver(self) -> None:
        while self._calls:
            try:
                self._calls.popleft()()
            except Exception as error:
                self._loop.call_exception_handler({"message": "A page's event failed.", "exception": error})


def send_elements_together(loop: AbstractEventLoop) -> None:
    """Streamlit wakes the event loop for each element of a page, and the two threads then fight to run."""
    courier = Courier(loop)

    def on_event(session: AppSession, sender: Any, event: ScriptRunnerEvent, **details: Any) -> None:
        handle = partial(session._handle_scriptrunner_event_on_event_loop, sender, event, **details)
        courier.send(handle, urgent=not _can_wait(details.get("forward_msg")))

    AppSession._on_scriptrunner_event = on_event  # type: ignore[method-assign, assignment]
    AppSession.flush_browser_queue = write_ahead  # type: ignore[method-assign, assignment]


def _can_wait(message: ForwardMsg | None) -> bool:
    """A second click drops what is waiting here, and its page would not repeat a toast or a new address."""
    return not (
        message is None
        or message.HasField("page_info_changed")
        or message.delta.new_element.HasField("toast")
    )


def write_ahead(session: AppSession) -> list[ForwardMsg]:
    """Send most of a page's waiting messages, and give Streamlit the rest.

    It goes round the event loop for each message, and every round waits for the threads that draw pages.
    """
    messages, sent = _take_messages(session), 0
    if len(messages) > 1:
        server = runtime.get_instance()
        if tab := server._session_mgr.get_active_session_info(session.id):
            # Streamlit meets the same error with the next message, and deals with it.
            with suppress(SessionClientDisconnectedError):
                for message in messages[:-1][:MAX_AT_ONCE]:
                    server._send_message(tab, message)
                    sent += 1
    return messages[sent:]


def read_theme_once() -> None:
    """Streamlit goes through all its settings six times for each page."""
    app_session._populate_theme_msg = fill_in_theme
    config.on_config_parsed(_theme.cache_clear, force_connect=True)


def fill_in_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    # Even an empty merge would tell the browser that the section is set.
    if stored := _theme(section):
        msg.MergeFromString(stored)


@cache
def _theme(section: str) -> bytes:
    theme = CustomThemeConfig()
    _read_theme(theme, section)
    return bytes(theme.SerializeToString())
