"""What this server process is: its store and its address. None of it needs a running page."""

import os
import threading

from streamlit import config

from playtest_engine.errors import LabError
from playtest_lab.classroom.limits import GUESTS_VARIABLE
from playtest_lab.classroom.store import Store, data_folder, database_url

LOOPBACK = ("localhost", "127.0.0.1", "::1")
COOKIE = "playtest_lab"
LINK_PATH = "lab/try"
"""Where playtest links are. Links that were handed out hold it, so it never changes."""
ADDRESS_VARIABLE = "PLAYTEST_LAB_URL"
DEMO_VARIABLE = "PLAYTEST_LAB_DEMO"
ALREADY_SERVING = "Playtest Lab is already running on this data folder; use that one, or give another --data."

# Not in st.cache_resource, which any browser can clear.
_store: Store | None = None
_opening = threading.Lock()


def store() -> Store:
    global _store
    with _opening:
        if _store is None:
            _store = Store.open(data_folder(), database_url())
        return _store


def base_path() -> str:
    """The path prefix: empty, or like `/playtest`."""
    prefix = str(config.get_option("server.baseUrlPath") or "").strip("/")
    return f"/{prefix}" if prefix else ""


def is_demo() -> bool:
    return bool(os.environ.get(DEMO_VARIABLE))


def cookie_name() -> str:
    # Browsers share cookies between ports, so trying the demo must not replace a real sign-in.
    return f"{COOKIE}_demo" if is_demo() else COOKIE


def announced_address() -> str:
    """Where other devices find the app, prefix included, if whoever started it said so."""
    return os.environ.get(ADDRESS_VARIABLE, "").rstrip("/")


def choose_guest_limits() -> None:
    """Guests are limited wherever another computer can connect, unless the environment says otherwise."""
    is_open = announced_address() or config.get_option("server.address") not in LOOPBACK
    chosen = os.environ.get(GUESTS_VARIABLE) or ("limited" if is_open else "unlimited")
    if chosen not in ("limited", "unlimited"):
        raise LabError(f"{GUESTS_VARIABLE} must be limited or unlimited.")
    os.environ[GUESTS_VARIABLE] = chosen
