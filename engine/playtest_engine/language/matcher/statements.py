"""What cards and dice are worth, and how a game is won."""

import re
from collections.abc import Iterator

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.cookbook import wild_rule
from playtest_engine.language.matcher.ideas import Idea, capital, guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.patterns import find_all
from playtest_engine.language.matcher.query import Query

_ADDING = ("put", "add", "in", "2", "with", "play", "use", "both", "deck", "into", "shuffle", "include")
_MOST = ("most", "highest", "best", "more", "biggest", "higher")
_EXTREME = "{x:" + "/".join((*_MOST, "fewest", "least", "lowest", "less", "lower")) + "}"
_TOP_VALUE = 20


def ideas(q: Query) -> Iterator[Idea]:
    yield from _about_faces(q)
    yield from _endings(q)
    yield from _winners(q)


def _about_faces(q: Query) -> Iterator[Idea]:
    facts = q.facts
    found = q.find(
        "{face} [in] [to/into] [deck] [special] [,] [and] [@they/@you/it] [then] "
        "[must/may] [is] (wild/high/low/beat/worth/double)"
    )
    found = found or q.find("wild {face}")
    if found and q.find("insteadof/if"):
        return
    if not found or not (
        w.is_card_of(found["face"], facts) or (facts.has_dice and w.is_die_face(found["face"]))
    ):
        return
    subject, verb = w.several(found["face"], facts)
    subject, after = capital(subject), q.gist.text[found.end :]
    used = [*found.words, *_ADDING * (found["face"] == "#joker")]
    beaten = re.match(r"(#\S+|allcards) ", after) if found.says("beat") else None
    worth = (
        re.match(r"(?:only )?(?:(double)|(lose |gain )?(\d+)(?: (\$\S+))?|(#\S+)) ", after)
        if found.says("worth")
        else None
    )
    fit = q.fit([*used, *(beaten[0].split() if beaten else worth[0].split() if worth else ())])
    name = f"{subject.removeprefix('The ')} rule" if "|" not in found["face"] else ""
    if found.says("wild"):
        claimed = facts.says(r"^a counter called (the (?:claimed|bid)\w* \w+)")
        sentence = (
            f"{subject} count as {claimed[1]}."
            if claimed
            else wild_rule(facts, f"{subject} {verb}", w.one(found["face"], facts))
        )
        yield Idea(sentence, "rule", fit, f"Wild {subject.removeprefix('The ').lower()}")
    elif found.says("double") or (worth and worth[1]):
        yield Idea(f"{subject} count{'s' * (verb == 'is')} double.", "rule", fit, name)
    elif worth and worth[5]:
        yield Idea(f"{subject} count{'s' * (verb == 'is')} as {w.one(worth[5], facts)}.", "rule", fit, name)
    elif worth and worth[2] == "gain ":
        yield Idea(f"{subject} count{'s' * (verb == 'is')} as its value plus {worth[3]}.", "rule", fit, name)
    elif worth and facts.has_cards:
        unit = " points" * bool(facts.says(r"worth \d+ points?"))
        yield Idea(f"{subject} {verb} worth {'-' * bool(worth[2])}{worth[3]}{unit}.", "rule", fit, name)
    elif worth:
        yield Idea(f"{subject} count as {worth[3]}.", "rule", fit, name)
    elif found["face"] == "#ace" and found.says("high", "low") and not facts.says(r"^aces are worth"):
        yield Idea(f"Aces are {'high' if found.says('high') else 'low'}.", "rule", fit, name)
    elif beaten and facts.says(r"\bbeats?\b"):
        loser = "every card" if beaten[1] == "allcards" else w.several(beaten[1], facts)[0]
        yield Idea(f"{subject} beat{'s' * (verb == 'is')} {loser}.", "rule", fit, name)
    elif beaten and beaten[1] != "allcards" and "spot" in facts.own_piles:
        # This game compares values, so saying what beats what would change nothing.
        test = f"a spot has {w.one(beaten[1], facts)}"
        yield Idea(f"{subject} count as {_TOP_VALUE} if {test}.", "rule", fit, name)
    elif facts.has_cards and (found.says("high", "low") or (beaten and beaten[1] == "allcards")):
        yield Idea(f"{subject} {verb} worth {0 if found.says('low') else _TOP_VALUE}.", "rule", fit, name)


