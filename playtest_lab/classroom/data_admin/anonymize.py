"""Takes a student's name out of the places that the app copied it to. What people typed is left alone."""

import json
import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from playtest_engine.game import Json
from playtest_lab.classroom.data_admin.namesakes import InReport, Namesakes
from playtest_lab.classroom.journal.revisions import FORMER_MEMBER
from playtest_lab.classroom.schema.journal import DetailEdit, Entry, Journal, Photo, Revision, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.reports import ReportPassage
from playtest_lab.classroom.schema.tables import Seat, Table
from playtest_lab.classroom.schema.teaching import Assignment, HandIn, Signer

NOTICE = "A student has been erased, and their name taken out of this copy. Its receipt is unchanged."
_SIGNED_FACTS = ("Found in", "Versions", "Written by")


class _Names:
    """Matches a whole name between the marks that the app puts around it, so Ana is not Ana Lopez.

    Where a name may stand several times, the first `spare` of them are namesakes', and stay.
    """

    def __init__(self, names: Iterable[str], namesakes: Namesakes) -> None:
        self.names, self.namesakes = sorted(set(names), key=len, reverse=True), namesakes
        self._listed = self._between(r"^|(?<=, |· |— )|(?<=\()", r"$|, | \(|\)| · ")
        self._credited = self._between(r"(?<=, by )", r"\.(?:\s|$)|$")
        self._reviewing = self._between("^", r" on v\d")

    def _between(self, before: str, after: str) -> re.Pattern[str]:
        return re.compile(f"(?:{before})(?:{'|'.join(map(re.escape, self.names))})(?={after})")

    def listed(self, text: str, spare: int = 0) -> str:
        staying = [match.start() for match in self._listed.finditer(text)][:spare]
        return self._listed.sub(lambda match: match[0] if match.start() in staying else FORMER_MEMBER, text)

    def whole(self, texts: list[str], spare: int = 0) -> list[str]:
        going = [at for at, text in enumerate(texts) if text in self.names][spare:]
        return [FORMER_MEMBER if at in going else text for at, text in enumerate(texts)]

    def credited(self, text: str) -> str:
        return text if self.namesakes.made_game_in(text) else self._credited.sub(FORMER_MEMBER, text)

    def reviewing(self, text: str) -> str:
        return self._reviewing.sub(FORMER_MEMBER, text)


def remove_name(db: Session, person: Person) -> None:
    """Within their class. It must run while the person's rows are still there."""
    earlier = db.scalars(select(Signer.name).where(Signer.person_id == person.id, Signer.name != ""))
    known_as = {person.name, *earlier}
    names = _Names(known_as, Namesakes(db, person, known_as))
    _from_journals(db, person, names)
    of_class = select(HandIn).join(Assignment).where(Assignment.class_id == person.class_id)
    for hand_in in db.scalars(of_class).all():
        # Read apart from its row, so that only one report and its photos is in memory at a time.
        frozen = db.execute(select(HandIn.report).filter_by(id=hand_in.id)).scalar_one()
        if unnamed := _from_report(frozen, names, names.namesakes.in_report(hand_in)):
            db.execute(
                update(HandIn).filter_by(id=hand_in.id).values(report=unnamed),
                execution_options={"synchronize_session": False},
            )
    db.flush()


def _from_journals(db: Session, person: Person, names: _Names) -> None:
    """Credits, and the signatures on imported work."""
    others = names.namesakes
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
        theirs = others.sat_in_original() if column is Seat.label else others.wrote_original(column.class_)
        named = update(column.class_).where(within, column.in_(names.names), ~theirs)
        db.execute(named.values({column: FORMER_MEMBER}))
    for journal in db.scalars(select(Journal).where(Journal.id.in_(journals), Journal.credit != "")).all():
        journal.credit = names.credited(journal.credit)
    branches = select(Version).where(Version.journal_id.in_(journals), Version.credit != "")
    for version in db.scalars(branches).all():
        version.credit = names.credited(version.credit)
    naming = Entry.journal_id.in_(journals), Entry.kind.in_(("playtest", "review"))
    for entry in db.scalars(select(Entry).where(*naming)).all():
        if entry.kind == "review":
            entry.fields = {**entry.fields, "subject": names.credited(entry.fields["subject"])}
        elif set(players := entry.fields["player_names"]) & set(names.names):
            entry.fields = {**entry.fields, "player_names": names.whole(players, others.played_in(entry))}


def _from_report(frozen: bytes, names: _Names, others: InReport) -> bytes | None:
    """None if there is nothing to change. It reads the stored format, which outlives the report's code."""
    try:
        report, original = json.loads(frozen), json.loads(frozen)
        report["authors"] = names.whole(report["authors"], others.members)
        if others.own_group:
            report["subtitle"] = names.listed(report["subtitle"])
        for section in report["sections"]:
            _from_section(section, names, others)
    except (ValueError, LookupError, TypeError):
        # One damaged copy must not make a student impossible to erase.
        return None
    if report == original:
        return None
    if not any(section["id"] == "erasure" for section in report["sections"]):
        notice = {"kind": "paragraph", "text": NOTICE, "style": "note"}
        report["sections"].insert(0, {"id": "erasure", "title": "", "blocks": [notice]})
    return json.dumps(report, ensure_ascii=False).encode()


def _from_section(section: Json, names: _Names, others: InReport) -> None:
    heading: Json = {"text": ""}
    before = ""
    for block in section["blocks"]:
        if block["kind"] == "heading":
            heading = block
            if section["id"] == "reviews":
                block["text"] = names.credited(block["text"])
        elif block["kind"] == "facts":
            typed = [text for label, text in block["rows"] if label not in _SIGNED_FACTS]
            if not (others.wrote_under(heading["text"]) or others.wrote("review", *typed)):
                _from_facts(block["rows"], names)
                if section["id"] == "feedback":
                    heading["text"] = names.reviewing(heading["text"])
        elif block["kind"] == "table" and section["id"] == "contributions" and "Name" in block["header"]:
            _from_contributions(block, names, others)
        elif block["kind"] == "table" and section["id"] == "playtests" and "People" in block["header"]:
            at = block["header"].index("People")
            for row in block["rows"]:
                row[at] = names.listed(row[at], others.players[row[0]])
        elif block["kind"] == "paragraph":
            if (
                block["style"] == "note"
                and block["text"].startswith("— ")
                and not others.wrote("note", before)
            ):
                block["text"] = names.listed(block["text"])
            before = block["text"]


def _from_facts(rows: list[list[str]], names: _Names) -> None:
    for row in rows:
        if row[0] in _SIGNED_FACTS:
            version, mark, signature = row[1].rpartition(" · ")
            row[1] = version + mark + names.listed(signature)
        elif row[0] == "Credit":
            row[1] = names.credited(row[1])


def _from_contributions(table: Json, names: _Names, others: InReport) -> None:
    """Between namesakes, the erased student's row is the one with the counts that their hand-in recorded."""
    own = [f"{(others.own_counts or {}).get(title.lower(), 0):,}" for title in table["header"][1:]]
    rows = sorted(table["rows"], key=lambda row: row[1:] == own)
    for row, name in zip(rows, names.whole([row[0] for row in rows], others.contributors), strict=True):
        row[0] = name
