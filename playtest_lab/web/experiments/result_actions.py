"""From a result to the journal: evidence, bugs and patches."""

import streamlit as st

from playtest_engine.game import Json
from playtest_engine.option_words import patch_in_words
from playtest_engine.wording import shorten
from playtest_lab.classroom import experiments, journal
from playtest_lab.classroom.experiments import ExperimentInfo
from playtest_lab.classroom.journal import JournalSnapshot
from playtest_lab.classroom.journal.rules import available_game
from playtest_lab.classroom.journal.snapshot import Bug, Patch
from playtest_lab.web.context import actor, store
from playtest_lab.web.journal.entry_editor import bug_picker
from playtest_lab.web.navigation import go, link
from playtest_lab.web.text import plain


def findings(experiment: ExperimentInfo, summary: Json, entries: JournalSnapshot, writable: bool) -> None:
    for n, finding in enumerate(summary["findings"]):
        with st.container(border=True):
            st.markdown(f"**{plain(finding['title'])}**  \n{plain(finding['text'])}")
            cited = (bug for bug in entries.bugs if _cites(bug, experiment))
            logged = next((bug for bug in cited if bug.happened.startswith(finding["title"])), None)
            with st.container(horizontal=True, vertical_alignment="center"):
                if logged:
                    link(
                        "journal",
                        f"Logged as bug {logged.number}",
                        journal=experiment.journal_id,
                        entry=logged.id,
                    )
                    if writable:
                        link("patch", "Patch it", version=logged.version_id, bug=logged.id)
                elif writable and st.button("Log as a bug", icon=":material/bug_report:", key=f"finding-{n}"):
                    experiments.log_finding(store(), actor(), experiment.id, n)
                    st.rerun()
                link("replay", "Watch an example", experiment=experiment.id, **finding["example"])


def suggestions(experiment: ExperimentInfo, entries: JournalSnapshot) -> None:
    game, settings = available_game(experiment.request.refs[0]), experiment.request.variants[0].settings
    for n, suggestion in enumerate(experiments.adoptable(experiment)):
        misses = not all(check["met"] for check in suggestion["checks"])
        title = f"Use {patch_in_words(game, settings, suggestion['patch'])}"
        title += ", although it misses a target" * misses
        with st.expander(plain(title), expanded=n == 0), st.form(f"adopt-{n}", border=False):
            bugs = bug_picker(entries, [], f"adopt-bugs-{n}")
            prediction = st.text_input("What do you predict that people will notice?", key=f"prediction-{n}")
            if st.form_submit_button("Add this patch to the journal"):
                patch = experiments.adopt_suggestion(store(), actor(), experiment.id, n, prediction, bugs)
                go("journal", journal=experiment.journal_id, entry=patch.entry_id)
    for rule in experiments.suggested_rules(experiment):
        misses = not all(check["met"] for check in rule["checks"])
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**A new rule: {plain(rule['name'])}**")
            st.text(rule["sentence"])
            st.caption("It comes closer, but misses a target." if misses else "It meets every target.")
            if st.button("Write a patch with this rule", icon=":material/build:", key=f"rule-{rule['name']}"):
                go("patch", version=experiment.version_ids[0], words=rule["sentence"])


def attach_to_entry(experiment: ExperimentInfo, entries: JournalSnapshot) -> None:
    every: list[Patch | Bug] = [*entries.patches[::-1], *entries.bugs[::-1]]
    free = {entry.id: entry for entry in every if not _cites(entry, experiment)}
    tested = [e for e in free.values() if isinstance(e, Patch) and e.version_id in experiment.version_ids[1:]]
    chosen = None
    if tested and st.button(
        f"Attach to patch {tested[0].number}", type="primary", icon=":material/attach_file:"
    ):
        chosen = tested[0].id
    if len(free) > bool(tested):
        with st.popover("Attach to…", icon=":material/attach_file:"):
            entry_id = st.selectbox("Bug or patch", list(free), format_func=lambda key: _name(free[key]))
            chosen = entry_id if st.button("Attach") else chosen
    if chosen:
        journal.attach(store(), actor(), chosen, {"kind": "experiment", "experiment_id": experiment.id})
        st.rerun()


def attached_to(experiment: ExperimentInfo, entries: JournalSnapshot) -> None:
    every: list[Patch | Bug] = [
        *entries.patches,
        *(entries.bugs if experiment.request.kind != "diagnose" else []),
    ]
    for entry in every:
        if not _cites(entry, experiment):
            continue
        with st.container(border=True, gap="xsmall"):
            st.markdown(f":material/check_circle: Attached to {plain(_name(entry))}")
            if isinstance(entry, Patch) and entry.prediction:
                st.caption(plain(f"The prediction: {entry.prediction}"))
            waiting = isinstance(entry, Patch) and not entry.verdict
            label = "Decide: keep, revert or revise" if waiting else "Open it in the journal"
            link("journal", label, journal=experiment.journal_id, entry=entry.id)


def _cites(entry: Patch | Bug, experiment: ExperimentInfo) -> bool:
    return any(each.kind == "experiment" and each.experiment_id == experiment.id for each in entry.evidence)


def _name(entry: Patch | Bug) -> str:
    kind, words = ("patch", entry.title) if isinstance(entry, Patch) else ("bug", entry.happened)
    return f"{kind} {entry.number}: {shorten(words)}"
