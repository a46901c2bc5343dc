"""Playing at a table through its page."""

import time

from playwright.sync_api import expect

from playtest_lab.classroom.tables import storage

READY = '.stage[data-screen="board"]:not([data-busy]):has(.stage-status[data-mood="yours"])'
ENDED = '.stage-status:is([data-mood="won"], [data-mood="over"])'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def control(page):
    """The control that makes a move, once it is this page's turn."""
    return page.locator(f"{READY} .stage-board [data-first]").first


def stored_moves(server, table_id, seat=None):
    with server.store.reading() as db:
        moves = storage.moves_in(storage.read_steps(db, table_id))
    return [(mover, move) for mover, move in moves if seat in (None, mover)]


def play_until(done, *pages):
    deadline = time.monotonic() + 300
    while not done():
        assert time.monotonic() < deadline, "The game stalled."
        for page in pages:
            page.locator(f"{READY} .stage-board [data-first]").evaluate_all("(found) => found[0]?.click()")
            page.wait_for_timeout(20)


def play_to_the_end(*pages):
    play_until(lambda: all(page.locator(ENDED).count() for page in pages), *pages)


def wait_for_board(page):
    expect(page.locator('.stage[data-screen="board"][data-move]')).to_be_visible()
