"""What a group wrote about other groups' games, which is stored in their journals."""

import streamlit as st

from playtest_engine.wording import counted
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.fields import EDITABLE, PROSE
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts
from playtest_lab.web.journal.entry_editor import COLLIDED
from playtest_lab.web.journal.markup import head, meta, passage, show, tag, use_styles
from playtest_lab.web.journal.view import act, one_page
from playtest_lab.web.navigation import link
from playtest_lab.web.toasts import rerun_with_toast

PAGE = 10


def link_to_sent() -> None:
    if count := journal.count_sent(store(), actor()):
        link("journal", f"Sent to other groups: {counted(count, 'entry', 'entries')}", sent=1)


def show_sent() -> None:
    use_styles()
    link("journal", "Your journal")
    st.title("Sent to other groups", anchor=False)
    entries = journal.sent_entries(store(), actor())
    if not entries:
        st.info("When you log a bug in a classmate's game, it goes to their journal, and you find it here.")
    cards = st.container(width=720)
    for entry in entries[one_page(len(entries), PAGE, "sent")]:
        with cards.container(border=True, gap="xsmall"):
            _show(entry)


def _show(entry: journal.SentEntry) -> None:
    texts = {name: entry.fields[name] for name in PROSE if name in entry.fields and name != "subject"}
    tags = [entry.fields[name] for name in ("kind", "severity") if name in entry.fields]
    tags += [f"{scale} {rating}/5" for scale, rating in entry.fields.get("ratings", {}).items()]
    show(
        head(entry.kind.capitalize(), *map(tag, tags), tag("deleted" * entry.deleted, "bad")),
        *(passage(text, PROSE[name]) for name, text in texts.items()),
        meta(entry.game, f"by {entry.group}", f"written by {entry.author}" * bool(entry.author)),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if entry.table_id:
            label = f"Replay move {entry.move}" if entry.move else "Watch the replay"
            link("replay", label, table=entry.table_id, move=entry.move or None)
        if entry.changeable and entry.deleted:
            act("Restore", f"restore-{entry.id}", journal.restore_entry, entry.id, toast="Restored.")
        elif entry.changeable:
            act(
                "Delete",
                f"delete-{entry.id}",
                journal.delete_entry,
                entry.id,
                toast="Deleted.",
                type="tertiary",
            )
    if entry.changeable and not entry.deleted:
        with st.expander("Edit"):
            _edit(entry, {name: text for name, text in texts.items() if name in EDITABLE[entry.kind]})


def _edit(entry: journal.SentEntry, texts: dict[str, str]) -> None:
    key = f"sent-{entry.id}"
    seen = st.session_state.setdefault(f"{key}-revision", entry.revision)
    with st.form(key, border=False):
        changes = {name: draft_text(PROSE[name], f"{key}-{name}", text) for name, text in texts.items()}
        if st.form_submit_button("Save changes"):
            with refusals():
                collided = journal.edit_entry(store(), actor(), entry.id, changes, seen)
                del st.session_state[f"{key}-revision"]
                forget_drafts(key)
                rerun_with_toast(COLLIDED if collided else "Saved.")
