"""Journals, their rules versions, entries with every revision, and photos."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, LargeBinary, String, Text, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from playtest_engine.game_ref import GameRef
from playtest_lab.classroom.schema.base import Base, Id, Moment, new_id, now


class _Authored:
    id: Mapped[str] = mapped_column(Id, primary_key=True, default=new_id)
    author_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("people.id", ondelete="SET NULL"), index=True
    )
    signed: Mapped[str] = mapped_column(Text, default="")
    """The author's name on imported or copied work, whose author has no row here."""
    created_at: Mapped[datetime] = mapped_column(Moment, default=now)


class Journal(_Authored, Base):
    __tablename__ = "journals"

    group_id: Mapped[str] = mapped_column(Id, ForeignKey("groups.id", ondelete="CASCADE"), index=True)
    title: Mapped[str] = mapped_column(Text)
    goal: Mapped[str] = mapped_column(Text, default="")
    players: Mapped[str] = mapped_column(Text, default="")
    materials: Mapped[str] = mapped_column(Text, default="")
    credit: Mapped[str] = mapped_column(Text, default="")
    questions: Mapped[list[dict[str, str]]] = mapped_column(JSON, default=list, server_default="[]")
    """Those that the group added to its survey."""
    origin: Mapped[str] = mapped_column(String(16), default="own")
    """`own`, `copy` (of a worked example, or of a former group's journal) or `import`."""
    current_number: Mapped[int] = mapped_column(default=1)
    """The version that the group is working on. A number, since a key would make the tables a cycle."""
    changed_at: Mapped[datetime] = mapped_column(Moment, default=now)
    """Moves with every change to anything in the journal."""
    deleted_at: Mapped[datetime | None] = mapped_column(Moment)


class Version(_Authored, Base):
    """Its rules never change once written, so that whatever was played or measured on it stays true."""

    __tablename__ = "versions"
    __table_args__ = (UniqueConstraint("journal_id", "number"),)

    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"))
    parent_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("versions.id", ondelete="SET NULL"), index=True
    )
    number: Mapped[int]
    label: Mapped[str] = mapped_column(Text, default="")
    game_id: Mapped[str | None] = mapped_column(Text)
    """None for rules that exist only on paper."""
    game_language: Mapped[str] = mapped_column(Text, default="", server_default="")
    game_source: Mapped[str] = mapped_column(Text, default="", server_default="")
    """These two are empty for an installed game."""
    settings: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    rulebook: Mapped[str] = mapped_column(Text)
    house_rules: Mapped[list[str]] = mapped_column(JSON, default=list)
    credit: Mapped[str] = mapped_column(Text, default="")
    published_at: Mapped[datetime | None] = mapped_column(Moment, index=True)
    published_note: Mapped[str] = mapped_column(Text, default="")

    @property
    def game(self) -> GameRef | None:
        return game_ref(self.game_id, self.game_language, self.game_source) if self.game_id else None

    @game.setter
    def game(self, ref: GameRef | None) -> None:
        self.game_id, self.game_language, self.game_source = (
            (ref.id, ref.language, ref.source) if ref else (None, "", "")
        )


IS_CURRENT = (Version.journal_id == Journal.id) & (Version.number == Journal.current_number)
"""Joins a journal to its current version, whose game is the one that the journal is about."""


def game_ref(game_id: str, language: str, source: str, digest: str = "") -> GameRef:
    """From stored columns. A text's digest is always worked out from the text."""
    return GameRef.of_source(game_id, language, source) if language else GameRef(game_id, digest)


class DetailEdit(_Authored, Base):
    """One edit to a prototype's details or to a version's name."""

    __tablename__ = "journal_changes"
    __table_args__ = (UniqueConstraint("journal_id", "number"),)

    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"))
    number: Mapped[int]
    version_number: Mapped[int | None]
    part: Mapped[str] = mapped_column(String(16))
    """`title`, `goal`, `players`, `materials` or `question`. Of a version, `name` or `published`.

    Only an import ends a publication in this log.
    """
    before: Mapped[str] = mapped_column(Text)
    after: Mapped[str] = mapped_column(Text)


class Entry(_Authored, Base):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("journal_id", "kind", "number"),)

    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"))
    version_id: Mapped[str] = mapped_column(Id, ForeignKey("versions.id", ondelete="CASCADE"), index=True)
    kind: Mapped[str] = mapped_column(String(16))
    """`bug`, `patch`, `note`, `playtest`, `survey`, `results` or `review`."""
    number: Mapped[int]
    fields: Mapped[dict[str, Any]] = mapped_column(JSON)
    """Checked against the kind's model in `journal.fields`."""
    evidence: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    revision: Mapped[int] = mapped_column(default=1)
    outside: Mapped[bool] = mapped_column(default=False)
    """Written by another group, or by a visitor who came by a playtest link."""
    from_group_id: Mapped[str | None] = mapped_column(
        Id, ForeignKey("groups.id", ondelete="SET NULL"), index=True
    )
    signed_group: Mapped[str] = mapped_column(Text, default="")
    """That group's name, on imported work. On a visitor's work, `link_room.OUTSIDE`."""
    imported: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It came from an archive or a worked example, so it ticks no step of a lab."""
    key: Mapped[str | None] = mapped_column(String(64), unique=True)
    """A digest of what the sender called it, so that sending it twice stores it once."""
    deleted_at: Mapped[datetime | None] = mapped_column(Moment)


class Revision(_Authored, Base):
    """An entry's fields after each edit. An entry that was never edited has none."""

    __tablename__ = "entry_revisions"
    __table_args__ = (UniqueConstraint("entry_id", "number"),)

    entry_id: Mapped[str] = mapped_column(Id, ForeignKey("entries.id", ondelete="CASCADE"))
    number: Mapped[int]
    fields: Mapped[dict[str, Any]] = mapped_column(JSON)


class Photo(_Authored, Base):
    __tablename__ = "photos"

    journal_id: Mapped[str] = mapped_column(Id, ForeignKey("journals.id", ondelete="CASCADE"), index=True)
    caption: Mapped[str] = mapped_column(Text, default="")
    cover: Mapped[bool] = mapped_column(default=False)
    card_name: Mapped[str | None] = mapped_column(String(16), index=True)
    """Of a photo for cards or spaces: what rulebooks call it."""
    width: Mapped[int]
    height: Mapped[int]
    data: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    deleted_at: Mapped[datetime | None] = mapped_column(Moment)


class Draft(Base):
    """A group's unfinished edit of one version's rulebook. It has no author: the whole group writes it."""

    __tablename__ = "rulebook_drafts"

    version_id: Mapped[str] = mapped_column(
        Id, ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True
    )
    text: Mapped[str | None] = mapped_column(Text)
    """None once it was saved or thrown away: the draft is then the version's own text."""
    revision: Mapped[int] = mapped_column(default=0)
    received: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    """The number of the last edit from each browser tab, so that an edit sent twice is applied once."""
    saves: Mapped[list[str]] = mapped_column(JSON, default=list)
    """The ids of the versions that this draft was saved as, in order. Late edits follow it there."""
    changed_at: Mapped[datetime] = mapped_column(Moment, default=now)
