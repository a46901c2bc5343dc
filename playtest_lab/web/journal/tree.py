"""The versions of a journal, drawn as a tree: a row for each, and a lane for each branch."""

from collections import defaultdict
from dataclasses import dataclass

from playtest_lab.classroom.journal import JournalSnapshot
from playtest_lab.classroom.journal.loop import lineage
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.web.journal.markup import element, show, tag


@dataclass(frozen=True)
class Row:
    version: RulesVersion
    lane: int
    parent_row: int | None


def lay_out(journal: JournalSnapshot) -> list[Row]:
    """The line that leads to the current version runs straight down, and side branches step right."""
    main = set(lineage(journal, journal.current_version_id))
    children: dict[str | None, list[RulesVersion]] = defaultdict(list)
    for version in sorted(journal.versions, key=lambda each: (each.id in main, each.number)):
        children[version.parent_id].append(version)
    rows: list[Row] = []
    waiting = [Row(root, 0, None) for root in reversed(children[None])]
    while waiting:
        row = waiting.pop()
        for n, child in enumerate(reversed(children[row.version.id])):
            waiting.append(Row(child, row.lane + (n > 0), len(rows)))
        rows.append(row)
    return rows


def show_tree(journal: JournalSnapshot, chosen_id: str) -> None:
    rows, items = lay_out(journal), []
    reverted = {patch.version_id for patch in journal.patches if patch.verdict == "revert"}
    for n, row in enumerate(rows):
        version, css, style = row.version, [], f"--lane:{row.lane}"
        origin = version.credit or "A starting point"
        if row.parent_row is not None:
            parent = rows[row.parent_row]
            css.append("jn-child")
            style += f";--from:{parent.lane};--rows:{n - row.parent_row}"
            origin = ". ".join([f"From v{parent.version.number}", *journal.option_changes(version)])
        current = version.id == journal.current_version_id
        tags = [tag("current" * current, "good"), tag("published" * version.published, "info")]
        tags.append(tag("reverted" * (version.id in reverted), "bad"))
        number = element("span", f"v{version.number} ", css="jn-name")
        items.append(
            element(
                "li",
                element("div", number, *tags, " ", version.label),
                element("div", origin, css="jn-meta"),
                css=" ".join(css + ["jn-now"] * current),
                style=style,
                aria_current="true" * (version.id == chosen_id),
            )
        )
    show(element("ol", *items, css="jn-tree", aria_label="Versions"))
