"""The manual's examples, each with the place where it stands. Through them every form can be found."""

from dataclasses import dataclass
from functools import cache
from types import ModuleType

from playtest_engine.language.editing.draft import Draft
from playtest_engine.language.forms import CHAPTERS
from playtest_engine.language.reference import EXAMPLE_PIECES
from playtest_engine.language.text.grammar import FORMS, Form
from playtest_engine.language.text.outline import Sentence, outline
from playtest_engine.language.text.reader import category_under
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import keys_of

_HOMES = ("sentence", "section", "piece", "setting")


@dataclass(frozen=True)
class Example:
    form: Form
    text: str
    chapter: str
    home: str
    """The category of the place where it stands."""
    read: tuple[tuple[str, Node | None], ...]
    """Its sentences. One that uses a name which the example itself gives has no tree."""
    keys: frozenset[str]
    help_keys: frozenset[str]


@cache
def manual_game() -> Draft:
    return Draft(f'{EXAMPLE_PIECES}\nOn your turn:\n  Choose one:\n    "Hold"\n    "Go on"\n')


def title_of(chapter: ModuleType) -> str:
    return (chapter.__doc__ or "").partition("\n")[0]


@cache
def examples() -> list[Example]:
    found = []
    for chapter in CHAPTERS:
        title = title_of(chapter)
        for form in (each for each in FORMS.values() if each.translate.__module__ == chapter.__name__):
            about = frozenset(keys_of(" ".join([form.help, title, *form.patterns]).replace("/", " ")))
            for text in form.examples:
                readings = {home: _read(outline(text), home) for home in _HOMES}
                home = max(_HOMES, key=lambda home: _fit(form, readings[home]))
                found.append(
                    Example(form, text, title, home, readings[home], frozenset(keys_of(text)), about)
                )
    return found


def _fit(form: Form, read: tuple[tuple[str, Node | None], ...]) -> tuple[bool, bool]:
    uses_form = any(part.form is form for _, node in read if node for part in node.walk())
    return read[0][1] is not None, uses_form


def _read(sentences: list[Sentence], category: str) -> tuple[tuple[str, Node | None], ...]:
    found: list[tuple[str, Node | None]] = []
    for each in sentences:
        each.node = None if each.label else manual_game().read(each.text, category, bool(each.children))
        found += [(each.text, each.node), *(_read(each.children, category_under(each)) if each.node else ())]
    return tuple(found)
