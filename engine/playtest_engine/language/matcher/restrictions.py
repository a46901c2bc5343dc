"""Rules that forbid or require: "cannot", "must" and "only"."""

from collections.abc import Iterator

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.clauses import scan
from playtest_engine.language.matcher.ideas import Idea, capital, guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.patterns import Found, find
from playtest_engine.language.matcher.query import Query

_DEED = (
    "({x:play/lead/discard/draw/give/pass} [1] ({face} [on [another] {other}] | card) | {x:finishon} {face}"
    " | {face} is {x:play/lead/discard} | {own} | {x:leavestart/win/draw/reroll} | follow {x:suit/samesuit}"
    " | {x:land} {to} | {x:start/play/go/put/place/move/take/land} "
    "[pawn] [in/on/to/at/with] {y:center/corner/edge}"
    " | {x:start/move} +($ | , | unless | until | if))"
)
_NOT = "(cannot | no | never | do not | is not)"


def ideas(q: Query) -> Iterator[Idea]:
    last = (
        "last card [@you play] (must is | cannot is | may only is | is not) {face} "
        "| (must | [may] only) finishon {face} | only {face} … last card"
    )
    if found := q.find(last):
        verb = "cannot" if found.says("cannot", "not") else "can only"
        if found["face"] == "#special" and verb == "cannot":
            verb, found["face"] = "can only", "#number_card"
        yield Idea(_last_card(q, verb, found["face"]), "rule", q.fit(found.words), "Last card")
    elif found := q.find("(cannot | no) finishon/win [with] #special [or/and wild/#special]"):
        yield Idea(
            _last_card(q, "can only", "#number_card"),
            "rule",
            q.fit([*found.words, "#number_card"]),
            "Last card",
        )
    if found := q.find(
        "(cannot have/hold morethan | [may] [only] have/hold (atmost | only) | hand [size] (atmost/limit "
        "| is atmost) [is/of] | atmost) {n} card "
        "| hand [size] (atmost/limit) [is/of] {n} | may only have/hold {n} card"
    ):
        limit = f"You can hold at most {found['n']} cards."
        if not q.facts.has_turns:
            limit = f"At the end of each round, each player discards down to {found['n']} cards."
        yield Idea(limit, "rule", q.fit(found.words), "Hand limit")
    again = next((each for each in q.facts.options if "again" in each.lower()), "")
    found = q.find(
        "(cannot {x:roll/draw} [die/card] morethan | [may] [only] {x:roll/draw} [die/card] "
        "[only/atmost]) {n} timesper turn"
    )
    if again and found and q.find("cannot/only/atmost"):
        done = f"{'drawn a card' if found['x'] == 'draw' else 'rolled'} at least {found['n']} times this turn"
        yield Idea(
            f'You cannot choose "{again}" if you have {done}.', "rule", q.fit(found.words), "Turn limit"
        )
    yield from _restrictions(q)


def _last_card(q: Query, verb: str, face: str) -> str:
    card = w.one(face, q.facts)
    wild = q.facts.says(r"playable if it is (an? \d+)")
    card += f" other than {wild[1]}" if wild and card == "a number card" and verb != "cannot" else ""
    return f"If you have 1 card, you {verb} play {card}."


