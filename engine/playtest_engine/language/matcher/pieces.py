"""Pieces and set-up: those that a student asks for, and those that another sentence cannot do without."""

import re
from collections.abc import Iterator
from dataclasses import replace

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import Idea, Kind, capital, unmarked
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.matcher.spelling import CONCEPTS, FILLER, RESOURCES
from playtest_engine.language.matcher.verbatim import EXACT

_HAVING = (
    "need",
    "use",
    "add",
    "play",
    "with",
    "have",
    "is",
    "put",
    "include",
    "start",
    "gamestart",
    "shuffle",
)
_USES_A_HAND = r"\b(?:draws?|deal|discards?|plays?)\b[^.\n]*\bcards?\b|\bhands?\b"
_NO_NAMES = (
    "playing",
    "hidden",
    "standard",
    "more",
    "extra",
    "new",
    "other",
    "random",
    "normal",
    "of",
    "top",
)
_OWN_CARDS = re.compile(
    r"\b(?P<count>\d{1,3}) [\"“]?(?P<name>[^\W\d_]{2,20})[\"”]? cards?\b"
    r"(?:,? (?:that are |which are |each )?(?:worth|with (?:a )?value(?: of)?) (?P<value>\d{1,6}))?",
    re.IGNORECASE,
)


def ideas(q: Query) -> Iterator[Idea]:
    for reader in (_cards, _dice_and_boards, _holdings):
        yield from reader(q)


def _idea(q: Query, sentence: str, kind: Kind, used: list[str], line: int = 0) -> Idea:
    return Idea(sentence, kind, q.fit([*used, *_HAVING]), line=line)


def _ranks(face: str) -> str:
    ranks = face[1:].replace("face_card", "jack|queen|king").split("|")
    return " or ".join(each.title() + "s" for each in ranks if each != "joker" or len(ranks) == 1)


def _cards(q: Query) -> Iterator[Idea]:
    facts = q.facts
    if (
        (found := q.find("[{n}] #joker"))
        and not facts.has_jokers
        and not q.find("wild/beat/worth/high/if/remove/no")
    ):
        yield _idea(
            q, f"Add {w.number_or(found['n'], 2)} jokers to the deck.", "rule", [*found.words, "deck"]
        )
    if (found := q.find("2/2th/another/double deck")) and facts.has_standard_deck:
        yield _idea(q, "Add a second standard deck.", "rule", [*found.words, "insteadof", "1", "together"])
    found = q.find_in_full("deck | 52 card | #number_card | play card +($ | ,)")
    is_own = _OWN_CARDS.search(q.gist.said.replace("52 ", ""))
    if found and not (facts.has_cards or is_own or q.find("deal/draw/emptydeck")):
        usual = ["standard", "52", "normal", "regular", "ordinary", "1"]
        gone = q.find("without/no/remove {face}")
        without = f" without {_ranks(gone['face'])}" if gone and gone["face"] != "#joker" else ""
        yield _idea(
            q, f"A standard deck{without}.", "piece", [*found.words, *usual, *(gone.words if gone else ())]
        )
    if (
        (found := q.find("openhands | play [with] faceup [card/hand] | hand/card [is] faceup"))
        and facts.has_hand
        and not q.find("if")
    ):
        yield _idea(q, "Hands are face up.", "rule", [*found.words, "@all"])
    if q.find("discardpile") and "discard pile" not in facts.piles:
        yield _idea(q, "A discard pile, face up.", "piece", ["discardpile", "faceup"])
    gone = q.find("(remove | take out | without | no) [all] {face} -(on) | take [all] {face} out")
    if gone and facts.has_standard_deck and "_" not in gone["face"].replace("face_card", ""):
        old = next(
            (s for s in facts.parsed.sentences if re.match(r"A standard deck\b(?!.*without)", s.text)), None
        )
        if old and not q.find("if"):
            yield _idea(
                q, f"{old.text} without {_ranks(gone['face'])}.", "replace", [*gone.words, "deck"], old.line
            )
    own = [each for each in _OWN_CARDS.finditer(q.gist.said) if each["name"].lower() not in _NO_NAMES]
    if own and not q.find("if/anytime/@all/draw/discard/deal/give/play"):
        lines = "".join(
            f'\n  {each["count"]} "{each["name"].title()}" cards'
            + f" with value {each['value']}" * bool(each["value"])
            + "."
            for each in own
        )
        used = [
            *q.gist.unknown,
            "deck",
            *(word for word in q.gist.full.split() if word.isdigit() or word[0] in "$#"),
        ]
        head = "Add these cards to the deck:" if "deck" in facts.piles else "A deck with these cards:"
        yield _idea(q, head + lines, "piece", [*used, *["worth"] * len(own)])
    dealt = (
        "give (@all {n} card | {n} [card] to @all) | ^ [gamestart] [,] {n} card (each | [to/for] @all) | "
        "deal [out] [@all] {n} [card] [to/for] [@all | each] | (@all | each) [is] (deal "
        "| draw | get | gain | start/begin with | have) {n} (card | +($ | ,))"
    )
    found = q.find(f"{dealt} | start/begin with {{n}} card [each]")
    if (
        found
        and not facts.says(r"^deal .* to (each|every) player")
        and not q.find("if/eachround/eachturn/roundend")
    ) and (found.says("card", "deal") or q.find("deck/card")):
        yield _idea(
            q,
            f"Deal {w.counted(found['n'], 'card')} to each player.",
            "set-up",
            [*found.words, "deck", "facedown"],
        )


