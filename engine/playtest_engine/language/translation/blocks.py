"""Sentences in order, and who carries each one out."""

from dataclasses import replace
from itertools import takewhile

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import as_list, members, narrowed, new_list
from playtest_engine.language.translation.decisions import act
from playtest_engine.language.translation.inventory import PLAYER, THINGS
from playtest_engine.language.translation.picks import pick
from playtest_engine.language.translation.rewording import BOTH, sides
from playtest_engine.language.translation.rule_queue import settle
from playtest_engine.language.translation.selections import kind_of, need, phrase, resolve
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.turn_order import in_order_of_play
from playtest_engine.language.translation.values import Attempt, Mistake, Outcome, Test, Value, Wanted


def block(c: Translator, sentences: list[Sentence]) -> None:
    """Runs the sentences. What they mention can be "it" until the block ends."""
    handed_down, previous = c.outcome, None
    todo = [each for each in sentences if not each.label]
    worded = [each for each in sentences if each.label == "in words"]
    with c.using(recent=c.recent, guard=None, attempt=None):
        while todo:
            sentence = todo.pop(0)
            while worded and worded[0].number < sentence.number:
                _tell_in_words(c, worded.pop(0))
            if c.is_idle:
                c.note_liveness(sentence)
            if sentence.node is None:
                # It could have mentioned anything, so "it" in the next sentences cannot be judged.
                c.recent = [*(Value(kind, i.ZERO) for kind in THINGS), *c.recent[-6:]]
                continue
            others = list(takewhile(_is_otherwise, todo))
            del todo[: len(others)]
            outcome = None if todo else handed_down
            if todo and _reads_outcome(todo[0]):
                outcome = previous if previous and _reads_outcome(sentence) else _new_outcome(c)
            with c.reporting(sentence), c.using(outcome=outcome, previous=previous, otherwise=others):
                c.translate(sentence.node)
                if c.otherwise:
                    with c.reporting(c.otherwise[0]):
                        raise Mistake(None, "“Otherwise” must come straight after a sentence with “If”.")
            previous = outcome
    for sentence in worded:
        _tell_in_words(c, sentence)


def _tell_in_words(c: Translator, sentence: Sentence) -> None:
    c.note_liveness(sentence)
    with c.using(sentence=sentence):
        c.say("{0}", sentence.text, kind="words")


def _is_otherwise(sentence: Sentence) -> bool:
    return sentence.node is not None and sentence.node.is_a("otherwise")


def _reads_outcome(sentence: Sentence) -> bool:
    return sentence.node is not None and sentence.node.is_a("if_done")


def _new_outcome(c: Translator) -> Outcome:
    return Outcome(*(c.asm.new_list(c.inventory.players) for _ in range(3)))


def branch(c: Translator, node: Node, was_reachable: bool) -> None:
    """One arm of an "If". One that the settings rule out is no part of this game."""
    with c.using(recent=c.recent, is_idle=c.is_idle or (was_reachable and not c.asm.reachable)):
        c.note_liveness(c.sentence)
        c.translate(node)


def clause(
    c: Translator, subject: Node | None, actions: Node, is_optional: bool, in_turn: bool = False
) -> None:
    """Has whoever `subject` names, or else you, carry out `actions`."""
    asm, outcome, guard = c.asm, c.outcome, c.guard
    for items in (outcome.did, outcome.could_not, outcome.did_not) if outcome else ():
        asm.copy(items, i.ZERO)
    parts = actions.listed()
    is_block = parts[-1].is_a("indented_actions")
    is_joint = len(parts) == 1 and not is_optional and bool(parts[0].form and "joint" in parts[0].form.flags)
    with asm.skippable() as end, c.using(guard=None, keeps_ties=is_joint):
        actors, stops = (None, False) if subject is None else _actors(c, subject, is_optional, end)
        if actors and in_turn:
            actors = in_order_of_play(c, actors)
        with c.using(keeps_ties=False):
            if actors is None:
                attempt(c, actions, is_optional, guard)
            elif is_joint:
                if guard:
                    actors = narrowed(c, actors, Test(lambda each, no: _check_guard(c, guard, each, no)))
                with c.using(subject=actors), asm.only_if(as_list(c, actors).at, i.MORE, i.ZERO):
                    attempt(c, actions, False, None)
            else:
                with members(c, actors) as (actor, _), c.using(subject=actor, recent=c.recent):
                    attempt(c, actions, is_optional, guard, end if stops else None)
                    mentioned = c.recent
                if not actors.is_list:
                    c.recent = mentioned if _is_you(subject) else [*mentioned, actors]
                elif not is_block and not stops:
                    c.mention(actors)
    settle(c)


