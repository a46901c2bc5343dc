"""Who may watch, join and run a table."""

from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.tables.model import TableInfo


def is_staff(actor: Actor, table: TableInfo) -> bool:
    return table.class_id in actor.staff_of


def may_join(actor: Actor, table: TableInfo) -> bool:
    """A class's table is for that class. A table outside any class is for whoever has its code.

    Visitors sit only with visitors of the same link, so they never learn a student's name.
    """
    if table.link_id or actor.link_id:
        return table.shared and table.link_id == actor.link_id
    return table.shared and (table.class_id is None or actor.belongs_to(table.class_id))


def may_watch(actor: Actor, table: TableInfo) -> bool:
    return (
        actor.person_id in (table.host_id, *table.people)
        or actor.group_id in (table.group_id, table.authors_id)
        or is_staff(actor, table)
        or (table.shared and not table.link_id and actor.belongs_to(table.class_id))
    )


def require_watcher(actor: Actor, table: TableInfo) -> None:
    if not may_watch(actor, table):
        raise Refused("That table is not open to you; ask its host for the table's code.")


def require_player(actor: Actor, table: TableInfo) -> list[int]:
    seats = table.seats_of(actor.person_id)
    if not seats:
        raise Refused("Only the players at this table can do that.")
    return seats


def require_seat(actor: Actor, table: TableInfo, seat: int) -> None:
    if seat not in table.seats_of(actor.person_id):
        raise Refused("That is not your seat.")


def may_lead(actor: Actor, table: TableInfo, host_absent: bool) -> bool:
    """The host and the staff run a table, and any player does while the host is absent."""
    if actor.person_id == table.host_id or is_staff(actor, table):
        return True
    return host_absent and actor.person_id in table.people
