"""The rules in force, each with its line in the text, so that a table can point at one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from playtest_engine.game import Json
from playtest_engine.language.printout import FOR_DESIGNERS
from playtest_engine.language.program import Program
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.translation import inventory as inv

if TYPE_CHECKING:
    from playtest_engine.language.game import RulebookGame


def rule_lines(game: "RulebookGame", program: Program) -> list[Json]:
    """Sentences that share a line of the text share an entry. The settings come last, with line 0."""
    entries: dict[int, Json] = {}
    sections = [each for each in game.parsed.sections if each.label not in ("game", "by")]
    for sentence, depth in _in_force(sections, 0, program):
        entry = entries.setdefault(sentence.line, {"line": sentence.line, "depth": depth, "text": ""})
        entry["text"] = f"{entry['text']} {_written(sentence)}".strip()
    settings = [{"line": 0, "depth": 1, "text": text} for text in _settings(game, program.inventory)]
    return [*entries.values(), *[{"line": 0, "depth": 0, "text": "Settings:"}] * bool(settings), *settings]


def _in_force(sentences: list[Sentence], depth: int, program: Program) -> Iterator[tuple[Sentence, int]]:
    for sentence in sentences:
        is_empty = sentence.children and all(each in program.idle for each in walk(sentence.children))
        if not (
            is_empty or sentence in program.idle or (sentence.node and sentence.node.is_a(*FOR_DESIGNERS))
        ):
            yield sentence, depth
            yield from _in_force(sentence.children, depth + 1, program)


def _written(sentence: Sentence) -> str:
    if sentence.label == "row":
        return " ".join(sentence.text)
    if sentence.label:
        return f"{sentence.label.capitalize()}: {sentence.text}"
    return f"{sentence.letter} is " * bool(sentence.letter) + sentence.text + ".:"[bool(sentence.children)]


def _settings(game: "RulebookGame", inventory: inv.Inventory) -> Iterator[str]:
    for option in game.header.options.values():
        called = option.help.removesuffix(".")
        fixed = inventory.find(called.removeprefix("The "), inv.Fixed)
        if fixed is None or fixed.is_of_bot:
            continue
        if fixed.kind == inv.WORD:
            yield f'{called} is "{inventory.things[fixed.value].name}".'
        elif fixed.kind == inv.CHANCE:
            yield f"{called} is {fixed.value / 10_000:g}%."
        elif option.kind == "choice":
            yield f"{called} is {'on' if fixed.value else 'off'}."
        else:
            yield f"{called} is {fixed.value}."