def _endings(q: Query) -> Iterator[Idea]:
    facts = q.facts
    length = (
        "([gamelast/endgame/end/stop/finish] lasting | gamelast | end/stop/finish/play [for] [only] "
        "| atmost | only) {n} {x:round/turn/minute}"
    )
    if found := q.find(length):
        said = f"{found['n']} {found['x'] if facts.has_turns else 'round'}s"
        if found["x"] == "minute":
            said = f"{found['n']} minutes, which counts as {guess(6 * int(found['n']))} {facts.unit}s"
        winner, used = _ranking(q)
        winner = winner or ("" if facts.says("^who wins") else guess(_usual_ranking(q)))
        sentence = f"The game lasts {said}." + f"\nWho wins: {winner}." * bool(winner.strip("⟦⟧"))
        yield Idea(
            sentence, "rule", q.fit([*found.words, *used, "endgame", "win", "@winner"]) - 0.03, "Time limit"
        )
    if found := q.find("best [out] of {n} [game/round] | play {m} game/deal/hand"):
        sentence = (
            f"Play the best of {found['n']} games." if found["n"] else f"A match lasts {found['m']} games."
        )
        yield Idea(sentence, "rule", q.fit([*found.words, "play", "win"]), "Match")
    if found := q.find("lastleft"):
        yield Idea("The last player left wins.", "rule", q.fit([*found.words, "win"]))


def _usual_ranking(q: Query) -> str:
    what, more = q.facts.aim
    if said := q.facts.says(r"^who is ahead\n(.*)"):
        return said[1]
    if what in ("track", ""):
        return "furthest ahead" * bool(what)
    return w.ranking(more, "card" if what == "cards" else "$" + what.lower().replace(" ", "_"), q.facts)


def _ranking(q: Query) -> tuple[str, list[str]]:
    for found in find_all(f"{_EXTREME} [total] (card | {{counter}}) | {{who}}", q.gist.text):
        if found["x"] == "highest" and found.says("card"):
            return "the highest card in their hand", found.words
        if found["x"]:
            return w.ranking(found["x"] in _MOST, found["counter"] or "card", q.facts), found.words
        if ":" in found["who"]:
            return w.player(found["who"], q.facts).removeprefix("the player with "), found.words
    return "", []


def _winners(q: Query) -> Iterator[Idea]:
    facts = q.facts
    ranking, used = _ranking(q)
    old = facts.says(r"^who wins\n(.*)")
    if ranking and q.find("tie") and old:
        yield Idea(f"Who wins: {old[1]}, then {ranking}.", "rule", q.fit([*used, "tie", "win"]), "Tie-break")
    elif ranking and q.find("win/@winner") and not q.find("round/turn/minute/insteadof"):
        ends, more = "", ["win", "@winner", "gameend"]
        if q.find("emptydeck"):
            ends, more = "When the deck runs out, the game ends.\n", [*more, "emptydeck", "endgame"]
        elif not facts.says(r"\bgame (ends|lasts|is over)|end the game"):
            ends = f"The game lasts {guess(10)} rounds.\n"
        yield Idea(f"{ends}Who wins: {ranking}.", "rule", q.fit([*used, *more]) + 0.01)
    if (found := q.find("firstto [get/have/make] {n} [pawn] inarow")) and facts.has_grid and facts.pawns:
        line = f"When you have {found['n']} {w.pawns(facts)} in a line, you win."
        yield Idea(line, "rule", q.fit([*found.words, "win"]))
    goal = (
        "firstto [reach/get/gain/have/collect/draw] [to] [atleast] ({n} [{counter} "
        "| card] | emptyhand | finish)"
    )
    found = q.find(goal) or q.find(
        "need {n} ({counter} | card) to/for win | play (to | until {who} have/reach/get) {n} [{counter}]"
    )
    if not found or (
        facts.says(r", you win$")
        and found["n"]
        and not found.says("card")
        and (own_name(found["counter"] or w.main_counter(facts), facts) == facts.aim[0])
    ):
        return
    if found.says("play") and not facts.aim[1]:
        return
    if found.says("emptyhand", "finish"):
        test = "your hand is empty" if found.says("emptyhand") else "you reach the last space"
    elif found.says("card"):
        test = f"you have at least {found['n']} cards"
    elif not found["counter"] and facts.aim[0] == "track":
        test = f"you reach space {found['n']}"
    else:
        name = own_name(found["counter"] or w.main_counter(facts), facts)
        test = f"your {name} {'are' if name.endswith('s') else 'is'} at least {found['n']}"
    yield Idea(f"When {test}, you win.", "rule", q.fit([*found.words, "win", "@winner"]))
