"""Words the body of a rule: its deeds in a chain, the tests that guard them, and the layout of its lines."""

import re
from textwrap import indent

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.clauses import Clauses, Deed
from playtest_engine.language.matcher.cookbook import help_and_harm
from playtest_engine.language.matcher.ideas import capital, guess
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.matcher.triggers import Trigger

YOU = ("", "@you", "@they", "@someone")
NEEDS_SUBJECT = ("win", "lose", "are out")
OF_THE_TABLE = ("the game is", "reverse", "end the", "the trick", "shuffle the", "turn up")
_ROUND_THE_TABLE = re.compile(
    r"(?:pass|give|swap) (?P<what>.*(?:cards?|hands?)) (?:to|with) "
    r"(?P<to>the (?:next|previous) player|.*left|.*right)$"
)


def as_order(said: str) -> str:
    verb, _, rest = said.replace("their", "your").partition(" ")
    return f"{re.sub('(?<=ss)es$|s$', '', verb)} {rest}".strip()


def body_of(q: Query, rule: Clauses) -> str:
    """Several lines, if it needs them."""
    if rule.has_task:
        harm = (
            chain(q, rule.deeds) if rule.deeds else guess(as_order(help_and_harm(q.facts)[1]) or "do nothing")
        )
        task = q.gist.task + " “Last card”" * (
            q.gist.task in ("call out", "shout", "call", "say", "announce")
        )
        task = capital(re.sub("[“”]", "", task).replace("Last card", "that it is your last card"))
        return f'try the task "{task}", which bots pass {guess(75)}% of the time\nif you fail, {harm}'
    cut = next((n for n, deed in enumerate(rule.deeds) if deed.link in ("else", "cannot")), len(rule.deeds))
    body = f"{rule.limit}, " * bool(rule.limit) + chain(q, rule.deeds[:cut])
    if rest := rule.deeds[cut:]:
        has_test = rest[0].link == "else" and rule.conditions
        return body + (", otherwise " if has_test else "\nif you cannot, ") + chain(q, rest)
    return body


def chain(q: Query, deeds: list[Deed]) -> str:
    said, before = "", None
    if len(deeds) == 1 and deeds[0].who == "@all" and (passing := _ROUND_THE_TABLE.match(deeds[0].order)):
        # One after another, each player would pass on what they have just been given.
        what = passing["what"].replace("hands", "your hand")
        return f"everyone at once:\n  Pass {what} to {passing['to']}"
    for deed in deeds:
        who = "you" if deed.who in YOU else w.player(deed.who, q.facts)
        order = "may " * deed.may + deed.order
        if deed.order.startswith(OF_THE_TABLE) and not deed.may:
            part, who = deed.order, "you"
        elif who == before and not deed.may:
            is_plain = who == "you" or deeds[0].may or deed.link == "to"
            part = deed.order if is_plain else w.done_by(who, deed.order).removeprefix(f"{who} ")
        elif who == "you" and not deed.may and deed.order not in NEEDS_SUBJECT and before is None:
            part = deed.order
        else:
            part = w.done_by(who, ("both " * (deed.who == "@both")) + order)
        link = {"or": ", or ", "to": " to "}.get(deed.link, " and " if who == before else ", and ")
        said, before = said + link * bool(said) + part, who
    is_choice = any(deed.link == "or" for deed in deeds) and deeds[0].who in YOU and not deeds[0].may
    return "either " * is_choice + said


def joined_tests(conditions: list[tuple[str, Trigger]]) -> str:
    return "".join(f" {'and' if marker == 'if' else 'unless'} {each.clause}" for marker, each in conditions)


def guarded(rule: Clauses, body: str, more: list[str]) -> str:
    for marker, each in rule.conditions:
        if marker == "until":
            body += f" until {each.clause}"
    tests = " and ".join([*more, *(each.clause for marker, each in rule.conditions if marker == "if")])
    unless = " or ".join(each.clause for marker, each in rule.conditions if marker == "unless")
    for head in filter(None, (unless and f"unless {unless}", tests and f"if {tests}")):
        body = under_head(head, body).removesuffix(".")
    return body


def as_sentences(body: str) -> str:
    return "\n".join(
        (line if line[0] == " " else capital(line)) + "." * (line[-1] not in ".:")
        for line in body.split("\n")
    )


def under_head(head: str, body: str) -> str:
    return f"{head}:\n{indent(as_sentences(body), '  ')}" if "\n" in body else f"{head}, {body}."
