"""Builds rules from parts: any trigger, with any conditions, and anyone doing anything."""

import re
from collections.abc import Iterator
from dataclasses import replace

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.bodies import (
    NEEDS_SUBJECT,
    OF_THE_TABLE,
    YOU,
    as_order,
    as_sentences,
    body_of,
    chain,
    guarded,
    joined_tests,
    under_head,
)
from playtest_engine.language.matcher.clauses import Clauses, Deed, is_stuck, scan
from playtest_engine.language.matcher.cookbook import help_and_harm
from playtest_engine.language.matcher.ideas import Idea, capital, guess, unmarked
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.matcher.triggers import MOMENTS, STUCK, Trigger, usual_moment

TO_FILL_IN = 0.6
"""The score of a rule of which only the "when" was understood."""
_REPLACED = {
    "roll": "rolling the die",
    "choose a number": "rolling the die",
    "draw": "drawing a card",
    "move": "moving your pawn",
}
_STANDINGS = {
    "@last": "you are in last place and you are not in first place",
    "@leader": "you are in first place and you are not in last place",
}
_LATER = (MOMENTS["roundend"], MOMENTS["gameend"])
"""A "When" rule acts at once, so it cannot stand for one that waits for these."""


def ideas(q: Query) -> Iterator[Idea]:
    for leads in (True, False):
        rules, used = scan(q, q.gist.text, leads)
        rules = [each for each in rules if each.deeds or each.has_task] or rules[:1]
        if any(each.has_unread_test and not each.has_task for each in rules):
            continue
        if any(each.event and each.moment in _LATER for each in rules) and not q.find("eachround"):
            continue
        old = q.find("(insteadof | , not) [only] {n} [card/die/space] $")
        fit = q.fit([*used, "instead", *["special"] * (not rules[0].deeds), *(old.words if old else ())])
        if len(rules) > 1:
            yield from _together(q, rules, fit)
        elif rules[0].deeds or rules[0].has_task:
            yield from _worded(q, rules[0], fit)
            if rules[0].is_triggered:
                return
        elif leads and rules[0].event and q.gist.said.endswith(":"):
            for idea in _worded(q, replace(rules[0], deeds=[Deed("do nothing")]), fit):
                yield replace(idea, sentence=idea.sentence.replace(", do nothing.", ":"))
        elif (
            leads
            and rules[0].is_triggered
            and (q.find("special") or q.find("^ [play/roll] if/{face}"))
            and not q.find("not/cannot/no/never/nolonger/worth/wild")
        ):
            yield from _to_fill_in(q, rules[0], max(fit, TO_FILL_IN) if q.find("special") else TO_FILL_IN)


def _together(q: Query, rules: list[Clauses], fit: float) -> Iterator[Idea]:
    """A rule that ends the turn keeps later ones from running, so it goes last."""
    if not any(rule.is_triggered for rule in rules[1:]):
        return
    ordered = sorted(rules, key=lambda rule: any("end your turn" in each.order for each in rule.deeds))
    parts = [
        next(_worded(replace(q, spot=replace(q.spot, category="section")), each, fit), None)
        for each in ordered
    ]
    if all(each and each.kind == "rule" for each in parts):
        yield Idea("\n".join(each.sentence for each in parts if each), "rule", fit)


def _to_fill_in(q: Query, rule: Clauses, fit: float) -> Iterator[Idea]:
    helps, harms = (as_order(each) for each in help_and_harm(q.facts))
    examples = [
        Deed(harms, "@next"),
        Deed(helps, "@you"),
        Deed("swap hands with another player", "@you", True),
    ]
    # Words that were not understood get no example, which might be taken for what they mean.
    for n, deed in enumerate(examples[: 2 + q.facts.has_hand] if q.find("special") else [Deed("do nothing")]):
        for idea in list(_worded(q, replace(rule, deeds=[deed]), fit - 0.02 * n))[: bool(deed.order)]:
            start, _, rest = unmarked(idea.sentence).partition(", ")
            if rest == "do nothing.":
                yield replace(idea, sentence=f"{start}:\n  {guess('Do nothing')}.")
            elif rest:
                yield replace(idea, sentence=f"{start}, {guess(rest.removesuffix('.'))}.")


