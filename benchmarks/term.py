"""How fast the dashboard and a journal open at the end of a big term: `python benchmarks/term.py`.

It fills a temporary database with one class, starts a server on it, and times Chromium from a click in the
menu until the page's content shows. Rows are written in bulk, and the recorded games have no moves.
"""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright
from sqlalchemy import insert

from playtest_engine.catalog import find_game
from playtest_lab.classroom import membership, people, teaching
from playtest_lab.classroom.journal.fields import checked
from playtest_lab.classroom.schema.base import Base, new_id, now
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.store import Store
from playtest_lab.cli.network import choose_port

STUDENTS, GROUP_SIZE = 1200, 3
VERSIONS = 8
"""In each of a group's five journals. A version has all of ENTRIES, a table and an experiment."""
TEXT = "In the fourth round nobody had a reason to keep a high card, so we all played without thinking. " * 2
ENTRIES: list[tuple[str, dict[str, Any]]] = [
    ("patch", {"title": "A smaller hand", "prediction": TEXT, "verdict": "keep", "reason": TEXT}),
    ("playtest", {"finished": True, "length": 9}),
    ("note", {"text": TEXT}),
    *[("bug", {"happened": TEXT, "expected": TEXT})] * 2,
    *[("survey", {"ratings": {"fun": fun, "pace": 3}, "best": TEXT}) for fun in (2, 3, 5)],
]
RUNS, MAX_SECONDS = 7, 1.0
Rows = dict[str, list[dict[str, Any]]]


def fill_term(store: Store) -> tuple[people.Browser, people.Browser, int]:
    """Gives the instructor's browser, a student's, and the number of entries."""
    staff, student = people.Browser(), people.Browser()
    teacher = membership.use_instructor_key(
        store, staff, membership.new_instructor_key(store) or "", "Staff", new_id()
    )
    course = people.create_class(store, teacher, "A big class")
    teacher = people.actor_by_id(store, teacher.person_id)
    roster = [Student(f"Student {n}", f"S{n}", group=f"Group {n // GROUP_SIZE}") for n in range(STUDENTS)]
    membership.import_roster(store, teacher, course.id, roster)
    membership.note_joining_screen(store, teacher, course.id)
    membership.join_class(store, student, course.code, identifier="S0")
    rows: Rows = defaultdict(list)
    groups = membership.class_groups(store, teacher, course.id)
    for file in reversed(list(teaching.shipped_labs().values())[:5]):
        teaching.assign(store, teacher, course.id, file.id)
        settings = file.lab.settings() if file.lab.game_id else {}
        rulebook = find_game(file.lab.game_id).rulebook(settings) if file.lab.game_id else TEXT
        for group in groups:
            _add_journal(
                rows, course.id, group, file.lab.game_id, {"settings": settings, "rulebook": rulebook}
            )
    with store.writing() as db:
        for table in Base.metadata.sorted_tables:
            if rows[table.name]:
                db.execute(insert(table), rows[table.name])
    return staff, student, len(rows["entries"])


_FIELDS = [(kind, checked(kind, fields)) for kind, fields in ENTRIES]


def _add_journal(
    rows: Rows, class_id: str, group: membership.GroupInfo, game_id: str | None, rules: dict[str, Any]
) -> None:
    ours, parent = {"journal_id": new_id(), "author_id": group.members[0].id}, None
    about = {"group_id": group.id, "game_id": game_id}
    rows["journals"].append(
        {
            "id": ours["journal_id"],
            "title": game_id or "Paper",
            "current_number": VERSIONS,
            "group_id": group.id,
        }
    )
    for n in range(VERSIONS):
        version, table = new_id(), new_id()
        rows["versions"].append(
            {"id": version, "parent_id": parent, "number": n + 1, "game_id": game_id, **rules, **ours}
        )
        for at, (kind, fields) in enumerate(_FIELDS):
            number = n * len(ENTRIES) + at + 1
            entry = {"version_id": version, "kind": kind, "number": number, "fields": fields}
            rows["entries"].append({**entry, **ours, "created_at": now() - timedelta(hours=100 - number)})
        parent = version
        if game_id:
            ended = {
                "status": "over",
                "outcome": {"finished": True, "winners": [0], "length": 9},
                "ended_at": now(),
            }
            deal = {
                "rules_version": "1",
                "settings": rules["settings"],
                "seed": n,
                "host_id": ours["author_id"],
            }
            rows["tables"].append(
                {"id": table, "version_id": version, "class_id": class_id, **about, **deal, **ended}
            )
            rows["table_seats"] += [
                {"table_id": table, "seat": seat, "kind": "person", "person_id": member.id, "bot": "random"}
                for seat, member in enumerate(group.members)
            ]
            request = {
                "kind": "compare",
                "game": game_id,
                "variants": [{"label": "v", "settings": rules["settings"]}],
            }
            exhibit = {"title": "A comparison", "headline": TEXT, "notes": [TEXT] * 40}
            result = {"status": "done", "summary": {}, "exhibit": exhibit, "fingerprint": new_id()}
            rows["experiments"].append({"request": request, "version_ids": [version], **result, **ours})


def wait_for_server(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        try:
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", "/_stcore/health")
                if connection.getresponse().status == 200:
                    return
        except OSError:
            time.sleep(0.2)
    sys.exit("The server did not start.")


def time_opening(page: Page, name: str, content: str) -> list[float]:
    menu, seconds = page.get_by_test_id("stSidebarNav"), []
    for _ in range(RUNS + 1):
        menu.get_by_role("link", name="Make a game").click()
        page.locator(content).first.wait_for(state="detached")
        page.wait_for_timeout(1000)
        start = time.perf_counter()
        menu.get_by_role("link", name=name).click()
        page.wait_for_function("selector => document.querySelector(selector)", arg=content)
        seconds.append(time.perf_counter() - start)
        page.wait_for_timeout(500)
    return seconds


def measure(port: int, visits: list[tuple[people.Browser, str, str]]) -> bool:
    url, fast = f"http://127.0.0.1:{port}", True
    flags = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for browser, name, content in visits:
            with chromium.new_context(viewport={"width": 1280, "height": 1000}) as context:
                context.set_default_timeout(120_000)
                context.add_cookies([{"name": "playtest_lab", "value": browser.token, "url": url}])
                page = context.new_page()
                page.goto(url)
                first, *later = time_opening(page, name, content)
            middle = statistics.median(later)
            print(f"{name}: median {middle:.2f} s, slowest {max(later):.2f} s, first {first:.2f} s")
            fast &= middle <= MAX_SECONDS
    return fast


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store.open(Path(folder))) as store:
            staff, student, entries = fill_term(store)
        print(f"{platform.platform()}, {os.cpu_count()} cores: {STUDENTS:,} students, {entries:,} entries")
        port = choose_port("127.0.0.1", None)
        command = [sys.executable, "-m", "playtest_lab", "serve", "--no-browser", "--data", folder]
        own_database = os.environ | {"PLAYTEST_LAB_DATABASE": ""}
        with subprocess.Popen(
            [*command, "--port", str(port)], stdout=subprocess.DEVNULL, env=own_database
        ) as server:
            try:
                wait_for_server(server, port)
                visits = [
                    (staff, "Dashboard", ".room-grid td"),
                    (student, "Journal", "[class*=st-key-search-]"),
                ]
                return 0 if measure(port, visits) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
