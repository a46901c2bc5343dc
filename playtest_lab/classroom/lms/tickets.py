"""Short-lived values in memory, each found by a secret that is handed to one browser."""

import secrets
import threading
from typing import Generic, TypeVar

from cachetools import TTLCache

MAX_TICKETS = 10_000
Value = TypeVar("Value")


class Tickets(Generic[Value]):
    def __init__(self, seconds: float) -> None:
        self._values: TTLCache[str, Value] = TTLCache(MAX_TICKETS, seconds)
        self._lock = threading.Lock()

    def issue(self, value: Value, secret: str = "") -> str:
        secret = secret or secrets.token_urlsafe(24)
        with self._lock:
            self._values[secret] = value
        return secret

    def look(self, secret: str) -> Value | None:
        with self._lock:
            return self._values.get(secret)

    def take(self, secret: str) -> Value | None:
        with self._lock:
            return self._values.pop(secret, None)
