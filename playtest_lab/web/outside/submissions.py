"""What each of a visitor's forms does. The answer names a table to go to, or has words of thanks."""

from collections.abc import Callable
from dataclasses import dataclass

from playtest_lab.classroom import journal, playtest_links, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.entries import digest
from playtest_lab.classroom.journal.fields import OwnAnswers
from playtest_lab.web.context import store
from playtest_lab.web.outside.forms import OWN_RATING, OWN_WORDS, RATING
from playtest_lab.web.tables.address import whole_number


@dataclass(frozen=True)
class Sent:
    visitor: Actor
    version_id: str
    fields: dict[str, str]
    address: str

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def named(self, start: str) -> dict[str, str]:
        return {
            name.removeprefix(start): text for name, text in self.fields.items() if name.startswith(start)
        }

    def ratings(self, start: str) -> dict[str, int]:
        return {name: whole_number(text, "A rating") for name, text in self.named(start).items()}

    @property
    def key(self) -> str:
        """The fields include a random one for each new form, so only a true repeat is stored once."""
        return digest(sorted(self.fields.items()))


def _play(sent: Sent) -> dict[str, str]:
    people, one_device = (
        whole_number(sent.text("people"), "The number of people"),
        sent.text("devices") == "one",
    )
    return {
        "table": playtest_links.open_visitors_table(
            store(), sent.visitor, sent.version_id, people, one_device
        )
    }


def _join(sent: Sent) -> dict[str, str]:
    return {"table": tables.join_by_code(store(), sent.visitor, sent.text("code"), sent.address)}


def _bug(sent: Sent) -> dict[str, str]:
    happened, expected, kind, severity = map(sent.text, ("happened", "expected", "kind", "severity"))
    journal.log_bug(store(), sent.visitor, sent.version_id, happened, expected, kind, severity, key=sent.key)
    return {"thanks": "Thank you. The designers have your bug. You can log another."}


def _survey(sent: Sent) -> dict[str, str]:
    own: OwnAnswers = {**sent.ratings(OWN_RATING), **sent.named(OWN_WORDS)}
    said = sent.ratings(RATING), sent.text("best"), sent.text("worst")
    if table_id := sent.text("table"):
        journal.answer_survey(store(), sent.visitor, table_id, *said, own_answers=own)
        return {"table": table_id}
    journal.answer_paper_survey(store(), sent.visitor, sent.version_id, *said, key=sent.key, own_answers=own)
    return {
        "thanks": "Thank you. The designers have your answers. If others played too, pass them the phone."
    }


FORMS: dict[str, Callable[[Sent], dict[str, str]]] = {
    "play": _play,
    "join": _join,
    "bug": _bug,
    "survey": _survey,
}
