"""Translates a rulebook, under one set of settings, into the arrays that the interpreter runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playtest_engine.language.forms.advice import advice_block
from playtest_engine.language.forms.rules import holds_for_settings
from playtest_engine.language.forms.things import last_verb
from playtest_engine.language.free_table import add_places_for_cards, has_pieces, is_free_table
from playtest_engine.language.header import Header, slug
from playtest_engine.language.limits import MAX_ROLLED_DICE, TURN_STEPS
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.machine.interpreter import run_aside
from playtest_engine.language.problems import Problem, RulebookError
from playtest_engine.language.text.names import COLORS, RANKS, SUITS
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.reader import read_otherwise
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.text.syntax import name_keys
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.assembler import TooLarge
from playtest_engine.language.translation.attributes import mark_column
from playtest_engine.language.translation.events import check_unused_rules
from playtest_engine.language.translation.flow import build_main
from playtest_engine.language.translation.inventory import Fixed, Inventory, Thing
from playtest_engine.language.translation.layout import Layout
from playtest_engine.language.translation.optimizer import optimize
from playtest_engine.language.translation.pauses import Pause, build_pauses
from playtest_engine.language.translation.redeal import build_guess
from playtest_engine.language.translation.rule_queue import stack_size
from playtest_engine.language.translation.standing import build_standing
from playtest_engine.language.translation.translator import GAME, Translator
from playtest_engine.language.translation.values import Decision, Gap, Mistake, Note, Rule, Value
from playtest_engine.options import Option, Settings, unknown

_READINGS = 5
_NOT_CODE = ("section", "setting")


@dataclass(frozen=True, eq=False)
class Code:
    """The instructions, and the memory that a game starts with, which holds places in them."""

    instructions: list[int]
    memory: list[int]
    personas: dict[str, int]
    word: Callable[[str], int]
    place: Callable[[int], int]
    """Where a label is."""

    @cached_property
    def array(self) -> NDArray[np.int64]:
        return np.array(self.instructions, np.int64)


@dataclass(frozen=True, eq=False)
class Program:
    narrated: Code
    quick: Code
    """The same without its notes, for simulation."""
    inventory: Inventory
    layout: Layout
    notes: list[Note]
    decisions: list[Decision]
    gaps: dict[Gap, int]
    runs: dict[Sentence, int]
    counts: dict[str, int]
    idle: set[Sentence]
    leaks: set[Sentence]
    marks: list[int]
    has_standing: bool
    conflict: str | None
    one: int
    """A cell that holds 1."""
    address: Callable[[int], int]
    pauses: list[Pause]


def build(
    rulebook: Rulebook, header: Header, settings: Settings, cap: int, is_checking: bool = False
) -> Program:
    """Raises RulebookError with every problem that the text has."""
    first_problems: list[Problem] = []
    mixes_piles = False
    for _ in range(_READINGS):
        c = Translator(rulebook, Inventory(int(settings["players"])), header.in_force(settings))
        c.is_checking, c.mixes_piles, c.is_free_table = is_checking, mixes_piles, is_free_table(rulebook)
        try:
            program = _translate(c, header, cap)
        except TooLarge as limit:
            text = (
                f"The rulebook grows past {limit} here, once its named steps are written out. "
                "Make it simpler."
            )
            raise RulebookError([*rulebook.problems, c.last_sentence.problem(text)]) from None
        if c.put_piece_in_pile and not mixes_piles:
            mixes_piles = True
            continue
        if program:
            return program
        first_problems = first_problems or c.problems
        unfit = list(c.unfit.items()) if is_checking else []
        if not [sentence for sentence, node in unfit if read_otherwise(rulebook, sentence, node)]:
            break
    # A sentence that is wrong however it is read gets the message for its most natural reading.
    lines = {problem.line for problem in c.problems}
    problems = [each for each in first_problems if each.line in lines]
    problems += [each for each in c.problems if all(each.line != other.line for other in problems)]
    raise RulebookError([*rulebook.problems, *header.problems, *problems])


def _translate(c: Translator, header: Header, cap: int) -> Program | None:
    _declare_words(c)
    for option in header.options.values():
        if option.name != "players" and option.name not in header.house_rules:
            _declare_setting(c, option, c.settings[option.name])
    members = list(_members(c, c.rulebook.sections, True))
    for sentence, is_on in members:
        _declare(c, sentence, is_on)
    _finish_pieces(c)
    c.lay_out()
    _follow(c, members, "rule")
    _prepare_rules(c)
    asm = c.asm
    load = asm.place(asm.label(), entry=True)
    with c.using(place="load"):
        _follow(c, members, "fact")
    asm.emit(i.HALT)
    start = build_main(c, cap)
    standing, has_standing = build_standing(c)
    c.build_routines()
    if c.is_checking:
        _check(c)
    guess, pauses = build_guess(c), build_pauses(c)
    personas = {
        name: _build_persona(c, persona.sentence, persona.settings)
        for name, persona in header.personas.items()
    }
    c.build_routines()
    if c.problems or c.rulebook.problems or header.problems:
        return None
    kinds = [
        each.chance if each.chance is not None else i.AMONG_CARDS if each.kind == inv.CARD else i.PLAIN
        for each in c.decisions
    ]
    one = asm.constant(1)
    for word in c.marks_set:
        mark_column(c, word)
    asm.memory[i.DECISIONS] = asm.table(kinds) + 1
    memory = [*asm.memory, *[0] * (asm.size() - len(asm.memory) + stack_size(c))]
    memory[i.STACK], memory[i.FUEL] = asm.size(), TURN_STEPS
    optimize(asm, _read_by_narrator(c), c.layout.count)
    codes = []
    for with_notes in (True, False):
        instructions, place = asm.link(with_notes)
        if with_notes:
            run_aside(instructions, memory, place(load))
        own = list(memory)
        own[i.START_ENTRY], own[i.STANDING_ENTRY], own[i.GUESS_ENTRY] = map(place, (start, standing, guess))
        entries = {name: place(label) for name, label in personas.items()}
        codes.append(Code(instructions, own, entries, c.inventory.word, place))
    return Program(
        *(codes[0], codes[1], c.inventory, c.layout, c.notes, c.decisions, c.gaps, c.runs, c.counts),
        *(c.idle - c.live, c.leaks, list(c.marks_set), has_standing, c.conflict, one, asm.address),
        pauses=pauses,
    )


def _read_by_narrator(c: Translator) -> Iterator[int]:
    values = [value for note in c.notes for value in note.values] + [each.picked for each in c.decisions]
    for value in values:
        if isinstance(value, Value):
            yield from (value.at, *([value.home[1].at] if value.home and value.home[1] else []))


def _declare_words(c: Translator) -> None:
    """Words are things too, so all must be numbered before memory is laid out."""
    for word in (*SUITS, *COLORS, *RANKS):
        c.inventory.word(word)
    for sentence in c.rulebook.sentences:
        for part in sentence.node.walk() if sentence.node and not sentence.node.is_a("looks_of") else ():
            if part.category in ("quoted", "new_word", "word"):
                c.inventory.word(part.words)


def _declare_setting(c: Translator, option: Option, value: Any, place: int | None = None) -> Fixed:
    name = option.help.removeprefix("The ").removesuffix(".")
    if option.kind == "choice" and isinstance(option.meanings[0], str):
        words = tuple(map(c.inventory.word, option.meanings))
        setting = Fixed(name, inv.WORD, words[option.choices.index(value)], words)
    elif option.kind == "number":
        setting = Fixed(name, inv.CHANCE, round(value * i.MILLION))
    else:
        setting = Fixed(name, inv.NUMBER, int(option.meaning(value)))
    if place is not None:
        setting.is_of_bot, setting.value = True, place
    c.inventory.give_name(name, setting)
    return setting


def _members(c: Translator, sentences: list[Sentence], is_on: bool) -> Iterator[tuple[Sentence, bool]]:
    """Every piece, definition and rule, with whether the settings have it in the game."""
    was_taken = True
    for sentence in sentences:
        node, holds = sentence.node, True
        if node and node.is_a("variant"):
            with c.reporting(sentence):
                holds = not node.get("condition") or holds_for_settings(c, node["condition"]) != node.says(
                    "unless"
                )
            holds &= not (node.says("otherwise") and was_taken)
            was_taken = holds or (was_taken and node.says("otherwise"))
        elif node and node.is_a("house_rule"):
            holds = c.settings.get(slug(node["quoted"].words)) != "no"
        if not (is_on and holds):
            c.idle |= {*walk([sentence])}
        if node and node.is_a("variant", "house_rule", "pieces_heading"):
            yield from _members(c, sentence.children, is_on and holds)
        elif node and node.category not in _NOT_CODE:
            yield sentence, is_on


def _declare(c: Translator, sentence: Sentence, is_on: bool) -> None:
    node, inventory = sentence.node, c.inventory
    assert node
    piles = len(inventory.piles)
    with c.reporting(sentence), c.using(is_on=is_on):
        if node.category in ("piece", "definition"):
            c.translate(node)
        for part in node.walk() if node.category == "fact" else ():
            if part.is_a("worth", "more_worths"):
                inventory.printed(part["new_name"].words if part.get("new_name") else "value").holders |= {
                    inv.CARD,
                    inv.SPACE,
                    inv.PAWN,
                }
    c.declared_piles += [(sentence, each) for each in inventory.piles[piles:][:1]]


def _finish_pieces(c: Translator) -> None:
    inventory = c.inventory
    if c.is_free_table:
        add_places_for_cards(inventory)
    score = inventory.find("score", inv.Attribute, inv.PLAYER)
    if score and not inventory.find("points", inv.Attribute, inv.PLAYER):
        inventory.give_name("points", score)
    if inventory.aces_are_high:
        for card in [card for card, rank in inventory.rank.values.items() if rank == 1]:
            inventory.rank.values[card] = inventory.value.values[card] = 14
    board = inventory.tracks[0].ids if inventory.tracks else inventory.ids(inv.SPACE)
    spaces = {inventory.position.values[space]: space for space in board}
    for sentence, pawn, position in inventory.starts:
        inventory.things[pawn].place = spaces.get(position, inventory.things[pawn].place)
        if position not in spaces:
            text = f"There is no space {position}. " + (
                "They start at 1." if spaces else "Add a board under “Pieces:”."
            )
            c.problems.append(sentence.problem(text, 0, () if spaces else ("A track of 30 spaces.",)))
    for sentence, space in inventory.drawn:
        with c.reporting(sentence):
            for meaning in sentence.node.listed() if sentence.node else ():
                c.translate(meaning, space)
    counted = (part for s in c.rulebook.sentences if s.node for part in s.node.walk() if part.is_a("roll"))
    if inventory.has_pool and any(
        part.get("things") and part["things"].is_a("several", "as_many") for part in counted
    ):
        like = inventory.things[inventory.plain_dice()[0]]
        for _ in range(MAX_ROLLED_DICE - len(inventory.plain_dice())):
            inventory.spare_dice.append(
                inventory.add(Thing(inv.DIE, like.name, place=inventory.box.ids[0], faces=like.faces))
            )


def _follow(c: Translator, members: list[tuple[Sentence, bool]], category: str) -> None:
    for sentence, is_on in members:
        if sentence.node and sentence.node.category == category:
            with (
                c.reporting(sentence),
                c.using(is_on=is_on, is_idle=not is_on, recent=[]),
                c.asm.skippable() as left_out,
            ):
                if not is_on:
                    c.asm.jump(left_out)
                c.translate(sentence.node)


def _prepare_rules(c: Translator) -> None:
    """What must be known before any event is translated."""
    for space, word in c.inventory.marked:
        c.marks_set[word].add((inv.SPACE, GAME))
        c.asm.memory[mark_column(c, word) + space] = 1
    c.rules["when"] += [replace(rule, about=c.constant(inv.WORD, word)) for rule, word in c.effects]
    for sentence in c.rulebook.sentences:
        for part in sentence.node.walk() if sentence.node else ():
            flags = part.form.flags if part.form else ()
            if "remembers" in flags:
                c.remembered.add(last_verb(part))
            if "tally" in flags and all(rule.node is not part for rule in c.tallies):
                with c.reporting(sentence):
                    c.tallies.append(
                        Rule(sentence, part, True, c.translate(part.get("deed") or part["event"]))
                    )


def _check(c: Translator) -> None:
    """Mistakes that show only in the text as a whole."""
    for sentence, check in c.checks:
        with c.reporting(sentence):
            check()
    check_unused_rules(c)
    c.build_routines()
    if c.is_free_table and not (has_pieces(c.inventory) or c.rulebook.problems):
        text = (
            "The rulebook does not say how to play. Add “On your turn:” or “Each round:”, with "
            "sentences under it. Or list its parts under “Pieces:”, to play it at a free table."
        )
        c.problems.append(
            Problem(
                max((s.line for s in c.rulebook.sentences), default=1),
                1,
                text,
                ("On your turn: Draw a card.",),
            )
        )
    for word, (sentence, node) in c.marks_tested.items():
        if word not in c.marks_set and not c.rulebook.problems:
            known = [c.inventory.things[each].name for each in (*c.marks_set, *c.inventory.title.words)]
            c.report(Mistake(node, str(unknown("Nothing in this game is ever", node.words, known))), sentence)


def _build_persona(c: Translator, sentence: Sentence, settings: dict[str, Option]) -> int:
    asm = c.asm
    entry = asm.place(asm.label(), entry=True)
    own = [
        _declare_setting(c, option, option.default, place) for place, option in enumerate(settings.values())
    ]
    player = Value(inv.PLAYER, i.SEAT, may_be_none=False)
    with c.reporting(sentence), c.using(you=player, bot=player, is_pure=True, keeps_ties=True, place="bot"):
        assert sentence.node
        advice_block(c, sentence.node)
    asm.emit(i.HALT)
    for setting in own:
        c.inventory.names[name_keys(setting.name)].remove(setting)
    return entry
