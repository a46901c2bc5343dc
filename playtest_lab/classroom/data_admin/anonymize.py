"""Takes a student's name out of the places that the app copied it to. What people typed is left alone."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from playtest_engine.game import Json
from playtest_lab.classroom.journal.revisions import FORMER_MEMBER
from playtest_lab.classroom.schema.journal import DetailEdit, Entry, Journal, Photo, Revision, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.reports import ReportPassage
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.schema.teaching import Assignment, HandIn, Signer

NOTICE = "A student has been erased, and their name taken out of this copy. Its receipt is unchanged."
_SIGNED_FACTS = ("Found in", "Versions", "Written by")


class _Names:
    """Matches a whole name between the marks that the app puts around it, so Ana is not Ana Lopez."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(set(names), key=len, reverse=True)
        self.listed = self._between(r"^|(?<=, |· |— )|(?<=\()", r"$|, | \(|\)| · ")
        self.credited = self._between(r"(?<=, by )", r"\.(?:\s|$)|$")
        self.reviewing = self._between("^", r" on v\d")

    def _between(self, before: str, after: str) -> Callable[[str], str]:
        pattern = re.compile(f"(?:{before})(?:{'|'.join(map(re.escape, self.names))})(?={after})")
        return lambda text: pattern.sub(FORMER_MEMBER, text)

    def whole(self, text: str) -> str:
        return FORMER_MEMBER if text in self.names else text


def remove_name(db: Session, person: Person) -> None:
    """Within their class. It must run while the person's rows are still there."""
    earlier = db.scalars(select(Signer.name).where(Signer.person_id == person.id, Signer.name != ""))
    names = _Names([person.name, *earlier])
    _from_journals(db, person, names)
    of_class = select(HandIn.id).join(Assignment).where(Assignment.class_id == person.class_id)
    signed = select(Signer.hand_in_id)
    theirs = signed.where(Signer.person_id == person.id)
    namesakes = signed.where(Signer.person_id != person.id, Signer.name.in_(names.names))
    # One at a time, since a report holds its photos.
    for key in db.scalars(of_class.where(HandIn.id.in_(theirs) | HandIn.id.not_in(namesakes))).all():
        frozen = db.execute(select(HandIn.report).where(HandIn.id == key)).scalar_one()
        if unnamed := _from_report(frozen, names):
            db.execute(update(HandIn).where(HandIn.id == key).values(report=unnamed))
    db.flush()


def _from_journals(db: Session, person: Person, names: _Names) -> None:
    """Credits, and the signatures on imported work."""
    journals = select(Journal.id).join(Group, Group.id == Journal.group_id)
    journals = journals.where(Group.class_id == person.class_id).correlate(None)
    entries = select(Entry.id).where(Entry.journal_id.in_(journals)).correlate(None)
    tables = select(Table.id).join(Version, Version.id == Table.version_id)
    signatures: list[tuple[Any, Any]] = [
        *((each.signed, each.journal_id.in_(journals)) for each in (Version, Entry, Photo, DetailEdit)),
        (ReportPassage.signed, ReportPassage.journal_id.in_(journals)),
        (Entry.signed_group, Entry.journal_id.in_(journals)),
        (Revision.signed, Revision.entry_id.in_(entries)),
        (Seat.label, Seat.table_id.in_(tables.where(Version.journal_id.in_(journals)))),
    ]
    for column, within in signatures:
        db.execute(
            update(column.class_).where(within, column.in_(names.names)).values({column: FORMER_MEMBER})
        )
    for journal in db.scalars(select(Journal).where(Journal.id.in_(journals), Journal.credit != "")).all():
        journal.credit = names.credited(journal.credit)
    branches = select(Version).where(Version.journal_id.in_(journals), Version.credit != "")
    for version in db.scalars(branches).all():
        version.credit = names.credited(version.credit)
    naming = Entry.journal_id.in_(journals), Entry.kind.in_(("playtest", "review"))
    for entry in db.scalars(select(Entry).where(*naming)).all():
        if entry.kind == "review":
            entry.fields = {**entry.fields, "subject": names.credited(entry.fields["subject"])}
        else:
            entry.fields = {**entry.fields, "player_names": [*map(names.whole, entry.fields["player_names"])]}


def _from_report(frozen: bytes, names: _Names) -> bytes | None:
    """None if there is nothing to change. It reads the stored format, which outlives the report's code."""
    try:
        report, original = json.loads(frozen), json.loads(frozen)
        report["authors"] = [names.whole(each) for each in report["authors"]]
        report["subtitle"] = names.listed(report["subtitle"])
        for section in report["sections"]:
            for block in section["blocks"]:
                _from_block(section["id"], block, names)
    except (ValueError, LookupError, TypeError):
        # One damaged copy must not make a student impossible to erase.
        return None
    if report == original:
        return None
    if not any(section["id"] == "erasure" for section in report["sections"]):
        notice = {"kind": "paragraph", "text": NOTICE, "style": "note"}
        report["sections"].insert(0, {"id": "erasure", "title": "", "blocks": [notice]})
    return json.dumps(report, ensure_ascii=False).encode()


def _from_block(section: str, block: Json, names: _Names) -> None:
    if block["kind"] == "facts":
        for row in block["rows"]:
            if row[0] in _SIGNED_FACTS:
                version, mark, signature = row[1].rpartition(" · ")
                row[1] = version + mark + names.listed(signature)
            elif row[0] == "Credit":
                row[1] = names.credited(row[1])
    elif block["kind"] == "table":
        column = {"contributions": "Name", "playtests": "People"}.get(section)
        if column in block["header"]:
            at = block["header"].index(column)
            for row in block["rows"]:
                row[at] = names.listed(row[at])
    elif block["kind"] == "paragraph" and block["style"] == "note" and block["text"].startswith("— "):
        block["text"] = names.listed(block["text"])
    elif block["kind"] == "heading" and section in ("feedback", "reviews"):
        block["text"] = (names.reviewing if section == "feedback" else names.credited)(block["text"])