def _worded(q: Query, rule: Clauses, fit: float) -> Iterator[Idea]:
    rule = _with_subjects(q, rule)
    if rule.has_task and not rule.is_triggered:
        if not (q.facts.has_hand and re.search(r"(?i)\b(last|uno|one|1)\b", q.gist.said)):
            return
        rule = replace(rule, conditions=[("if", Trigger(clause="you have 1 card"))])
    if q.find("must reroll") and q.facts.options:
        return
    if _means_another_turn(q, rule):
        rule = replace(rule, deeds=[replace(rule.deeds[0], order="take another turn")])
    body = body_of(q, rule)
    named = " ".join(re.findall(r"@\w+", " ".join(each.who for each in rule.deeds)))
    of_round = [who for who in ("@winner", "@loser") if who in named or w.player(who, q.facts) in body]
    if of_round and not rule.event and (winner := w.round_winner_sentence(q.facts)) and not q.spot.only_rules:
        guards = ["at least 2 cards were played this round"] * ("@loser" in of_round)
        yield Idea(as_sentences(guarded(rule, body, guards)), "before", fit, line=winner.line)
    elif rule.event and rule.marker == "insteadof" and rule.event.who not in (*YOU, "@all"):
        yield from _for_one_player(q, rule, fit)
    elif instead := _in_place_of_the_turn(q, rule) or _in_place_of_the_usual(q, rule):
        yield Idea(instead, "rule", fit)
    elif is_stuck(rule):
        yield from _when_stuck(q, rule, body, fit)
    elif q.spot.category == "sentence" and not rule.moment and not (rule.event and rule.event.meets):
        tests = [rule.event.clause] if rule.event else []
        yield Idea(as_sentences(guarded(rule, body, tests)), "action", fit + 0.01)
        yield from _on_event(q, rule, body, fit) if rule.event else ()
    elif rule.event:
        yield from _on_event(q, rule, body, fit)
    elif rule.moment:
        yield from _at_moment(q, rule, rule.moment, body, fit)
    elif (
        rule.conditions
        and rule.conditions[0][0] == "if"
        and not rule.conditions[0][1].clause.startswith("it is")
    ):
        first, *rest = rule.conditions
        yield Idea(under_head(f"When {first[1].clause}{joined_tests(rest)}", body), "rule", fit)
        if not rule.has_task and not re.search(r"\b(win|lose|out|end the game)$", body):
            yield from _at_moment(q, rule, usual_moment(q, True), body, fit - 0.1)
    else:
        yield from _untimed(q, rule, body, fit)


def _means_another_turn(q: Query, rule: Clauses) -> bool:
    """Whoever rolls a 6 and rolls again does not expect to lose the 6."""
    is_again = [each.order for each in rule.deeds] == ["roll the die again"] and bool(rule.event)
    return is_again and q.facts.has_turns and not re.search(r"(?i)re-?roll|instead", q.gist.said)


def _for_one_player(q: Query, rule: Clauses, fit: float) -> Iterator[Idea]:
    """Takes the place of the sentence that tells that player to do it. A rule would apply to everyone."""
    assert rule.event
    who = w.player(rule.event.who, q.facts)
    start = w.done_by(who, rule.event.deed.split(" ")[0]).lower()
    deeds = [replace(each, who=rule.event.who) if each.who in YOU else each for each in rule.deeds]
    for old in (each for each in q.facts.parsed.sentences if each.text.lower().startswith(start)):
        yield Idea(as_sentences(guarded(rule, chain(q, deeds), [])), "replace", fit, line=old.line)


def _in_place_of_the_turn(q: Query, rule: Clauses) -> str:
    """ "Roll or take 2 points" is a choice between the usual turn and another, and not a step before it."""
    is_plain = not (rule.event or rule.conditions or rule.limit) and (not rule.moment or q.find("eachturn"))
    if not is_plain or q.spot.line or [each.link for each in rule.deeds] != ["and", "or"]:
        return ""
    first = next((each.text.lower() for each in q.facts.turn if not each.has_colon), "")
    others = [each for each in rule.deeds if each.order != first]
    if len(others) != 1 or any(each.who not in YOU for each in rule.deeds):
        return ""
    return f"Instead of taking your turn, you may {others[0].order}."


