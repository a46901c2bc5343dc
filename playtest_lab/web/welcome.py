"""What the terminal shows once the server is up."""

import io
import os
import sys
import threading
import webbrowser

import segno
from rich.console import Console
from streamlit import config

from playtest_lab.classroom import membership
from playtest_lab.classroom.store import Store
from playtest_lab.web import site

OPEN_VARIABLE = "PLAYTEST_LAB_OPEN_BROWSER"


def announce(store: Store) -> None:
    scheme = "https" if config.get_option("server.sslCertFile") else "http"
    here = f"{scheme}://localhost:{config.get_option('server.port')}{site.base_path()}"
    console = Console(markup=False, highlight=False, soft_wrap=True, emoji=False)
    console.print(f"\nPlaytest Lab is running at {here}", style="bold")
    if site.is_demo():
        console.print("This is the sample class. Real work is untouched, and nothing done here is kept.")
    elif store.engine.dialect.name == "sqlite":
        console.print(f"Work is kept in {store.folder}")
    else:
        console.print("Work is kept in PostgreSQL.")
    if address := site.announced_address():
        console.print(f"\nOther devices open {address}", style="bold")
        console.print(_qr_code(address), style="bright_white on black")
    if not site.is_demo() and (key := membership.new_instructor_key(store)):
        console.print(f"\nInstructor key: {key}", style="bold")
        private = address if address.startswith("https:") else here
        console.print(f"To teach a class, enter it once at {private}/instructor")
    console.print("\nPress Ctrl+C to stop.\n")
    if os.environ.pop(OPEN_VARIABLE, "") and _has_screen():
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def _has_screen() -> bool:
    # With no desktop, a text browser would take over the terminal.
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
