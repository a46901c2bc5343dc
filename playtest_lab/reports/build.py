"""From a journal and its outline to a report."""

from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.outlines import SECTIONS, Outline, get_outline
from playtest_lab.classroom.store import Store
from playtest_lab.reports.evidence import Showcase
from playtest_lab.reports.model import Report, Section
from playtest_lab.reports.sections import BUILDERS, tallies
from playtest_lab.reports.text import day, rulebook_blocks
from playtest_lab.reports.voice import KEY


def build_report(snapshot: JournalSnapshot, outline: Outline | None = None) -> Report:
    outline = outline or Outline()
    showcase = Showcase(snapshot, outline)
    sections = [
        Section(id=name, title=title, blocks=blocks)
        for name, title in SECTIONS.items()
        if name not in outline.hidden
        and (blocks := rulebook_blocks(outline.prose.get(name, "")) + BUILDERS[name](showcase))
    ]
    # A person working alone is a group that bears their own name.
    group = "" if snapshot.members == [snapshot.group] else snapshot.group
    return Report(
        title=snapshot.title,
        subtitle=" · ".join(filter(None, [group, snapshot.class_name])),
        authors=snapshot.members,
        date=day(snapshot, snapshot.taken_at),
        tallies=tallies(snapshot),
        key=KEY,
        paper=outline.paper,
        sections=sections,
    )


def group_report(store: Store, actor: Actor, journal_id: str) -> Report:
    """The report as its group has arranged it, for the group's members and the staff of its class."""
    return build_report(journal.snapshot(store, actor, journal_id), get_outline(store, actor, journal_id))