def _is_you(subject: Node | None) -> bool:
    return subject is not None and subject.is_a("you")


def _actors(c: Translator, subject: Node, is_optional: bool, end: int) -> tuple[Value, bool]:
    """Who acts, and whether the first to do so is the only one."""
    if any(each.is_a("some", "several") for each in sides(subject, BOTH)) and subject.is_a(*BOTH):
        joined = new_list(c, PLAYER)
        for each in sides(subject, BOTH):
            with members(c, need(_actors(c, each, False, end)[0], (PLAYER,), each)) as (player, _):
                c.asm.push_once(joined.at, player.at)
        return joined, False
    found = phrase(c, subject, (PLAYER, *THINGS))
    if isinstance(found, Value) or found.mode in (v.THE, v.EVERY):
        return resolve(c, found, (PLAYER,)), False
    assert isinstance(found, Wanted)
    is_player = kind_of(c, subject, (PLAYER,)) == PLAYER
    if is_player and c.tested and not found.description.is_other and not found.description.is_random:
        with c.using(tested=None):
            return narrowed(c, resolve(c, found, (PLAYER,)), _is(c, c.you or c.tested)), False
    if is_player and is_optional and not found.description.is_random:
        return in_order_of_play(c, resolve(c, found, (PLAYER,)), after=True), True
    if found.description.rankings and c.keeps_ties:
        return resolve(c, found, (PLAYER,)), False
    with c.using(attempt=Attempt(end, end, prompt=f"Choose {subject.words[0].lower()}{subject.words[1:]}")):
        return pick(c, subject, "choose", ()), False


def _is(c: Translator, player: Value) -> Test:
    return Test(lambda each, no: c.asm.jump_if(each.at, i.UNEQUAL, player.at, no))


def _check_guard(c: Translator, guard: Node, actor: Value | None, no: int) -> None:
    with c.using(subject=actor or c.subject):
        if guard.says("unless"):
            with c.asm.skippable() as yes:
                c.translate(guard["condition"], yes)
                c.asm.jump(no)
        else:
            c.translate(guard["condition"], no)


def attempt(
    c: Translator, actions: Node, is_optional: bool, guard: Node | None, stop: int | None = None
) -> None:
    asm, outcome, success = c.asm, c.outcome, c.success
    with asm.skippable() as left_out:
        if guard:
            _check_guard(c, guard, None, left_out)
        is_bare_block = actions.listed()[0].is_a("indented_actions") and not (is_optional or c.subject)
        if is_bare_block:
            with c.using(attempt=None):
                block(c, c.sentence.children)
            return
        is_watched = outcome or stop is not None or success is not None
        status = asm.fresh(i.ZERO) if is_watched else None
        if not actions.listed()[0].is_a("indented_actions") or is_optional:
            c.count_run()
        with asm.skippable() as end:
            tried = Attempt(end, end, status, is_optional, is_optional, is_handled=outcome is not None)
            with c.using(attempt=tried, outcome=None, success=None, tested=None):
                act(c, actions)
        if status is None:
            return
        who = c.anyone()
        who = replace(who, at=who.at + 1) if who.is_list else who
        with asm.only_if(status, i.EQUAL, i.ZERO):
            if outcome:
                asm.push(outcome.did, who.at)
            if success is not None:
                asm.put(success, 1)
            asm.jump(left_out if stop is None else stop)
        if outcome:
            asm.push(outcome.did_not, who.at)
            with asm.only_if(status, i.EQUAL, asm.constant(i.NOTHING)):
                asm.push(outcome.could_not, who.at)
