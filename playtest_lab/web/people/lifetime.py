"""Makes the daily backup while the server runs."""

import logging
import threading

from playtest_engine.errors import LabError
from playtest_lab.classroom.data_admin.daily_backups import back_up_if_due
from playtest_lab.classroom.store import Store, database_url
from playtest_lab.web import site

CHECK_SECONDS = 600
"""The first check waits too, so that it does not slow a class that is arriving."""

_stopping = threading.Event()


def start(store: Store) -> None:
    _stopping.clear()
    if not site.is_demo():
        threading.Thread(target=_keep_backing_up, args=(store,), name="daily backup", daemon=True).start()


def stop() -> None:
    _stopping.set()


def _keep_backing_up(store: Store) -> None:
    while not _stopping.wait(CHECK_SECONDS):
        try:
            back_up_if_due(store.folder, database_url())
        except (LabError, OSError) as error:
            logging.getLogger(__name__).error("Today's backup was not made: %s", error)
