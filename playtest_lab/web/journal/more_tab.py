"""The More part of the journal: the prototype's details and photos, the archive, and deleted things."""

import streamlit as st

from playtest_engine.wording import shorten
from playtest_lab.classroom import archives, background, experiments, journal
from playtest_lab.classroom.journal.journals import DETAILS
from playtest_lab.web.context import actor, download_link, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, form_round
from playtest_lab.web.journal.entry_forms import photo_field
from playtest_lab.web.journal.evidence import show_photo
from playtest_lab.web.journal.markup import meta, passage, show
from playtest_lab.web.journal.picker import show_ways_to_start
from playtest_lab.web.journal.view import View, act, one_page
from playtest_lab.web.navigation import go
from playtest_lab.web.render_throttle import release_render_slot
from playtest_lab.web.text import plain, show_rows
from playtest_lab.web.toasts import queue_toast


def details_fields(key: str, now: dict[str, str]) -> dict[str, str]:
    return {
        "title": draft_text("Title", f"{key}-title", now.get("title", ""), line=True),
        "players": draft_text(
            "Players", f"{key}-players", now.get("players", ""), line=True, placeholder="2 to 4"
        ),
        "goal": draft_text(
            "Goal", f"{key}-goal", now.get("goal", ""), height=68, placeholder="How does a player win?"
        ),
        "materials": draft_text("Materials", f"{key}-materials", now.get("materials", ""), height=68),
    }


def show_more(view: View) -> None:
    shown = view.journal
    show(
        passage(shown.goal, "Goal"),
        passage(shown.players, "Players"),
        passage(shown.materials, "Materials"),
        passage(shown.credit, "Credit"),
    )
    if view.is_example:
        return
    _photos(view)
    if view.writable:
        with st.expander("Edit the title, goal, players and materials"):
            _details_form(view)
        with st.expander("Add photos of the prototype"):
            _photo_form(view)
    with st.expander("Who did what"):
        rows = [each.model_dump(exclude={"person_id"}) for each in shown.contributions]
        show_rows([{name.capitalize(): value for name, value in row.items()} for row in rows])
    if shown.changes:
        with st.expander("History of details and version names", key="changed-things"):
            _changes(view)
    with st.expander("Deleted entries, photos and experiments", key="deleted-things"):
        _deleted(view)
    _export(view)
    if view.writable:
        st.subheader("Other journals", anchor=False)
        show_ways_to_start()


def _photos(view: View) -> None:
    with st.container(horizontal=True):
        for photo in (each for each in view.journal.photos if each.cover):
            with st.container(width=280, gap=None):
                show_photo(photo.id, photo.caption, 280)
                if view.writable:
                    key = f"remove-{photo.id}"
                    act(
                        "Remove", key, journal.delete_photo, photo.id, toast="Photo removed.", type="tertiary"
                    )


def _details_form(view: View) -> None:
    key = f"details-{view.journal.id}"
    # As first shown, so that a teammate's changes since then are not written over.
    began = st.session_state.setdefault(
        form_round(key), {name: getattr(view.journal, name) for name in DETAILS}
    )
    with st.form(key, border=False, enter_to_submit=False):
        details = details_fields(key, began)
        if st.form_submit_button("Save details"):
            with refusals():
                collided = journal.describe_journal(store(), actor(), view.journal.id, began, **details)
                forget_drafts(key)
                both = f" A teammate changed the {' and '.join(collided)} too, so both texts are kept."
                view.done(f"Saved.{both if collided else ''}", part="more")


def _photo_form(view: View) -> None:
    key = f"covers-{view.journal.id}"
    with st.form(key, border=False, enter_to_submit=False):
        photos = photo_field("Photos", form_round(key))
        caption = draft_text("Caption", f"{key}-caption", line=True)
        st.caption("Photos are stored upright, smaller, and without their location.")
        if st.form_submit_button("Add photos"):
            with refusals():
                pictures = [journal.read_photo(each) for each in photos]
                journal.add_cover_photos(store(), actor(), view.journal.id, pictures, caption)
                forget_drafts(key)
                view.done("Photos added.", part="more")


def _changes(view: View) -> None:
    changes, rows = view.journal.changes[::-1], st.container()
    for change in changes[one_page(len(changes), 10, "changes")]:
        what = f"v{change.version_number}" if change.version_number else change.part.capitalize()
        with rows:
            show(
                passage(change.after or "–", what),
                passage(change.before or "–", "Before"),
                meta(change.author, view.when(change.created_at)),
            )


def _deleted(view: View) -> None:
    entries = journal.deleted_entries(store(), actor(), view.journal.id)
    photos = journal.deleted_photos(store(), actor(), view.journal.id) if view.writable else {}
    runs = (
        experiments.list_experiments(store(), actor(), view.journal.id, removed=True) if view.writable else []
    )
    if not (entries or photos or runs):
        st.caption("Whatever you delete waits here, and can be restored.")
    rows = st.container()
    for entry in entries[one_page(len(entries), 10, "deleted")]:
        with rows.container(horizontal=True, vertical_alignment="center"):
            show(
                passage(shorten(entry.gist) or "–", entry.name),
                meta(f"Deleted {view.when(entry.deleted_at)}"),
            )
            act(
                "Restore",
                f"restore-{entry.id}",
                journal.restore_entry,
                entry.id,
                toast=f"{entry.name} restored.",
            )
    for photo_id, caption in photos.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            show(passage(caption or "No caption", "Photo"))
            act("Restore", f"restore-{photo_id}", journal.restore_photo, photo_id, toast="Photo restored.")
    rows = st.container()
    for run in runs[one_page(len(runs), 10, "removed")]:
        with rows.container(horizontal=True, vertical_alignment="center"):
            words = run.headline or f"{run.kind}: {', '.join(run.versions)}"
            show(passage(shorten(words), "Experiment"), meta(f"Run {view.when(run.created_at)}"))
            act("Restore", f"restore-{run.id}", experiments.restore, run.id, toast="Experiment restored.")


@st.dialog("Export this journal")
def _offer_archive(journal_id: str) -> None:
    with refusals():
        with st.spinner("Checking what fits…"):
            release_render_slot()
            me = actor()
            omitted = background.documents.read(
                me.worker_share, store(), archives.archive_omissions, me, journal_id
            )
        st.write(
            "One file with your entries, versions, replays, experiments and photos. You can import it again."
        )
        if omitted:
            st.markdown("**It leaves out:**\n" + "".join(f"\n- {plain(each)}" for each in omitted))
        download_link("Download the archive", f"journals/{journal_id}/archive", type="primary")


def _export(view: View) -> None:
    held, me, shown = store(), actor(), view.journal
    with st.container(horizontal=True):
        if st.button("Export this journal", icon=":material/archive:"):
            _offer_archive(shown.id)
        if view.writable:
            with st.popover("Delete this journal", type="tertiary"):
                st.write("It goes for your whole group. Any of you can restore it from Deleted journals.")
                if st.button("Delete the journal", type="primary"):
                    journal.delete_journal(held, me, shown.id)
                    queue_toast("Journal deleted.")
                    go("journal")
