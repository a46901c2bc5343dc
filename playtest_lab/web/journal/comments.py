"""Conversations about a journal's entries, rules and report sections, and the link to new ones."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import comments
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.comments import CommentInfo, Topic
from playtest_lab.classroom.journal import RulesVersion
from playtest_lab.classroom.journal.revisions import FORMER_MEMBER
from playtest_lab.classroom.journal.search import all_entries, entry_name
from playtest_lab.classroom.outlines import SECTIONS
from playtest_lab.classroom.store import StorageFault
from playtest_lab.web.context import actor, refusals, store
from playtest_lab.web.drafts import draft_text, forget_drafts, once_key
from playtest_lab.web.journal.markup import head, meta, passage, show, tag, use_styles
from playtest_lab.web.journal.view import View, act, one_page
from playtest_lab.web.navigation import link
from playtest_lab.web.toasts import rerun_with_toast

CONVERSATIONS_ON_A_PAGE = 6
PRIVACY = "Only the group and the staff see comments. They are not in the report."
Conversations = Mapping[Topic, Sequence[CommentInfo]]


def link_to_new_comments(me: Actor, place: DeltaGenerator) -> bool:
    """Whether there are any."""
    unread = comments.new_comments(store(), me)
    with place:
        if unread:
            label = f":material/mark_chat_unread: **{counted(unread[0].count, 'new comment')}**"
            link("journal", label, journal=unread[0].journal_id, comments="all")
        else:
            st.empty()
    return bool(unread)


def show_entry_comments(view: View, entry_id: str) -> None:
    if _has_readers(view):
        topic = Topic("entry", entry_id)
        said = _conversations(view).get(topic, [])
        with st.expander(
            _heading(len(said)),
            expanded=bool(said) or not view.writable,
            icon=":material/chat:",
            key=f"comments-{entry_id}",
        ):
            _show_conversation(view, topic, said)
            st.caption(PRIVACY)


def show_rule_comments(view: View, version: RulesVersion) -> None:
    rules = {Topic("rule", rule): shorten(rule, 120) for rule in comments.rules_of(version.rulebook)}
    _show_choice(view, rules, "Comment on a rule")


def show_section_comments(view: View) -> None:
    _show_choice(
        view, {Topic("section", key): title for key, title in SECTIONS.items()}, "Comment on a section"
    )


def show_all_comments(view: View) -> None:
    st.title("Comments", anchor=False)
    st.caption(PRIVACY)
    found = _conversations(view)
    if not found:
        st.info("None yet. To write one, open a bug, a patch, the rules or the report.")
    _show_conversations(view, found)


def button_to_comments(view: View, count: int) -> None:
    if count:
        view.button(_heading(count), "comments", {"comments": "all"}, icon=":material/chat:")


def _has_readers(view: View) -> bool:
    """A guest has no teammates and no staff."""
    return not view.is_example and bool(view.journal.class_name)


def _heading(count: int) -> str:
    return f"Comments ({count})" if count else "Comments"


def _conversations(view: View) -> Conversations:
    return comments.conversations(store(), actor(), view.journal.id)


def _show_choice(view: View, topics: dict[Topic, str], label: str) -> None:
    if not _has_readers(view):
        return
    found = {topic: said for topic, said in _conversations(view).items() if topic in topics}
    count = sum(map(len, found.values()))
    has_news = any(each.is_new or each.id in _were_new() for said in found.values() for each in said)
    with st.expander(_heading(count), has_news, icon=":material/chat:", key=f"comments-{view.journal.id}"):
        _show_conversations(view, found)
        rest = {topic.subject: topic for topic in topics if topic not in found}
        chosen = st.selectbox(label, rest, None, lambda each: topics[rest[each]], filter_mode=None)
        if chosen:
            _show_conversation(view, rest[chosen], [])
        st.caption(PRIVACY)


def _show_conversations(view: View, found: Conversations) -> None:
    # The order holds while the tab is open, or reading a conversation would move it from under a reply.
    order: list[Topic] = st.session_state.setdefault(f"conversations-{view.journal.id}", [])
    order[:0] = [topic for topic in found if topic not in order]
    unread = [
        topic for topic in order[CONVERSATIONS_ON_A_PAGE:] if any(c.is_new for c in found.get(topic, ()))
    ]
    order[:] = unread + [topic for topic in order if topic not in unread]
    topics, cards = [topic for topic in order if topic in found], st.container()
    for topic in topics[one_page(len(topics), CONVERSATIONS_ON_A_PAGE, "conversations")]:
        with cards.container(border=True, gap="xsmall", key=_key(view, topic)):
            _show_topic(view, topic)
            _show_conversation(view, topic, found[topic])


def _show_topic(view: View, topic: Topic) -> None:
    if topic.kind == "rule":
        is_gone = topic.subject not in comments.rules_of(view.journal.current.rulebook)
        show(head("Rule", tag("not in the current rules" * is_gone)), passage(topic.subject, css="jn-lead"))
    elif topic.kind == "section":
        show(head(f"Report: {SECTIONS[topic.subject]}"))
    elif entry := next((each for each in all_entries(view.journal) if each.id == topic.subject), None):
        link("journal", f"**{entry_name(entry)}**", journal=view.journal.id, entry=entry.id)
        if about := getattr(entry, "happened", "") or getattr(entry, "title", ""):
            show(passage(shorten(about, 160), css="jn-lead"))
    else:
        show(head("A deleted entry"))


def _show_conversation(view: View, topic: Topic, said: Sequence[CommentInfo]) -> None:
    use_styles()
    were_new = _were_new()
    if unread := [each.id for each in said if each.is_new]:
        were_new.update(unread)
        with suppress(StorageFault):
            comments.mark_comments_read(store(), actor(), view.journal.id, unread)
    with st.container(gap="xsmall"):
        for each in said:
            _show_comment(view, each, each.id in were_new)
    key = _key(view, topic)
    with st.form(f"form-{key}", border=False):
        text = draft_text("Your reply" if said else "Your comment", key, height=68)
        if st.form_submit_button("Send the reply" if said else "Send the comment"):
            with refusals():
                comments.add_comment(store(), actor(), view.journal.id, topic, text, once_key(key, text))
                forget_drafts(key)
                rerun_with_toast("Sent.")


def _were_new() -> set[str]:
    """Showing a comment marks it as read, but it keeps its label for as long as the tab is open."""
    ids: set[str] = st.session_state.setdefault("new_comments", set())
    return ids


def _show_comment(view: View, comment: CommentInfo, is_new: bool) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        tags = tag("staff" * comment.from_staff, "info"), tag("new" * is_new, "wait")
        who = head(comment.author or FORMER_MEMBER, *tags)
        show(who, passage(comment.text), meta(view.when(comment.at)), css="jn-comment")
        if comment.may_delete:
            with st.popover("Delete", type="tertiary"):
                act(
                    "Delete this comment",
                    f"drop-{comment.id}",
                    comments.delete_comment,
                    comment.id,
                    toast="Deleted.",
                )


def _key(view: View, topic: Topic) -> str:
    return "comment-" + hashlib.sha256(f"{view.journal.id} {topic}".encode()).hexdigest()[:16]