def _in_place_of_the_usual(q: Query, rule: Clauses) -> str:
    """ "The player who is last rolls 2 dice" changes the usual roll, and does not add another."""
    if rule.event or not rule.deeds or rule.has_task or rule.limit or q.facts.is_unwritten or is_stuck(rule):
        return ""
    first, tests = rule.deeds[0], [*rule.conditions]
    verb = next((each for each in _REPLACED if first.order.startswith(each)), "")
    is_other = re.match(r"roll \d|move twice", first.order) or (verb and q.find("instead/insteadof"))
    is_usual = q.facts.track if verb == "move" else q.facts.does(verb)
    if not (is_other and is_usual) or first.may or (rule.moment and not q.find("eachturn")):
        return ""
    if first.who in _STANDINGS:
        tests.append(("if", Trigger(clause=_STANDINGS[first.who])))
    elif first.who not in (*YOU, "@all"):
        return ""
    if any(marker != "if" for marker, _ in tests) or q.spot.is_building:
        return ""
    head = f"if {' and '.join(each.clause for _, each in tests)}, " * bool(tests)
    mine = [replace(each, who="") if each.who == first.who else each for each in rule.deeds]
    return capital(under_head(f"{head}instead of {_REPLACED[verb]}", body_of(q, replace(rule, deeds=mine))))


def _with_subjects(q: Query, rule: Clauses) -> Clauses:
    """Fills in whom a rule is about, where it goes without saying."""
    event = rule.event
    deeds: list[Deed] = []
    for deed in rule.deeds:
        who = deed.who
        if event and event.meets and who in ("@they", "@another", "@someone"):
            who = "@that"
        is_card = event and event.deed.startswith("play") and not event.who
        if is_card and not who and not deeds and deed.order.startswith(("miss", "draw")):
            who = "@next"
        if not who and deeds and deeds[-1].who == "@next" and not deed.order.startswith(OF_THE_TABLE):
            who = "@next"
        deeds.append(replace(deed, who=who))
    return replace(rule, deeds=deeds)


def _on_event(q: Query, rule: Clauses, body: str, fit: float) -> Iterator[Idea]:
    event = rule.event
    assert event
    if rule.marker == "insteadof" and event.deed:
        yield Idea(under_head(f"Instead of {w.doing(event.deed)}", guarded(rule, body, [])), "rule", fit)
        return
    is_mine = rule.has_task or rule.conditions or re.search(r"\byour?\b|^(?!the|each|reverse|end the)", body)
    who = "you" if event.who == "@you" or is_mine else "a player"
    who = who if event.who in (*YOU, "@all") else w.player(event.who, q.facts)
    said = w.done_by(who, event.deed) if event.deed else event.clause
    word = (
        "Before"
        if rule.marker == "before"
        else "After"
        if event.deed in q.facts.named("new_step")
        else "When"
    )
    extra = ""
    is_swap = "swap hands" in body or "Pass your hand" in body
    if is_swap and q.facts.aim == ("cards", False) and event.deed.startswith("play"):
        said = w.done_by("you", event.deed)
        said += " and your hand is not empty"
    if body.startswith("the trick goes") and event.face:
        cards = w.several(event.face, q.facts)[0]
        said += f" and the number of {cards} played this round is 1"
        said += " and the number of cards in your hand is at least 1"
        extra = "\nAt the end of each round, if every hand is empty, the game ends."
    if not q.facts.has_turns and not event.deed and _is_about_you(rule):
        body = body_of(q, replace(rule, deeds=[_for_all(each) for each in rule.deeds]))
    name = _name(q, rule)
    yield Idea(under_head(f"{word} {said}{joined_tests(rule.conditions)}", body) + extra, "rule", fit, name)


def _is_about_you(rule: Clauses) -> bool:
    return any(each.who in YOU and not each.order.startswith(OF_THE_TABLE) for each in rule.deeds)


def _for_all(deed: Deed) -> Deed:
    return replace(deed, who="@all") if deed.who in YOU else deed


def _name(q: Query, rule: Clauses) -> str:
    if rule.event and (space := re.search(r'"([^"]+)" space', rule.event.deed)):
        return capital(f"{space[1]} rule")
    if not (rule.event and rule.event.face and rule.deeds) or "|" in rule.event.face:
        return ""
    return capital(f"{w.several(rule.event.face, q.facts)[0].removeprefix('the ')} rule")


