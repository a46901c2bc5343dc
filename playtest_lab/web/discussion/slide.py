"""What every slide is made with. A slide is one piece of HTML, so a redraw costs one message."""

from dataclasses import astuple, dataclass, field

from playtest_engine.wording import shorten
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.discussion import ClassWork, GroupWork, Showing, Topic
from playtest_lab.web.journal.markup import Html, element


@dataclass
class Slide:
    actor: Actor
    work: ClassWork
    topic: Topic
    names: bool
    offered: dict[str, Showing] = field(default_factory=dict)
    """What its buttons open. The browser only says which of these was tapped."""

    def typed(self, text: str, limit: int = 160) -> Html:
        """Masked before it is cut, so that no half of a name is left."""
        return element("bdi", shorten(self.work.mask(text), limit))

    def button(self, showing: Showing, label: str, about: str, css: str = "") -> Html:
        key = " ".join(map(str, astuple(showing)))
        self.offered[key] = showing
        return element("button", label, css=css, data_open=key, aria_label=about, title=about)

    def buttons(self, work: GroupWork, version_id: str, replay: Showing | None) -> Html:
        watch = [self.button(replay, "▶ Replay", f"Replay: {work.name}")] if replay else []
        rules = self.button(Showing(version_id), "Rules", f"Rules: {work.name}")
        return element("span", *watch, rules, css="buttons")


def whole(headline: str, *parts: str) -> Html:
    return element("section", element("h1", headline), *parts)


def note(*sentences: str) -> Html:
    return element("p", " ".join(filter(None, sentences)), css="note")


def bar(share: float) -> Html:
    return element("span", element("i", style=f"width:{share:.1%}"), css="bar", aria_hidden="true")
