"""In the journal: make a playtest link, show it, revoke it, and remove junk that came through it."""

import streamlit as st

from playtest_engine.wording import counted, shorten
from playtest_lab.classroom import playtest_links
from playtest_lab.classroom.playtest_links import LinkInfo, VisitorInfo
from playtest_lab.web.context import actor, public_url, show_qr, store
from playtest_lab.web.journal.view import View, act
from playtest_lab.web.site import LINK_PATH
from playtest_lab.web.text import plain


def show_links(view: View) -> None:
    shown = view.journal
    links = playtest_links.list_links(store(), actor(), shown.id)
    if not (view.writable or links):
        return
    st.subheader("Playtests by link", anchor=False)
    obstacle = playtest_links.why_no_link(store(), actor(), shown.id)
    if obstacle:
        st.info(obstacle)
    elif view.writable:
        st.caption(
            "Send a link to someone outside the class. With no account, they read one version's rules, "
            "play it, log bugs and answer your survey. They do not see your names or your entries."
        )
    for link in links:
        if link.secret or link.visitors:
            with st.container(border=True):
                _show_link(view, link, works=not obstacle)
    if view.writable and not obstacle:
        _offer_link(view, {link.version_id for link in links if link.secret})


def _offer_link(view: View, shared: set[str]) -> None:
    names = {
        each.id: shorten(each.name, 60) for each in reversed(view.journal.versions) if each.id not in shared
    }
    if not names:
        return
    current = view.journal.current_version_id
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = list(names).index(current) if current in names else 0
        chosen = st.selectbox(
            "Version to share", list(names), first, names.__getitem__, width=260, filter_mode=None
        )
        toast = "The link is ready."
        act(
            "Make a link",
            "make-link",
            playtest_links.share_by_link,
            chosen,
            toast=toast,
            icon=":material/link:",
        )


def _show_link(view: View, link: LinkInfo, works: bool) -> None:
    state = "Link" if link.secret else "Revoked link"
    name = plain(shorten(view.journal.version(link.version_id).name, 60))
    st.markdown(f"**{state} to {name}** · made {view.when(link.created_at)}")
    if link.secret and works:
        show_qr(public_url(f"{LINK_PATH}/{link.secret}"), width=180)
    if link.visitors:
        _show_visitors(link)
    else:
        st.caption("Nobody has played or written yet. What they send appears under Entries.")
    if link.secret:
        with st.popover("Revoke this link", icon=":material/link_off:"):
            st.write(
                "The link stops working for good, and its games stop. Your journal keeps what has arrived."
            )
            toast = "The link is revoked."
            act(
                "Yes, revoke it",
                f"revoke-{link.id}",
                playtest_links.revoke_link,
                link.id,
                toast=toast,
                type="primary",
            )


def _show_visitors(link: LinkInfo) -> None:
    with st.expander(counted(len(link.visitors), "playtester"), key=f"visitors-{link.id}"):
        st.caption(
            "If someone sent only junk, tick them and remove them. Their bugs, surveys and games are "
            "deleted, and their browser can no longer use this link. You can restore entries under More."
        )
        ticked = [
            each.id for each in link.visitors if st.checkbox(_described(each), key=f"visitor-{each.id}")
        ]
        act(
            "Remove them and what they sent",
            f"remove-visitors-{link.id}",
            playtest_links.remove_visitors,
            link.id,
            ticked,
            toast="Removed.",
            disabled=not ticked,
        )


def _described(visitor: VisitorInfo) -> str:
    done = counted(visitor.games, "game"), counted(visitor.bugs, "bug"), counted(visitor.surveys, "survey")
    return f"**{plain(visitor.name)}**: {', '.join(done)}"
