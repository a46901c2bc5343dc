import asyncio
import inspect
import json
from functools import partial
from unittest.mock import Mock

import plotly.io as pio
import pytest
from streamlit import config
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NewSession_pb2 import NewSession
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from streamlit.web.server.starlette.starlette_server_config import WEBSOCKET_MAX_SEND_QUEUE_SIZE

from playtest_engine.exhibits import Chart, Series
from playtest_engine.plots import figure
from playtest_lab.web import tuning
from playtest_lab.web.exhibits import ReadyFigure


def test_elements_wait_for_the_end_of_their_page_and_keep_their_order():
    async def page():
        heard, ended = [], asyncio.Event()
        courier = tuning.Courier(asyncio.get_running_loop(), seconds=3600)
        for n in range(3):
            await asyncio.to_thread(courier.send, partial(heard.append, n), False)
        early = list(heard)
        await asyncio.to_thread(courier.send, ended.set, True)
        await asyncio.wait_for(ended.wait(), 60)
        return early, heard

    assert asyncio.run(page()) == ([], [0, 1, 2])


def test_a_slow_page_shows_what_it_has_even_after_a_call_fails():
    async def page():
        courier, shown = tuning.Courier(asyncio.get_running_loop(), seconds=0.001), asyncio.Queue()
        for n in range(2):
            courier.send(lambda: 1 / 0, False)
            courier.send(partial(shown.put_nowait, n), False)
            assert await asyncio.wait_for(shown.get(), 60) == n

    asyncio.run(page())


@pytest.mark.parametrize(
    ("waiting", "room", "ahead"), [(0, 500, 0), (1, 500, 0), (40, 500, 39), (900, 500, 100), (40, 7, 7)]
)
def test_messages_written_ahead_are_neither_lost_nor_repeated(monkeypatch, waiting, room, ahead):
    sent = []

    def send(_, message):
        if len(sent) == room:
            raise SessionClientDisconnectedError
        sent.append(message)

    server = Mock(_send_message=send)
    monkeypatch.setattr(tuning.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(tuning, "_take_messages", lambda _: list(range(waiting)))
    rest = tuning.write_ahead(Mock())
    assert (len(sent), sent + rest) == (ahead, list(range(waiting)))
    assert tuning.MAX_AT_ONCE < WEBSOCKET_MAX_SEND_QUEUE_SIZE / 2


def test_streamlits_own_events_go_by_the_courier_and_news_does_not_wait(monkeypatch):
    for name in ("_on_scriptrunner_event", "flush_browser_queue"):
        monkeypatch.setattr(AppSession, name, getattr(AppSession, name))
    words, toast, address = ForwardMsg(), ForwardMsg(), ForwardMsg()
    words.delta.new_element.markdown.body = toast.delta.new_element.toast.body = "Saved"
    address.page_info_changed.query_string = ""

    async def page():
        monkeypatch.setattr(tuning, "Courier", partial(tuning.Courier, seconds=3600))
        tuning.send_elements_together(asyncio.get_running_loop())
        session, heard, counts = Mock(_event_loop=asyncio.get_running_loop()), [], []
        session._enqueue_forward_msg = heard.append
        session._handle_scriptrunner_event_on_event_loop = partial(
            AppSession._handle_scriptrunner_event_on_event_loop, session
        )
        for message in (words, toast, words, address):
            AppSession._on_scriptrunner_event(
                session,
                session._scriptrunner,
                event=ScriptRunnerEvent.ENQUEUE_FORWARD_MSG,
                forward_msg=message,
            )
            await asyncio.sleep(0)
            counts.append(len(heard))
        return counts

    assert asyncio.run(page()) == [0, 2, 2, 4]


@pytest.mark.parametrize(
    ("caller", "replaced"),
    [
        (AppSession._create_scriptrunner, "self._on_scriptrunner_event"),
        (AppSession._create_new_session_message, "_populate_theme_msg("),
        (Runtime._loop_coroutine, ".flush_browser_queue()"),
        (Runtime._loop_coroutine, "self._send_message(active_session_info, msg)"),
        (Runtime._loop_coroutine, "self._session_mgr."),
    ],
)
def test_streamlit_still_calls_what_is_replaced(caller, replaced):
    assert replaced in inspect.getsource(caller)


@pytest.mark.parametrize(("section", "is_set"), [("theme.dark", True), ("theme.dark.sidebar", False)])
def test_the_theme_is_what_streamlit_would_send(section, is_set, monkeypatch):
    monkeypatch.setattr(
        config.get_config_options()["theme.dark.primaryColor"], "_get_val_func", lambda: "red"
    )
    tuning._theme.cache_clear()
    ours, theirs = NewSession(), NewSession()
    tuning.fill_in_theme(ours.custom_theme, section)
    tuning._read_theme(theirs.custom_theme, section)
    tuning._theme.cache_clear()
    assert ours == theirs
    assert ours.HasField("custom_theme") == is_set


@pytest.mark.parametrize("kind", ["histogram", "bars", "line", "heatmap"])
@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("shares", [False, True])
def test_a_chart_reaches_the_browser_as_plotly_would_have_passed_it(kind, count, shares):
    values = [0.5, *[None] * (count - 1)]
    series = [Series(name=name, values=values, low=values, high=values) for name in ("<b>v1", "v2")]
    x = [f"Seat {n}" if shares and kind != "histogram" else float(n) for n in range(count)]
    chart = Chart(
        id="c",
        kind=kind,
        title="",
        x=x,
        series=series,
        reference=0.25,
        reference_label="Fair",
        percent=shares,
    )
    checked = figure(chart, titled=False).update_layout(template="streamlit")
    sent = pio.to_json(ReadyFigure(chart).to_dict(), validate=False)
    assert json.loads(sent) == json.loads(checked.to_json())
