"""In the sample class, and nowhere else, a visitor may step into anyone's place."""

from sqlalchemy import func, select

from playtest_lab.classroom.access import Refused, Role
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.journal import Entry
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import Store


def mark_as_sample(store: Store) -> None:
    with store.writing() as db:
        if db.scalar(select(Person.id)) is not None:
            raise Refused("A database with people in it cannot become the sample class.")
        codes.set_site_value(db, "sample", "yes")


def step_in(store: Store, browser: Browser, role: Role) -> None:
    """Sign in as the sample's busiest person of that role."""
    with store.writing() as db:
        if codes.site_value(db, "sample") is None:
            raise Refused("This is not the sample class.")
        written = select(func.count()).where(Entry.author_id == Person.id).scalar_subquery()
        person = db.scalar(
            select(Person).where(Person.role == role).order_by(written.desc(), Person.created_at)
        )
        if person is None:
            raise Refused(f"The sample class has no {role}.")
        identity.sign_in(db, browser.token, person)
