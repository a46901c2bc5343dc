"""Blind playtests: a link shares one version with people who have no account."""

from playtest_lab.classroom.playtest_links.links import (
    LinkInfo,
    VisitorInfo,
    allow_links,
    list_links,
    remove_visitors,
    revoke_link,
    share_by_link,
    why_no_link,
)
from playtest_lab.classroom.playtest_links.visits import (
    Invitation,
    admit_visitor,
    invitation,
    is_own_link,
    open_visitors_table,
    visitor_on,
)

__all__ = [
    "Invitation",
    "LinkInfo",
    "VisitorInfo",
    "admit_visitor",
    "allow_links",
    "invitation",
    "is_own_link",
    "list_links",
    "open_visitors_table",
    "remove_visitors",
    "revoke_link",
    "share_by_link",
    "visitor_on",
    "why_no_link",
]
