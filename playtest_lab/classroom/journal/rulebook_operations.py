"""Runs the editor's operations on a text, away from the server's process."""

import inspect
from collections.abc import Mapping
from typing import Any

from playtest_engine.errors import LabError
from playtest_lab.classroom import background
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.rulebook_drafts import open_rulebook_draft
from playtest_lab.classroom.store import Store

PATIENCE_SECONDS = 20


def run_operation(
    store: Store, actor: Actor, version_id: str, operation: str, text: str, args: Mapping[str, Any]
) -> object:
    """An operation stores nothing, so whoever may read the draft may ask."""
    open_rulebook_draft(store, actor, version_id)
    return background.editing.run(
        actor.worker_share, _operate, operation, text, args, patience=PATIENCE_SECONDS
    )


def _operate(operation: str, text: str, args: Mapping[str, Any]) -> object:
    # Only workers need what the operations import.
    from playtest_engine.language.editing.operations import OPERATIONS

    try:
        inspect.signature(function := OPERATIONS[operation]).bind(text, **args)
    except (KeyError, TypeError):
        raise LabError("The server did not understand the editor; reload the page.") from None
    return function(text, **args)