def _at_moment(q: Query, rule: Clauses, moment: str, body: str, fit: float) -> Iterator[Idea]:
    has_you = "turn" in moment or "any time" in moment
    if "turn" in moment and any(each.who == "@all" for each in rule.deeds) and q.find("eachturn"):
        body = body_of(q, replace(rule, deeds=[replace(each, who="") for each in rule.deeds]))
    body = guarded(rule, body, [])
    if not has_you and (rule.has_task or any("you" in each.clause for _, each in rule.conditions)):
        body = under_head("for each player", body).removesuffix(".")
    elif not has_you and _is_about_you(rule):
        body = guarded(rule, body_of(q, replace(rule, deeds=[_for_all(each) for each in rule.deeds])), [])
    if q.find("eachturn") and (q.facts.is_unwritten or q.spot.line) and q.facts.has_turns:
        yield Idea(as_sentences(body), "action", fit + 0.01)
    opener = q.facts.says(r"^the player who has .* goes first")
    if opener and moment == MOMENTS["gamestart"] and body.startswith("everyone at once"):
        # The card that decides who starts may have been passed on.
        body += f"\n{opener[0]}"
    yield Idea(under_head(moment, body), "rule", fit)
    if q.find("eachturn") and q.facts.has_turns:
        yield Idea(as_sentences(body), "action", fit - 0.02)


def _when_stuck(q: Query, rule: Clauses, body: str, fit: float) -> Iterator[Idea]:
    sentences = q.facts.parsed.sentences
    if q.spot.category == "sentence":
        yield Idea(f"If you cannot, {body}.", "action", fit)
    elif q.facts.says(STUCK):
        deeds = " and ".join(w.done_by("it", "may " * each.may + each.order)[3:] for each in rule.deeds)
        said = f'each player who is "stuck" {deeds}.'
        for old in (each for each in sentences if each.text.startswith('Each player who is "stuck"')):
            yield Idea(capital(said), "replace", fit, line=old.line)
        yield Idea(f"{MOMENTS['roundend']}, {said}", "rule", fit - 0.05)
    elif q.facts.says("^draw a card") and q.facts.says("you can play"):
        if q.find("atmost"):
            return
        yield Idea(under_head("Instead of drawing a card", body), "rule", fit)
    else:
        plays = [each for each in sentences if re.match(r"(Otherwise, )?play ", each.text, re.IGNORECASE)]
        for play in plays[:1]:
            after = sentences[play.number + 1 : play.number + 2]
            if after and after[0].text.startswith("If you cannot"):
                yield Idea(f"If you cannot, {body}.", "replace", fit, line=after[0].line)
            else:
                yield Idea(f"{play.text}.\nIf you cannot, {body}.", "replace", fit, line=play.line)


def _untimed(q: Query, rule: Clauses, body: str, fit: float) -> Iterator[Idea]:
    """The student did not say when, so the moment is left to fill in."""
    first, facts = rule.deeds[0], q.facts
    if first.order.startswith("turn up") and q.spot.is_building:
        yield Idea(as_sentences(body), "set-up", fit)
        return
    if any(each.order in (*NEEDS_SUBJECT, "end the game") for each in rule.deeds):
        return
    if body == "roll the die" and facts.does("roll") and not (facts.is_unwritten or q.spot.line):
        return
    if first.order.startswith("go first"):
        yield Idea(f"{MOMENTS['gamestart']}, {body}.", "rule", fit)
        return
    if first.order == "roll the die again":
        yield Idea(f"When you roll the die, {body}.", "rule", fit)
        return
    verb = next((each for each in _REPLACED if first.order.startswith(each)), "")
    is_done = facts.does("roll" if "roll" in _REPLACED.get(verb, "") else verb) or (
        verb == "move" and facts.track
    )
    is_plain = first.who in (*YOU, "@all") and not (
        first.may or rule.limit or facts.is_unwritten or q.spot.is_building
    )
    if any(each.link == "or" for each in rule.deeds) and (
        step := facts.step_with("Choose one") or facts.step_with("Either")
    ):
        yield Idea(under_head(f"Instead of {guess(w.doing(step))}", body), "rule", fit + 0.01)
    elif is_done and is_plain and (verb in ("roll", "choose a number") or q.find("instead/until")):
        mine = body_of(q, replace(rule, deeds=[replace(each, who="") for each in rule.deeds]))
        yield Idea(under_head(f"Instead of {_REPLACED[verb]}", guarded(rule, mine, [])), "rule", fit)
        return
    is_mine = first.who in YOU
    if is_mine and facts.has_turns and (facts.is_unwritten or q.spot.is_building):
        yield Idea(as_sentences(guarded(rule, body, [])), "action", fit)
        return
    moment = guess(MOMENTS["turnend"]) if "turn" in first.order and is_mine else usual_moment(q, is_mine)
    yield from _at_moment(q, rule, moment, body, fit - 0.12)
    if is_mine and facts.has_turns:
        yield Idea(as_sentences(guarded(rule, body, [])), "action", fit - 0.14)
