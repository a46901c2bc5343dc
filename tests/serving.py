"""Runs `playtest-lab serve` as its own process, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path

import psutil

from playtest_lab.classroom.store import Store
from tests.conftest import fill_room, token_for


def free_port():
    with socket.socket() as trial:
        trial.bind(("127.0.0.1", 0))
        return trial.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, prefix="", env=None, command=None):
        self.folder, self.port, self.prefix = folder, free_port(), prefix
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self._log = folder.with_name(f"{folder.name}.log")
        self._command = command or [sys.executable, "-m", "playtest_lab", "serve", "--data", str(folder)]
        self._command = [*self._command, "--server.port" if command else "--port", str(self.port), *arguments]
        ours = ("PLAYTEST_LAB_DATABASE", "PLAYTEST_LAB_URL", "PLAYTEST_LAB_DEMO")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        self._env = inherited | {"PLAYTEST_LAB_DATA": str(folder), **(env or {})}
        path = [str(Path(__file__).parent / "watchman"), self._env.get("PYTHONPATH")]
        self._env["PYTHONPATH"] = os.pathsep.join(filter(None, path))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        if "store" in vars(self):
            self.store.close()
        print(self.log)
        assert "WATCHING" in self.log and "ANOTHER HOST" not in self.log

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def instructor_key(self):
        return re.findall(r"Instructor key: (\S+)", self.log)[-1]

    @cached_property
    def store(self):
        """The server's database, for setting a scene or checking what was saved."""
        return Store.open(self.folder)

    @cached_property
    def room(self):
        return fill_room(self.store)

    def sign_in(self, page, actor):
        cookie = {"name": "playtest_lab", "value": token_for(self.store, actor), "httpOnly": True}
        page.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": self.prefix or "/"}])
        return page

    def start(self):
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=self._env, cwd=self.folder.parent
            )
        deadline = time.monotonic() + 300
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.log}")
            time.sleep(0.2)

    def stop(self):
        self._end(self.process.terminate)

    def kill(self):
        """As `kill -9`. Follow it with `start()` or `restart()`."""
        self._end(self.process.kill)

    def restart(self):
        self.stop()
        self.start()

    def _end(self, how):
        if self.process.poll() is not None:
            return
        workers = psutil.Process(self.process.pid).children(recursive=True)
        how()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.process.kill()
        self.process.wait()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    def _answers(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request("GET", f"{self.prefix}/_stcore/health")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()