def _dice_and_boards(q: Query) -> Iterator[Idea]:
    facts = q.facts
    if found := q.find("{n} sided [die] | die have/with {n} side"):
        sentence = f"The die has {found['n']} sides." if facts.has_dice else f"A {found['n']}-sided die."
        yield _idea(q, sentence, "rule" if facts.has_dice else "piece", [*found.words, "roll", "instead"])
    elif (found := q.find("[@all have/get] [{n}] die")) and not facts.has_dice and not q.find("roll"):
        dice = w.counted(found["n"], "die").replace("1 die", "a die")
        yield _idea(q, capital(f"{'each player has ' * found.says('@all')}{dice}."), "piece", found.words)
    elif (found := q.find("(play with | use | with) {n} die | ^ {n} die")) and facts.says("^roll the die"):
        rolled = f"Instead of rolling the die, roll {w.counted(found['n'], 'die')}."
        yield _idea(q, rolled, "rule", [*found.words, "insteadof", "1"])
    if found := q.find("[board/grid] [is/of] {n} by {m} [board/grid/space]"):
        grid = next((each.line for each in facts.parsed.sentences if each.text.startswith("A grid of")), 0)
        used = [*found.words, "board", "grid", "bigger", "smaller", "change", "size"]
        yield _idea(q, f"A grid of {found['n']} by {found['m']}.", "replace" if grid else "piece", used, grid)
    elif (
        found := q.find("board/track … {n} space [long] | {n} space [long] board/track")
    ) and not facts.track:
        shape = "loop" if q.find_in_full("loop/circle/circular/ring") else "track"
        yield _idea(q, f"A {shape} of {found['n']} spaces.", "piece", [*found.words, "loop", "circle"])
    if (
        found := q.find("@all (have/get | start with) [{n}] pawn | [{n}] pawn (each | [for] @all)")
    ) and not facts.pawns:
        pawns = w.counted(found["n"], "pawn") + " on space 1" * bool(facts.track)
        yield _idea(q, f"Each player has {pawns}.", "piece", found.words)
    jump = (
        "ladder/snake/chute/slide … [space] {n} … to [space] {m} "
        "| [space] {n} … ladder/snake/chute … to [space] {m}"
    )
    if (found := q.find(jump)) and facts.track:
        yield _idea(
            q,
            f"When your pawn lands on space {found['n']}, put it on space {found['m']}.",
            "rule",
            found.words,
        )


