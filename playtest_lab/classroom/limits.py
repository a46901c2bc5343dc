"""Stated limits on people and classes, and the rate limit on wrong codes."""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playtest_engine.errors import LabError

NAME_LENGTH = 80
IDENTIFIER_LENGTH = 254
SHORTEST_PASSPHRASE = 10
MAX_PASSPHRASE_LENGTH = 200
CLASS_SIZE = 2_000
GROUP_SIZE = 12

GUESTS_VARIABLE = "PLAYTEST_LAB_GUESTS"
GUEST_BYTES = 20_000_000
ALL_GUESTS_BYTES = 500_000_000
GUEST_GAMES = 200_000
GUEST_RUN_SECONDS = 120
ALL_GUESTS_RUNS = 20
ALL_GUESTS_TABLES_AN_HOUR = 300
JOIN_FOR_MORE = "Join a class to go on; your work can come with you."

GUESS_WINDOW_SECONDS = 60.0
GUESSES_PER_BROWSER = 8
GUESSES_PER_ADDRESS = 60
SLOWED_GAP_SECONDS = 1.0
MAX_WAIT_SECONDS = 30.0


def guests_are_limited() -> bool:
    return os.environ.get(GUESTS_VARIABLE) == "limited"


class WrongGuess(LabError):
    """A code, key or passphrase that matches nothing. It counts against whoever typed it."""


class Guesses:
    """Stops a browser that keeps guessing. An address is only slowed, since a class may share it."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._lock = threading.Lock()
        self._wrong: dict[str, deque[float]] = {}
        self._next_turn: dict[str, float] = {}

    @contextmanager
    def attempt(self, browser: str, address: str) -> Iterator[None]:
        keys = (f"browser {browser}", f"address {address}")
        self._sleep(self._wait_for_turn(*keys))
        try:
            yield
        except WrongGuess:
            with self._lock:
                for key in keys:
                    self._wrong.setdefault(key, deque()).append(self._clock())
            raise

    def _wait_for_turn(self, browser: str, address: str) -> float:
        with self._lock:
            moment = self._clock()
            self._forget_before(moment - GUESS_WINDOW_SECONDS)
            if len(self._wrong.get(browser, ())) >= GUESSES_PER_BROWSER:
                seconds = math.ceil(self._wrong[browser][0] + GUESS_WINDOW_SECONDS - moment)
                raise LabError(f"That was too many wrong tries; wait {seconds} seconds and try again.")
            if len(self._wrong.get(address, ())) < GUESSES_PER_ADDRESS:
                return 0.0
            turn = max(moment, self._next_turn.get(address, moment))
            if turn - moment > MAX_WAIT_SECONDS:
                raise LabError("Many wrong codes are coming from this network; try again in a moment.")
            self._next_turn[address] = turn + SLOWED_GAP_SECONDS
            return turn - moment

    def _forget_before(self, oldest: float) -> None:
        for key, moments in list(self._wrong.items()):
            while moments and moments[0] <= oldest:
                moments.popleft()
            if not moments:
                del self._wrong[key]
                self._next_turn.pop(key, None)
