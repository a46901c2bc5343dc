"""A draft as client/sync.js receives it."""

from typing import Any

from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal import RulebookDraft


def draft_state(draft: RulebookDraft) -> dict[str, Any]:
    return {
        "version": draft.version_id,
        "name": draft.version_name,
        "text": draft.text,
        "revision": draft.revision,
        "saves": draft.saves,
        "editable": draft.editable,
    }


def sync_config(actor: Actor, draft: RulebookDraft) -> dict[str, Any]:
    """What `connect` takes."""
    return {"person": actor.person_id, **draft_state(draft)}
