"""Asking a player, and what happens when an action is declined or cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.inventory import (
    PLAYER,
)
from playtest_engine.language.translation.rewording import spelled_out
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.triggers import is_reacting
from playtest_engine.language.translation.values import Attempt, Decision, Mistake, Value

YES = "yes"
"""The kind of a decision that is only whether to do something."""
_OWN_WORDS = {"their": "your", "they": "you", "them": "you"}


class Probed(Exception):
    """Stops the translation of an action once it is known whether it could be done."""


def attempt_of(c: Translator) -> Attempt:
    if c.attempt is None or (c.is_pure and c.attempt.probe is None):
        raise Mistake(None, "Nobody can make a choice here. Name one thing, with “the”.")
    return c.attempt


def begin(c: Translator) -> None:
    """The action is possible. If it is optional and the player has not been asked yet, ask now."""
    attempt = attempt_of(c)
    if attempt.probe is not None:
        raise Probed
    if attempt.is_optional:
        with deciding(c):
            options = c.asm.table([1, i.DECLINE])
            answer = ask(c, "do", Value(YES, options, is_list=True), label=_escaped(instruction(c)))
        take_answer(c, answer)


def fail(c: Translator, what: str = "", *fixes: str) -> None:
    """The action cannot be done, or not in full. With `what`, that is a gap unless the text provides."""
    attempt = attempt_of(c)
    if attempt.probe is not None:
        c.asm.jump(attempt.probe)
        return
    if attempt.status is not None:
        c.asm.put(attempt.status, i.NOTHING)
    if what and not attempt.is_handled and not attempt.was_offered:
        c.gap(what, *(fixes or ("If you cannot, draw a card.", "If you cannot, do nothing.")))
    if attempt.is_optional:
        c.asm.jump(attempt.end)


def require(c: Translator, x: int, test: int, y: int, what: str = "", *fixes: str) -> None:
    """Skips the action, as one that cannot be done, unless the test holds."""
    with c.asm.skippable() as fine:
        c.asm.jump_if(x, test, y, fine)
        fail(c, what, *fixes)
        c.asm.jump(attempt_of(c).skip)


@contextmanager
def deciding(c: Translator) -> Iterator[None]:
    """In "Everyone at once", options are listed only once all have got here, and act once all have chosen."""
    is_outermost = c.together and not c.is_deciding and attempt_of(c).probe is None
    if c.together and is_outermost:
        c.asm.emit(i.SWITCH, *c.together[1:])
    with c.using(is_deciding=True, restarts=(*c.restarts, c.asm.place(c.asm.label()))):
        yield
    if c.together and is_outermost:
        c.asm.emit(i.SWITCH, *c.together[1:])


def instruction(c: Translator) -> str:
    attempt = attempt_of(c)
    if attempt.action and attempt.action.is_a("indented_actions"):
        return ". ".join(line.text for line in c.sentence.children if line.node)
    return attempt.prompt or order_of(c, attempt.action)


def order_of(c: Translator, action: Node | None) -> str:
    """An action as an order: "discards their hand" is "Discard your hand"."""
    words = (action.words if action else "").split() or ["do", "it"]
    at = int(words[0].lower() == "secretly")
    if words[at].lower().endswith("s") and not words[at].lower().endswith("ss"):
        words[at] = words[at][: -2 if words[at].lower().endswith(("sses", "shes", "ches", "goes")) else -1]
    text = " ".join(_OWN_WORDS.get(word, word) if c.subject and word != "them" else word for word in words)
    return text[0].upper() + text[1:]


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def ask(
    c: Translator,
    verb: str,
    options: Value,
    label: str = "",
    picked: Value | None = None,
    chance: int | None = None,
    prompt: str = "",
    labels: tuple[str, ...] = (),
) -> Value:
    asm, player, attempt = c.asm, c.actor(), attempt_of(c)
    if c.together and player.at != c.together[0].at:
        raise Mistake(None, "Under “Everyone at once”, players can only make their own choices.")
    order = instruction(c)
    if attempt.is_optional:
        order = f"You may {order[0].lower()}{order[1:]}"
    label = label or f"{verb.capitalize()} {{0}}"
    c.decisions.append(
        Decision(
            verb,
            options.kind,
            prompt or order,
            label,
            c.line,
            asm.room[options.at],
            chance,
            picked,
            labels,
            attempt.is_optional and is_reacting(c),
            restarts=c.restarts if c.is_deciding else (),
        )
    )
    asm.entries += map(asm.place_of, c.decisions[-1].restarts)
    answer = asm.temp()
    is_composing = i.ZERO if picked is None else picked.at
    asm.emit(i.ASK, player.at, options.at, answer, is_composing, len(c.decisions) - 1)
    if c.together:
        asm.emit(i.SWITCH, asm.temp(), c.together[2])
    else:
        asm.emit(i.WAIT)
    return replace(options, at=answer, is_list=False, is_in_order=False, may_be_none=False)


def take_answer(c: Translator, answer: Value) -> None:
    """Ends the sentence for a player who declined."""
    attempt = attempt_of(c)
    if attempt.is_optional:
        with c.asm.only_if(answer.at, i.EQUAL, c.asm.constant(i.DECLINE)):
            c.asm.copy(answer.at, i.ZERO)
            if attempt.status is not None:
                c.asm.put(attempt.status, i.DECLINE)
            c.asm.jump(attempt.end)
        attempt.is_optional = False


def could_not(verb: str) -> str:
    return f"a player could not {verb}"


def plain_order(sentence: Node | None) -> Node | None:
    """The actions of an order such as "Play a card", whose being possible decides what is on offer."""
    if sentence and sentence.is_a("and_then"):
        sentence = sentence["first"]
    if sentence is None or not sentence.is_a("who_does_what") or sentence.says("may", "can"):
        return None
    subject, actions = sentence.get("things"), sentence["actions"]
    is_yours = subject is None or subject.is_a("you")
    return actions if is_yours and not actions["item"].is_a("indented_actions") else None


def check_possible(c: Translator, actions: Node, no: int) -> None:
    """Jumps unless the actor could begin `actions` now."""
    with c.asm.skippable() as yes:
        attempt = Attempt(no, no, probe=no)
        with c.using(attempt=attempt, recent=c.recent, is_pure=True, outcome=None), suppress(Probed):
            act(c, actions)
        c.asm.jump(yes)


def act(c: Translator, actions: Node) -> None:
    """Translates one action, or several joined by "and"."""
    attempt, start = attempt_of(c), c.asm.place(c.asm.label())
    for action in _one_by_one(c, actions):
        assert action.form
        with c.asm.skippable() as attempt.skip, c.using(restarts=(start, c.asm.place(c.asm.label()))):
            attempt.action = action
            if c.subject and c.subject.kind != PLAYER and "of_anything" not in action.form.flags:
                raise Mistake(action, f"Only a player can do this, not a {c.subject.kind}.")
            if "begins" not in action.form.flags:
                begin(c)
            c.translate(action)


def _one_by_one(c: Translator, actions: Node) -> Iterator[Node]:
    attempt = attempt_of(c)
    for action in actions.listed() if actions.get("item") and actions.category != "action" else [actions]:
        parts = spelled_out(action)
        if len(parts) > 1 and (
            attempt.probe is not None or attempt.is_optional or action.says("pay", "spend")
        ):
            require_all(c, action)
        yield from parts


def require_all(c: Translator, action: Node) -> None:
    """Skips the rest of the sentence unless every part of `action` can be done."""
    with c.asm.skippable() as possible:
        with c.asm.skippable() as impossible:
            for part in spelled_out(action, is_trial=True):
                check_possible(c, part, impossible)
            c.asm.jump(possible)
        fail(c, could_not(order_of(c, action).split()[0].lower()), "If you cannot, do nothing.")
        c.asm.jump(attempt_of(c).end)