def _holdings(q: Query) -> Iterator[Idea]:
    facts = q.facts
    found = q.find_in_full(
        "[{who}] (have/get/gain/receive | start/begin with | is give) {n} ({counter} | {word})"
    )
    thing = (
        found["counter"] or (f"${found['word']}" if found["word"] in q.gist.unknown else "") if found else ""
    )
    if found and thing and not q.find("if/eachround/eachturn/roundend/turnend/turnstart/card/anytime"):
        name, who = own_name(thing, facts), found["who"]
        starts = found.says("start", "begin") or q.find("gamestart")
        if facts.has_grid and not facts.pawns and not found["counter"] and who == "@all":
            yield _idea(q, f"Each player has {found['n']} pieces called {name}.", "piece", found.words)
        elif name not in facts.counters and (who == "@all" or starts):
            held = f"a score, starting at {found['n']}" if name == "score" else f"{found['n']} {name}"
            yield _idea(q, f"Each player has {held}.", "piece", found.words)
        elif name in facts.counters and (starts or who.startswith("@seat")):
            whose = w.player(who if who not in ("", "@you") else "@all", facts)
            yield _idea(
                q, capital(f"{whose} starts with {w.amount(found['n'], thing, facts)}."), "rule", found.words
            )
    if (found := q.find("[{n}] team [of {m}]")) and not q.find("if"):
        yield _idea(
            q,
            f"The players form {w.number_or(found['n'], 2)} teams.",
            "piece",
            [*found.words, "@someone"],
        )
    if found := q.find("{n} [to {m}] seats | ^ @someone , {n} [to/or {m}] [seats] $"):
        seats = f"Players: {found['n']}" + f" to {found['m']}" * bool(found["m"])
        old = facts.section("players")
        yield _idea(q, seats, "replace" if old else "section", found.words, old.line if old else 0)


def with_each_die(idea: Idea, facts: Facts) -> Idea:
    """With more dice, "the die" is their total, so it could never show 1 again."""
    has_more_dice = re.match(r"Instead of rolling the die, roll \d+ dice\.(\n|$)", idea.sentence)
    if idea.score == EXACT or not has_more_dice or re.search(r"roll a 1\b", idea.sentence):
        return idea
    lines = [idea.sentence]
    for each in facts.turn:
        if each.text == "If the die shows 1" and each.children:
            lines += ["When you roll a 1 on any die:", *(f"  {step.text}." for step in each.children)]
    return replace(idea, sentence="\n".join(lines))


def with_needs(idea: Idea, facts: Facts) -> Idea:
    """Adds the pieces that its actions use and the game lacks."""
    said = re.sub(r'"[^"]*"', "", unmarked(idea.sentence))
    if idea.kind in ("remove", "section", "setting") or (idea.kind == "piece" and "on space" not in said):
        return idea
    needs = list(idea.needs)
    if re.search(_USES_A_HAND, said, re.IGNORECASE):
        needs += ["A standard deck."] * (not facts.has_cards and not said.startswith("A deck"))
        needs += ["Each player has a hand that only they see."] * (not facts.has_hand and not facts.own_piles)
    discards = re.search(r"\bdiscard|(^|, |may |and )play (a|\d)", said, re.IGNORECASE | re.MULTILINE)
    needs += ["A discard pile, face up."] * bool(discards and "discard pile" not in facts.piles)
    if re.search(r"\bjokers?\b", said, re.IGNORECASE) and not facts.has_jokers and not said.startswith("Add"):
        needs += ["Add 2 jokers to the deck."] * facts.has_standard_deck
    rolls = re.search(
        r"(^ *|, |may |turn )roll (the|an? |\d)|rolls (the|\d)", said, re.IGNORECASE | re.MULTILINE
    )
    needs += ["A die."] * bool(rolls and not facts.has_dice)
    if re.search(r"\b(your|their) pawn\b", said) and not facts.pawns and facts.track:
        needs.append("Each player has a pawn on space 1.")
    known = {name.lower() for name in (*facts.counters, *facts.table_counters, *facts.card_words)}
    for word in dict.fromkeys(
        re.findall(r"(?:\d⟧? |your |their |most |fewest |highest |lowest )([a-z]+)", said)
    ):
        stem = "life" if word == "lives" else word.removesuffix("s")
        name = own_name("$score" if stem == "point" else f"${stem}", facts)
        is_counted = stem not in CONCEPTS | FILLER | {"dice"} and re.search(
            rf"\b(gain|lose|pay|steal)s? \d+ {word}\b", said
        )
        if (
            (is_counted or stem in (*RESOURCES, "score", "point"))
            and name.lower() not in known
            and f"has 1 {word}" not in said
        ):
            start = 3 if stem in ("life", "health", "hp") else 0
            held = "a score, starting at 0" if name == "score" else f"{start} {name}"
            needs += [f"Each player has {held}."] * (not facts.says(rf"worth \d+ {stem}"))
    return replace(idea, needs=tuple(dict.fromkeys(needs)))
