"""An entry's evidence, and adding more."""

import streamlit as st

from playtest_engine.wording import shorten
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal.snapshot import Entry, Evidence, Patch
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, form_round
from playtest_lab.web.exhibits import show_exhibit
from playtest_lab.web.journal.entry_forms import photo_field
from playtest_lab.web.journal.markup import passage, show
from playtest_lab.web.journal.view import View, act
from playtest_lab.web.navigation import link
from playtest_lab.web.text import plain


def show_photo(photo_id: str, caption: str, width: int = 520) -> None:
    st.image(journal.photo_data(store(), actor(), photo_id), plain(caption) or None, width)


def show_evidence(view: View, entry: Entry) -> None:
    newest = [each for each in entry.evidence if each.kind == "experiment"][-1:]
    for n, evidence in enumerate(entry.evidence):
        key = f"evidence-{entry.id}-{n}"
        with st.container(border=True, key=key):
            if evidence.kind == "experiment":
                _show_experiment(view, evidence, key, opened=evidence in newest)
            elif evidence.kind == "photo":
                show_photo(evidence.photo_id, evidence.text if evidence.text != "Photo" else "")
            elif evidence.kind == "moment" and not evidence.table_id:
                st.caption(f"{plain(evidence.text)}. Its replay was not in the imported archive.")
            elif evidence.kind == "moment":
                link("replay", plain(f"Replay: {evidence.text}"), table=evidence.table_id, move=evidence.move)
            else:
                where = {
                    "experiment": evidence.experiment_id,
                    "variant": evidence.variant,
                    "index": evidence.index,
                }
                link("replay", plain(f"Replay: {evidence.text}"), **where, move=evidence.move or None)
            if view.writable:
                named = evidence.model_dump()
                act(
                    "Remove",
                    f"{key}-remove",
                    journal.detach,
                    entry.id,
                    named,
                    toast="Removed.",
                    type="tertiary",
                )


def _show_experiment(view: View, evidence: Evidence, key: str, opened: bool) -> None:
    # Charts are slow to draw on a phone, so older ones wait to be asked for.
    wanted = opened or st.toggle(plain(evidence.text), key=f"{key}-shown")
    if wanted and (exhibit := view.exhibit(evidence.experiment_id)):
        st.caption(plain(exhibit.title))
        show_exhibit(exhibit, key)


def offer_experiments(view: View, patch: Patch) -> None:
    """The latest experiment on a patch's version, if nobody has attached any."""
    on_it = [each for each in view.journal.experiments if patch.version_id in each.version_ids[-1:]]
    if on_it and not any(each.kind == "experiment" for each in patch.evidence):
        with st.container(border=True):
            show(passage(on_it[-1].exhibit.headline, on_it[-1].exhibit.title))
            evidence = {"kind": "experiment", "experiment_id": on_it[-1].id}
            act(
                "Attach it as evidence",
                "attach-latest",
                journal.attach,
                patch.id,
                evidence,
                toast="Attached.",
            )


def evidence_form(view: View, entry: Entry) -> None:
    shown, key = view.journal, f"attach-{entry.id}"
    held = {each.experiment_id for each in entry.evidence if each.kind == "experiment"}
    experiments = {
        each.id: f"{n}. {shorten(each.exhibit.title)} ({view.when(each.created_at)})"
        for n, each in reversed(list(enumerate(shown.experiments, 1)))
        if each.id not in held
    }
    tables = {
        each.table_id: f"Playtest {each.number}: {each.summary}"
        for each in reversed(shown.playtests)
        if each.table_id
    }
    with st.form(form_round(key), border=False, enter_to_submit=False):
        links: list[dict[str, object]] = []
        if experiments and (
            chosen := st.selectbox("An experiment", list(experiments), None, experiments.__getitem__)
        ):
            links.append({"kind": "experiment", "experiment_id": chosen})
        if tables:
            table_id = st.selectbox("A playtest", list(tables), None, tables.__getitem__)
            move = st.number_input(
                "At move", 0, 100_000, 0, help="The replay shows each move's number.", width=180
            )
            links += [{"kind": "moment", "table_id": table_id, "move": move}] if table_id else []
        photos = photo_field("Photos", f"{form_round(key)}-photos")
        caption = draft_text("Caption for the photos", f"{key}-caption", line=True)
        if st.form_submit_button("Attach"):
            with refusals():
                pictures = [journal.read_photo(each) for each in photos]
                journal.add_evidence(store(), actor(), entry.id, links, pictures, caption)
                forget_drafts(key)
                view.done("Attached.", entry=entry.id)
