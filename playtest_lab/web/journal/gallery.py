"""The class's gallery: published versions to play, review, report bugs in, and branch from."""

from collections.abc import Sequence

import streamlit as st

from playtest_engine.forks import forked_from
from playtest_engine.game import Game
from playtest_engine.option_words import preset_name
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import journal
from playtest_lab.classroom.journal import Published
from playtest_lab.classroom.journal.class_comparison import changes_from, starting_preset
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.journal.entry_forms import bug_form, review_form
from playtest_lab.web.journal.evidence import show_photo
from playtest_lab.web.journal.markup import head, meta, passage, show, tag
from playtest_lab.web.journal.rulebooks import show_rulebook
from playtest_lab.web.journal.surveys import paper_survey_form
from playtest_lab.web.journal.view import act, one_page, page_button, play_button
from playtest_lab.web.navigation import go, link
from playtest_lab.web.reports import print_and_play_button, rule_sheet_button
from playtest_lab.web.text import plain
from playtest_lab.web.toasts import queue_toast

PAGE = 12


def show_shelf(published: Sequence[Published]) -> None:
    titles = sorted({each.version.title for each in published})
    if len(titles) > 1 and (title := st.selectbox("Game", titles, None, placeholder="All games", width=360)):
        published = [each for each in published if each.version.title == title]
    cards = st.container(gap="xsmall")
    for each in published[one_page(len(published), PAGE, "gallery")]:
        with cards.container(border=True, gap="xsmall", key=f"published-{each.version.id}"):
            show(*_summary(each), passage(shorten(each.version.published_note, 200)))
            with st.container(horizontal=True, gap="xsmall"):
                if each.version.game_id:
                    play_button(each.version, f"play-{each.version.id}")
                label = "Read the rules" if each.ours else "Read and review"
                page_button(label, f"open-{each.version.id}", "gallery", {"version": each.version.id})


def _summary(published: Published) -> list[str]:
    version = published.version
    game = forked_from(version.game) or (
        None if version.has_sentences else journal.available_game(version.game)
    )
    tags = [tag("yours" * published.ours, "info"), tag("you reviewed it" * published.reviewed, "good")]
    return [
        head(f"{version.title}, by {published.group}", tag("" if version.game_id else "paper"), *tags),
        meta(version.name, counted(published.reviews, "review"), published.version.credit),
        _changes(game, published) if game else passage(published.goal, "Goal"),
    ]


def _changes(game: Game, published: Published) -> str:
    preset = starting_preset(game, [published])
    changes = changes_from(game, game.settings(preset), published.version)
    return passage(
        changes, f"Changes to “{preset_name(game, preset)}”" if preset else "Changes to the standard rules"
    )


def show_published(published: Published, staff: bool) -> None:
    version = published.version
    link("gallery", "Back to the gallery")
    show(
        *_summary(published),
        passage(published.version.published_note, "They ask"),
        passage(published.players, "Players"),
        passage(published.materials, "Materials"),
    )
    _actions(published, staff)
    rules, replies = st.columns(2, gap="medium")
    with rules:
        with st.container(border=True):
            show_rulebook(version.rulebook)
        for photo_id, caption in published.photos.items():
            show_photo(photo_id, caption)
    with replies:
        if published.ours:
            link("journal", "Read your reviews in the journal", journal=version.journal_id, part="feedback")
        else:
            _replies(published)


def _actions(published: Published, staff: bool) -> None:
    version = published.version
    with st.container(horizontal=True, gap="xsmall"):
        if version.game_id:
            play_button(version, "play", type="primary")
            page_button(
                "Play together", "together", "tables", {"version": version.id}, icon=":material/groups:"
            )
        rule_sheet_button(version)
        print_and_play_button(version)
        hint = "Copies these rules into your own journal, with credit to their group."
        branching = not published.ours and st.button(
            "Copy and change it", icon=":material/fork_right:", help=hint
        )
        if published.ours or staff:
            act("Unpublish", "unpublish", journal.unpublish, version.id, toast="Taken out of the gallery.")
    if branching:
        with refusals():
            made = journal.branch_from(store(), actor(), version.id)
            queue_toast(f"It is now v{made.number} in your journal.")
            go("journal", journal=made.journal_id, version=made.id)


def _replies(published: Published) -> None:
    version = published.version
    asks = is_own_game(version.game_id) or bool(journal.own_questions(store(), actor(), version.id))
    review, bug, *survey = st.tabs(["Review", "Report a bug", *["Survey"] * asks])
    with review:
        if published.reviewed:
            st.success("Your group has reviewed this version. To edit the review, open it in your journal.")
        st.caption(plain(f"It goes to {published.group} with your name, and into your own report."))
        reviewed = review_form(version.id, f"review-{version.id}", in_gallery=True)
    with bug:
        reported = bug_form(version.id, f"their-bug-{version.id}")
    for tab in survey:
        with tab:
            paper_survey_form(version.id)
    if reviewed or reported:
        queue_toast(f"Sent to {published.group}.")
        st.rerun()
