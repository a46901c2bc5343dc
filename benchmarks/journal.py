"""How long a term's journal takes to read, search, export and import.

python benchmarks/journal.py --entries 1000
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playtest_lab.classroom import archives, journal, people
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.search import find_entries
from playtest_lab.classroom.sheets.results import GameResult
from playtest_lab.classroom.store import Store

SENTENCE = "Sample text about a rule that nobody at the table could agree on. " * 3


def fill(store: Store, actor: Actor, entries: int) -> str:
    """In each ten entries: three bugs, three surveys, three games and a patch."""
    version = journal.version_for(store, actor, "seven-up")
    for n in range(entries // 10):
        for k in range(3):
            bug = journal.log_bug(store, actor, version.id, SENTENCE, SENTENCE)
            journal.answer_paper_survey(store, actor, version.id, {"fun": 2 + k, "pace": 4 - k}, SENTENCE)
            journal.add_results(store, actor, version.id, [GameResult(10 + k, 8, 4, (1 + k,))])
        version = journal.add_patch(
            store, actor, version.id, {"max_rounds": 300 + n}, SENTENCE, [bug]
        ).version
    return version.journal_id


def report(what: str, action: Callable[[], object]) -> None:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    print(f"{what:32} {1000 * statistics.median(times):8.1f} ms (median of {len(times)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1000)
    entries = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(Path(folder))
        actor = people.arrive(store, people.Browser().token)
        journal_id = fill(store, actor, entries)
        shown, archive = (
            journal.snapshot(store, actor, journal_id),
            archives.export_archive(store, actor, journal_id),
        )
        print(f"{len(find_entries(shown)):,} entries and {len(shown.versions)} versions")
        report("Check for teammates' changes", lambda: journal.change_mark(store, actor, journal_id))
        report("Read it for the journal page", lambda: journal.snapshot(store, actor, journal_id, light=True))
        report("Search", lambda: find_entries(shown, "nobody agree"))
        report("Export", lambda: archives.export_archive(store, actor, journal_id))
        report("Import", lambda: archives.import_archive(store, actor, archive))
        store.close()


if __name__ == "__main__":
    main()
