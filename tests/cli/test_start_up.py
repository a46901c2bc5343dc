"""Faults of macOS and Windows, each under the condition that shows it."""

import asyncio
import errno
import os
import socket
import sys
import tempfile
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
import uvicorn

from playtest_engine.declared import cache
from playtest_engine.errors import LabError
from playtest_lab.classroom.database_copy import scratch_file
from playtest_lab.classroom.store import prepare_folder
from playtest_lab.cli import network, windows_loop
from tests.serving import Server


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_a_server_started_with_256_descriptors_holds_a_class_of_connections(tmp_path):
    server = Server(tmp_path / "data")
    server._command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *server._command]
    with server, ExitStack() as stack:
        # Thirty phones, each with six connections for files and two sockets, and some more.
        for _ in range(300):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
            stack.callback(connection.close)
            connection.connect()
        connection.request("GET", "/")
        assert connection.getresponse().status == 200


def test_a_port_in_use_is_refused_if_asked_for_and_otherwise_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LabError, match="choose another with --port"):
            network.choose_port("127.0.0.1", port)
        monkeypatch.setattr(network, "FIRST_PORT", port)
        assert network.choose_port("127.0.0.1", None) > port


def test_a_port_in_use_is_noticed_where_a_second_bind_succeeds(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as demo:
        port = demo.getsockname()[1]
        monkeypatch.setattr(socket.socket, "bind", lambda *_: None)
        with pytest.raises(LabError, match="is in use"):
            network.choose_port("0.0.0.0", port)
    assert network.choose_port("0.0.0.0", port) == port


class DroppingProactor:
    """Stands in for Windows under asyncio's real proactor loop. The first phone drops off as it connects."""

    accepts = 0

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        DroppingProactor.accepts += 1
        future = self.loop.create_future()
        if DroppingProactor.accepts == 1:
            future.set_exception(OSError(22, "The specified network name is no longer available"))
        return future

    def select(self, timeout):
        return []

    def close(self):
        pass


def test_windows_goes_on_listening_after_a_failed_accept(monkeypatch):
    monkeypatch.setattr(DroppingProactor, "accepts", 0)
    monkeypatch.setattr(asyncio, "IocpProactor", DroppingProactor, raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)
    monkeypatch.setattr(uvicorn.config, "LOOP_FACTORIES", dict(uvicorn.config.LOOP_FACTORIES))
    config = uvicorn.Config("app:app", log_config=None)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows_loop.use_on_windows()
        factory = config.get_loop_factory()

    async def still_listens(listener):
        await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener)
        while DroppingProactor.accepts < 2 and listener.fileno() != -1:
            await asyncio.sleep(0)
        return listener.fileno() != -1

    with socket.create_server(("127.0.0.1", 0)) as listener, asyncio.Runner(loop_factory=factory) as runner:
        assert isinstance(runner.get_loop(), BaseProactorEventLoop)
        assert runner.run(still_listens(listener))


@pytest.fixture
def denied_as_on_windows(tmp_path, monkeypatch):
    """A folder that `os.access` calls writable, where nothing can be made. `tempfile` keeps trying."""
    tries = []

    def denying(make):
        def call(path, *arguments, **named):
            if os.path.dirname(path) != str(tmp_path):  # noqa: PTH120 (`path` may be any kind of path)
                return make(path, *arguments, **named)
            tries.append(path)
            assert len(tries) < 10, "It keeps trying."
            raise PermissionError(errno.EACCES, "Access is denied")

        return call

    monkeypatch.setattr(os, "open", denying(os.open))
    monkeypatch.setattr(os, "mkdir", denying(os.mkdir))
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(tempfile, "TemporaryFile", tempfile.NamedTemporaryFile)
    return tmp_path


def test_an_unwritable_folder_is_refused_at_once(denied_as_on_windows):
    with pytest.raises(LabError, match=r"cannot be written to \(Access is denied\)"):
        prepare_folder(denied_as_on_windows)
    with pytest.raises(LabError, match="could not be written"), scratch_file(denied_as_on_windows / "backup"):
        pass


def test_an_unwritable_cache_is_passed_over_at_once(denied_as_on_windows, monkeypatch):
    monkeypatch.setenv("PLAYTEST_LAB_CACHE", str(denied_as_on_windows))
    root = cache._root.__wrapped__()
    assert root != denied_as_on_windows
    root.rmdir()


WINDOWS_ROUTES = b"""Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35\r
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281\r
"""
MAC_ROUTES = b"default   10.8.0.1   UGScg   utun4\ndefault   192.168.1.1   UGScIg   en0\n"
LINUX_ROUTES = b"default via 192.168.1.1 dev wlan0\n10.0.3.0/24 dev lxcbr0 scope link src 10.0.3.1\n"


@pytest.mark.parametrize(
    ("routes", "others"),
    [
        (WINDOWS_ROUTES, {"Ethernet 2": "192.168.56.1", "LAN-Verbindung* 10": "192.168.137.1"}),
        (MAC_ROUTES, {"utun4": "10.8.0.2", "vnic0": "10.211.55.2"}),
        (LINUX_ROUTES, {"lxcbr0": "10.0.3.1"}),
        (b"", {"docker0": "172.17.0.1", "vEthernet (WSL)": "172.20.0.1"}),
    ],
)
def test_the_wifi_address_comes_before_virtual_and_idle_adapters(monkeypatch, routes, others):
    adapters = {"lo": "127.0.0.1", **others, "Unplugged": "10.0.0.2", "WLAN": "192.168.1.20"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each, netmask="255.255.255.0")]
        for name, each in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "Unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "_routing_table", lambda: routes)
    first, *rest = network.lan_addresses()
    assert (first, set(rest)) == ("192.168.1.20", set(others.values()))