def _restrictions(q: Query) -> Iterator[Idea]:
    forms = {
        f"[{{who}}] {_NOT} [may] {_DEED}": "cannot",
        f"{{face}} {_NOT} is {{x:play/lead/discard}} [on [another] {{other}}]": "cannot",
        "no/neither {face} [may] [is] [{x:play/lead}] +(opening)": "cannot",
        "{face} (cannot | is forbid [from]) +(opening)": "cannot",
        f"[{{who}}] (may only | only may | only) {_DEED}": "only",
        f"(before | to) [@you] [may] {_DEED}": "needs",
        f"[{{who}}] must {_DEED}": "must",
    }
    for pattern, how in forms.items():
        if not (found := q.find(pattern)) or not (deed := _deed(q, found)):
            continue
        rest = q.gist.text[: found.start] + q.gist.text[found.end :]
        if how == "needs":
            if not (need := find("[@you] must/need", rest)):
                continue
            rest = (
                "unless "
                + "have " * rest[need.end :].startswith(("atleast", *"123456789"))
                + rest[need.end :]
            )
        rules, used = scan(q, rest)
        # "Play a Queen and the next player cannot draw" is about one turn, and "cannot" is for good.
        if rules[0].has_unread_test or found["who"] in ("@next", "@previous", "@another", "@they"):
            continue
        tests = [(rules[0].marker, rules[0].event)] if rules[0].event else []
        tests += rules[0].conditions
        fit = q.fit([*found.words, *used, "need", "must", "only", "another"])
        who = "you" if found["who"] in ("", "@you", "@someone", "@all") else w.player(found["who"], q.facts)
        said = "".join(_condition(marker, each.clause, how) for marker, each in tests if each)
        if found["x"] == "finishon":
            if how in ("must", "only"):
                # As a "must", it would not stop anyone from finishing on another card.
                continue
            said = " as your last card"
        elif found["y"] and (found["x"] == "start" or found["who"] == "@seat1") and not said:
            said = " in the first turn"
        others = [each for each in q.facts.options if f'"{each}"' not in deed]
        if how == "must" and said and deed.startswith("choose") and len(others) == 1:
            yield Idea(capital(f'{who} cannot choose "{others[0]}"{said}.'), "rule", fit)
        elif (
            how == "must"
            and deed != "play a card"
            and not (rules[0].deeds or rules[0].event)
            and deed.startswith(("play", "lead", "follow"))
        ):
            yield Idea(capital(f"{who} must {deed}{said}{' if you can' * (not said)}."), "rule", fit)
        elif how == "only" and not said:
            yield Idea(
                capital(f"{who} can only {deed} if {guess('it is the first round')}."), "rule", fit - 0.2
            )
        elif how != "must" and (said or found["face"] or found["to"] or found["y"]):
            # Without a way out, a player who holds nothing else would be left with no move.
            no_other = deed.startswith(("play", "lead")) and not q.facts.says(r"^if you cannot")
            yield Idea(
                capital(f"{who} cannot {deed}{said}{', unless there is no other choice' * no_other}."),
                "rule",
                fit,
            )


def _condition(marker: str, clause: str, how: str) -> str:
    if clause.startswith("it is the first"):
        return f" in {clause[6:]}" if how != "only" else f" unless {clause}"
    if clause.startswith("the round number is at most") and how != "only":
        return f" in the first {clause.split()[-1]} rounds"
    return f" {'if' if marker == 'if' and how != 'only' else 'unless'} {clause}"


def _deed(q: Query, f: Found) -> str:
    facts, verb = q.facts, f["x"]
    if f["own"]:
        name = own_name(f["own"], facts)
        return f'choose "{name}"' if name in facts.options else name
    if again := [each for each in facts.options if verb == "reroll" and "again" in each.lower()]:
        return f'choose "{again[0]}"'
    if f["y"]:
        space = {"center": "the center", "corner": "a space in a corner", "edge": "a space on the edge"}[
            f["y"]
        ]
        places = facts.says("^put a") or not facts.says(r"\bmove\b")
        return (f"put {w.pawn(facts)} on {space}" if places else f"move to {space}") * facts.has_grid
    if f["face"]:
        verb = {"": "play", "finishon": "play", "pass": "give"}.get(verb, verb)
        on = f" on {w.one(f['other'], facts)}" if f["other"] else ""
        is_possible = w.is_card_of(f["face"], facts) and facts.has_cards
        return f"{verb} {w.one(f['face'], facts)}{on}" * is_possible
    if verb in ("leavestart", "start", "move", "land"):
        deeds = {"move": "move your pawn", "land": "land on another player"}
        return deeds.get(verb, "leave the start") * bool(facts.track)
    others = {"win": "win", "suit": "follow suit", "samesuit": "follow suit", "reroll": ""}
    return others.get(verb, f"{verb} a card" * facts.has_cards)
