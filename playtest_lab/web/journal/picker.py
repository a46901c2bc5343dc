"""Which journal a page is about, and how to get one when there is none."""

from collections import Counter

import streamlit as st

from playtest_engine.catalog import all_games
from playtest_lab.classroom import archives, journal
from playtest_lab.classroom.archives.zip_format import MAX_ARCHIVE_BYTES
from playtest_lab.classroom.journal import JournalInfo
from playtest_lab.web.callbacks import with_value
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal.view import act
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

_ORIGINS = {"import": " (imported)"}
_IN_USE = "journal-in-use"
_ABOUT_A_JOURNAL = ("journal", "patch", "experiments", "report")


def note_page(url_path: str) -> None:
    """Among these pages a student stays in one journal, whatever teammates do. Others can start a new one."""
    if url_path not in _ABOUT_A_JOURNAL:
        st.session_state.pop(_IN_USE, None)


def choose_journal() -> JournalInfo | None:
    """The journal that the address names, or the one last used. With none, it says how to start one."""
    me = actor()
    named = named_journal()
    if named and not named.writable:
        return named
    ours = {
        each.id: each for each in sorted(journal.list_journals(store(), me), key=lambda j: (j.title, j.id))
    }
    if not ours:
        st.info("Your journal starts when you first play a game, and fills as you log bugs and patch them.")
        link("home", "Choose a game to play")
        show_ways_to_start()
        return None
    latest = max(ours.values(), key=lambda each: each.changed_at)
    chosen = named or ours.get(st.session_state.get(_IN_USE, "")) or latest
    st.session_state[_IN_USE] = chosen.id
    if st.query_params.get("journal") != chosen.id:
        st.query_params["journal"] = chosen.id
    if len(ours) > 1 and not {"entry", "write"} & set(st.query_params):
        labels, key = journal_labels(list(ours.values())), f"journal-picker-{chosen.id}"
        st.selectbox(
            "Journal",
            list(ours),
            list(ours).index(chosen.id),
            labels.__getitem__,
            key=key,
            on_change=with_value(key, lambda picked: st.query_params.from_dict({"journal": picked})),
            label_visibility="collapsed",
            filter_mode=None,
            width=360,
        )
    return chosen


def named_journal() -> JournalInfo | None:
    me, given = actor(), st.query_params
    with refusals():
        if entry_id := given.get("entry") or given.get("bug"):
            journal_id = given.get("journal") or journal.journal_of_entry(store(), me, entry_id)
        elif version_id := given.get("version"):
            journal_id = given.get("journal") or journal.get_version(store(), me, version_id).journal_id
        else:
            journal_id = given.get("journal", "")
        return journal.get_journal(store(), me, journal_id) if journal_id else None
    st.query_params.clear()
    return None


def journal_labels(journals: list[JournalInfo]) -> dict[str, str]:
    """A label for each id, which tells apart the journals of one game."""
    names = {each.id: each.title + _ORIGINS.get(each.origin, "") for each in journals}
    times, seen, labels = Counter(names.values()), Counter[str](), {}
    for each in sorted(journals, key=lambda each: each.id):
        label = names[each.id]
        label += f", begun by {each.begun_by}" if times[label] > 1 and each.begun_by else ""
        seen[label] += 1
        labels[each.id] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels


def show_ways_to_start() -> None:
    link("make", "Make a game of your own")
    games = all_games()
    for game_id in journal.example_games():
        link("journal", plain(f"Read a worked example: {games[game_id].about.title}"), example=game_id)
    with st.expander("Import a journal"):
        _import_form()
    if deleted := journal.list_journals(store(), actor(), deleted=True):
        with st.expander("Deleted journals"):
            for each in deleted:
                label = plain(f"Restore {each.title}")
                act(label, f"restore-{each.id}", journal.restore_journal, each.id, toast="Journal restored.")


def _import_form() -> None:
    st.caption("It becomes a new journal of your group. Nothing that you have is replaced.")
    upload = st.file_uploader("Journal archive", type="zip", max_upload_size=MAX_ARCHIVE_BYTES // 2**20)
    if upload and st.button("Import", type="primary"):
        with refusals(), st.spinner("Reading the archive…"):
            journal_id = archives.import_archive(store(), actor(), upload.getvalue())
            queue_toast("Journal imported.")
            go("journal", journal=journal_id)
