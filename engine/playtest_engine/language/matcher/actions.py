"""What a gist tells a player to do. Each action is worded as an order: "draw 2 cards"."""

from collections.abc import Callable
from typing import TypeAlias

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.matcher.patterns import Found, find_at

Words: TypeAlias = Callable[[Found, Facts], str | None]
_ACTIONS: list[tuple[str, Words]] = []
_PLAIN = {
    "extraturn": "take another turn",
    "reverse": "reverse the order of play",
    "endturn": "end your turn",
    "endround": "end the round",
    "endgame": "end the game",
    "aroundagain": "the trick goes round the table once more",
    "gofirst": "go first",
    "gonext": "go next",
    "win": "win",
    "drawngame": "the game is a draw",
    "out": "are out",
    "reroll": "roll the die again",
    "movetwice": "move twice",
}
_STAKES = ("pot", "bet", "stash")
_TOP = "[top/last/previous] (card | 1 | discardpile) [on/of/in table/discardpile/center/top]"
_CARDS = "[{n}] [{x:random/highest/lowest/best}] [card | {face}]"


def action_at(gist: str, at: int, facts: Facts) -> tuple[Found, str] | None:
    """The longest action that starts there."""
    matches = ((found, words) for pattern, words in _ACTIONS if (found := find_at(pattern, gist, at)))
    worded = ((found, words(found, facts)) for found, words in sorted(matches, key=lambda each: -each[0].end))
    return next(((found, text) for found, text in worded if text), None)


def _action(*patterns: str) -> Callable[[Words], Words]:
    def added(words: Words) -> Words:
        _ACTIONS.extend((pattern, words) for pattern in patterns)
        return words

    return added


def _cards(f: Found, facts: Facts) -> str:
    if f["face"]:
        return (
            w.one(f["face"], facts) if f["n"] in ("", "1") else f"{f['n']} {w.several(f['face'], facts)[0]}"
        )
    if f["x"] in ("highest", "lowest", "best"):
        return f"your {f['x'].replace('best', 'highest')} card"
    return w.counted(f["n"], f"{f['x']} card".strip())


def _other(f: Found, facts: Facts, usual: str = "another player") -> str:
    if f["to"] in ("@they", "@you"):
        return "THEM" if f["to"] == "@they" else "you"
    return w.player(f["to"], facts) if f["to"] else guess(usual)


@_action("{x:" + "/".join(_PLAIN) + "}")
def _plain(f: Found, facts: Facts) -> str:
    return _PLAIN[f["x"]]


@_action("lose +($ | , | if | and)")
def _lose(f: Found, facts: Facts) -> str:
    return "lose"


@_action("skip [{n}] [{by:@next/@another/@someone/@previous} +($ | , | and | turn | if)] [turn]")
def _skip(f: Found, facts: Facts) -> str:
    return f"miss {w.counted(f['n'], 'turn')}"


@_action(
    "draw [{n}] [card] [from {x:discardpile}]", "take {n} -({counter} | turn | space)", "take [top] card"
)
def _draw(f: Found, facts: Facts) -> str | None:
    if f.says("take") and not facts.has_cards:
        return None
    return f"draw {w.counted(f['n'], 'card')}" + " from the discard pile" * bool(f["x"])


@_action("draw [card] [back] (atmost | up to | until [@you] have) {n} [card]")
def _draw_up(f: Found, facts: Facts) -> str:
    return f"draw until you have {f['n']} cards"


@_action(
    "draw/take/pick [1] [card] until [@you/@they] (may [play] | … may play | get/find/draw [1/card] [play])"
)
def _draw_until(f: Found, facts: Facts) -> str | None:
    return "draw cards until you can play a playable card" if facts.says("card is playable") else None


@_action("draw/take [all] discardpile")
def _take_pile(f: Found, facts: Facts) -> str:
    return "take the discard pile"


@_action("draw [card] as many [card] as … die/roll", "draw [number of] card [equal to] … die/roll")
def _draw_the_roll(f: Found, facts: Facts) -> str:
    return "draw as many cards as the die"


@_action(f"discard {_CARDS}", "lose [{n}] [{x:random}] card")
def _discard(f: Found, facts: Facts) -> str:
    return f"discard {_cards(f, facts)}"


@_action(
    "discard (hand [from turn] | all [of] {face} | half [of] card/hand | down to {n} "
    "[card] | halve [of] card/hand)"
)
def _discard_many(f: Found, facts: Facts) -> str:
    if f["n"] or f["face"]:
        return (
            f"discard down to {f['n']} cards" if f["n"] else f"discard all {w.several(f['face'], facts)[0]}"
        )
    return "discard half your cards" if f.says("half", "halve") else "discard your hand"


@_action(
    "play [1] [card] [which/who] [of/with/in/is/have] samerank/samesuit/samecolor "
    f"[or [samerank/samesuit/samecolor/suit/color/number/rank]] [as/with/like {_TOP}]",
    f"play [1] [card] [which/who] match/fit [{_TOP}]",
)
def _play_a_match(f: Found, facts: Facts) -> str:
    said = [word.removeprefix("same").replace("number", "rank") for word in f.words]
    same = " or ".join(dict.fromkeys(word for word in said if word in ("suit", "color", "rank")))
    return f"play a card of the same {same or 'suit or rank'} as the top card of the discard pile"


@_action(f"play [1] [card] [which/who] [is] {{x:higher/lower/bigger/smaller/beat}} [card] [than] [{_TOP}]")
def _play_higher(f: Found, facts: Facts) -> str:
    way = "lower" if f["x"] in ("lower", "smaller") else "higher"
    return f"play a card {way} than the top card of the discard pile"


@_action("play [{n}] [more] (card | {face}) [{x:facedown}]")
def _play(f: Found, facts: Facts) -> str:
    card = "playable card" if facts.says("card is playable") else "card"
    return f"play {_cards(f, facts) if f['face'] else w.counted(f['n'], card)}"


@_action(
    "give/pass/pay {to} [{n}] ([{x:random/highest/lowest/best}] card | {face} | {counter} | hand)",
    "give/pass [{n}] [{x:random/highest/lowest/best}] [card | {face} | {counter} | hand] [to] [{to}]",
    "pay [{n}] {counter} to {to}",
)
def _give(f: Found, facts: Facts) -> str | None:
    if len(f.words) == 1 or (f["to"] == "@you" and not f.says("to")):
        return None
    if f.words == ["give", "card", "to", "@all"]:
        # This is the dealer's deed, and not a player's.
        return None
    if f["counter"] and not f["n"] and (name := own_name(f["counter"], facts)) in _STAKES:
        stake = f"{'the' if name in facts.table_counters else 'your'} {name}"
        whose = "your" if f["to"] in ("@you", "@they", "@someone") else f"{_other(f, facts)}'s"
        return f"add {stake} to {whose} {own_name(w.main_counter(facts), facts)} and set {stake} to 0"
    what = "your hand" if f.says("hand") else _cards(f, facts)
    if f["counter"] or not facts.has_cards:
        what = w.amount(f["n"], f["counter"] or w.main_counter(facts), facts)
    return f"{'pass' if f.says('hand') else 'give'} {what} to {_other(f, facts)}"


@_action(
    "steal [random] [{n}] [random] [card | {counter}] [from] [{to}]", "steal {to} [{n}] (card | {counter})"
)
def _steal(f: Found, facts: Facts) -> str:
    if f["counter"] or not facts.has_hand:
        return (
            f"steal {w.amount(f['n'], f['counter'] or w.main_counter(facts), facts)} from {_other(f, facts)}"
        )
    return f"take {w.counted(f['n'], 'random card')} from {_other(f, facts)}"


@_action("swap/trade [{n}] [hand/place/card | {counter}] [with] [{to}] [hand]", "swap with {to} hand/place")
def _swap(f: Found, facts: Facts) -> str:
    whom = _other(f, facts)
    if f.says("card", "trade") and not f.says("hand"):
        return f"trade {w.counted(f['n'], 'card')} with {whom}"
    usual = "places" if facts.pawns else "hands"
    what = "hands" if f.says("hand") else "places" if f.says("place") else guess(usual)
    return f"swap {own_name(f['counter'], facts) if f['counter'] else what} with {whom}"


@_action("look [{to}] hand/card [of {to}]", "look {to}")
def _look(f: Found, facts: Facts) -> str:
    return f"look at {_other(f, facts)}'s hand"


@_action("look (top | next) [{n}] [card] [of deck]")
def _look_ahead(f: Found, facts: Facts) -> str:
    return f"look at the top {f['n'] + ' cards' if f['n'] else 'card'} of the deck"


@_action("reveal [{to}] (hand | [{n}] card) [to {to}]", "openhands")
def _reveal(f: Found, facts: Facts) -> str:
    what = w.counted(f["n"], "card") if f.says("card") else "your hand"
    return (
        f"show {what} to {_other(f, facts)}" if f["to"] not in ("", "@all", "@others") else f"reveal {what}"
    )


@_action("reveal it")
def _reveal_it(f: Found, facts: Facts) -> str:
    return "reveal it"


@_action("shuffle [deck | discardpile | hand | card | it] [back] [into/in [deck | it]]")
def _shuffle(f: Found, facts: Facts) -> str:
    if f.says("discardpile", "hand") or len(f.words) == 1:
        return f"shuffle {'your hand' if f.says('hand') else 'the discard pile'} into the deck"
    return "shuffle the deck"


@_action("flip [{n}] [top] card [of deck] [on/to discardpile]")
def _flip(f: Found, facts: Facts) -> str | None:
    return None if "spot" in facts.own_piles else f"turn up {w.counted(f['n'], 'card')} onto the discard pile"


@_action(
    "roll [another] [{n}] [more/extra] [die] [[and/,] keep/pick/choose/take/use [only] "
    "{x:highest/higher/best/bigger/biggest/lowest/lower/smaller/1} [1/die] [of @they]]"
)
def _roll(f: Found, facts: Facts) -> str:
    dice = w.counted(f["n"], "die") if f["n"] not in ("", "1") else "the die"
    kept = (
        "1 of them"
        if f["x"] == "1"
        else "the lowest"
        if f["x"].startswith(("low", "small"))
        else "the highest"
    )
    return f"roll {dice}" + f" and keep {kept}" * bool(f["x"])


@_action("{x:gain/lose/pay} [{n}] {counter}", "{x:gain/lose} {n} -(card | space | turn | die)")
def _gain(f: Found, facts: Facts) -> str:
    if not f["counter"] and facts.aim[0] == "cards":
        return f"{'draw' if f['x'] == 'gain' else 'discard'} {w.counted(f['n'], 'card')}"
    counter = f["counter"] or w.main_counter(facts)
    number = f["n"] or (guess(1) if counter == "$score" else "")
    if (name := own_name(counter, facts)) in facts.table_counters or name in _STAKES:
        whose = "the" if name in facts.table_counters else "your"
        return (
            f"{'add' if f['x'] == 'gain' else 'subtract'} {number or 1} "
            f"{'to' if f['x'] == 'gain' else 'from'} {whose} {name}"
        )
    return f"{f['x']} {w.amount(number, counter, facts)}"


@_action("{x:gain/lose} [{n}] {counter} foreach (card | {face}) [in hand] [@you have/draw/hold]")
def _gain_for_each(f: Found, facts: Facts) -> str | None:
    card = w.one(f["face"], facts).split(" ", 1)[1] if f["face"] else "card"
    return f"{f['x']} {w.amount(f['n'], f['counter'], facts)} for each {card} in your hand" * facts.has_hand


@_action("give @you [{n}] [extra/more] {counter}")
def _given(f: Found, facts: Facts) -> str:
    return f"gain {w.amount(f['n'], f['counter'], facts)}"


@_action("{x:gain/lose/get} [{n}] die")
def _gain_dice(f: Found, facts: Facts) -> str:
    return f"{f['x'].replace('get', 'gain')} {w.counted(f['n'], 'die')}"


@_action("(add | gain | get) (roll | die | it | total | number | many | much) [to/as/in] [{counter}]")
def _add_the_roll(f: Found, facts: Facts) -> str | None:
    name = own_name(f["counter"] or w.main_counter(facts), facts)
    return f"add the roll to your {name}" if facts.has_dice or not facts.has_cards else None


@_action("[pay/discard] (pay/discard) {n} card (to/for gain/get | for) [{m}] {counter}")
def _buy_with_cards(f: Found, facts: Facts) -> str:
    return f"discard {w.counted(f['n'], 'card')} to gain {w.amount(f['m'], f['counter'], facts)}"


@_action(
    "reset [{counter} | {own}]",
    "{x:double/doubles/halve} [of] {counter}",
    "{counter} [is/get] {x:double/halve}",
    "lose {x:halve} [of] [{counter}]",
)
def _scale(f: Found, facts: Facts) -> str:
    name = own_name(f["counter"] or w.main_counter(facts), facts)
    return f"{f['x'].removesuffix('s')} your {name}" if f["x"] else f"set your {name} to 0"


@_action("setto {n}", "{counter} (back | go | become | is set) [to] {n}", "back to {n} -(space)")
def _set(f: Found, facts: Facts) -> str | None:
    if f.says("back") and not f["counter"] and (facts.track or not facts.counters):
        return None
    return f"set your {own_name(f['counter'] or w.main_counter(facts), facts)} to {f['n']}"


@_action("nothing")
def _nothing(f: Found, facts: Facts) -> str:
    at_stake = facts.says(r"^set your (\w+) to 0$")
    return f"set your {at_stake[1]} to 0 and end your turn" if at_stake else "end your turn"


@_action("loseturngains")
def _lose_the_turns_gains(f: Found, facts: Facts) -> str | None:
    """Only where the game keeps them apart from what was won before."""
    if facts.says("^discard your hand$"):
        return "discard your hand and end your turn"
    return _nothing(f, facts) if facts.says(r"^set your \w+ to 0$") else None


@_action(
    "{x:forward/back} [by] [{n} | die | roll | many] [more/extra] [space]",
    "move [pawn] [{x:forward/back}] [by] (many/much | number [of]) [space] [@you roll | on die]",
    "move [pawn] [by] ([{n}] [more/extra] space | {n} "
    "| [as/of] [many] [number] [space] [as/on/of] [@you] die/roll)",
    "move [pawn] +($ | , | and)",
)
def _move(f: Found, facts: Facts) -> str | None:
    if facts.has_grid and not facts.track:
        return f"move {w.pawn(facts)} up to {w.counted(f['n'], 'space')} in a straight line"
    if not facts.track and (facts.has_cards or not f.says("space", "move")):
        return None
    by_die = f.says("die", "roll", "many", "much", "number") or (
        not f["n"] and not f.says("space") and not f["x"] and facts.has_dice
    )
    far = "by the die" if by_die else w.counted(f["n"] or ("1" if f.says("space") else guess(2)), "space")
    if f["x"] == "back":
        return f"put your pawn back {far}"
    return f"move your pawn forward {far}" + ", stopping at the end" * (not facts.says(r"\bloop\b"))


@_action(
    "tostart",
    "(move/go/jump/send/forward/back/slide/fall/drop/climb/teleport | take @you) [@you] "
    "[up/down/back] to [space] {n}",
)
def _go_to(f: Found, facts: Facts) -> str | None:
    return f"put your pawn on {'space ' + f['n'] if f['n'] else 'the start'}" if facts.track else None


@_action("move [pawn] [1] [space] diagonally")
def _move_diagonally(f: Found, facts: Facts) -> str:
    return f"move {w.pawn(facts)} to a space diagonally next to it"


@_action("(put/place/play) [1] pawn [on/in] [any] [empty] [space/board/grid]")
def _place(f: Found, facts: Facts) -> str | None:
    return f"put {w.pawn(facts)} on an empty space" if facts.has_grid else None


@_action("capture [it | @they | pawn]")
def _capture(f: Found, facts: Facts) -> str:
    return "capture that pawn"


@_action("choose/pick/name/change [new] suit/color")
def _name_a_suit(f: Found, facts: Facts) -> str | None:
    remembered = facts.says(r"^a (?:suit|color) called (the .*)")
    return f"choose {remembered[1]}" if remembered else None


@_action(
    "choose/pick/decide how many die [to] [roll] [,] [atmost | from 1 to] [{n}]",
    "roll as many die as [@you] [want/like] [,] [atmost] [{n}]",
)
def _choose_dice(f: Found, facts: Facts) -> str:
    return f"choose a number from 1 to {w.number_or(f['n'], 5)} and roll that many dice"


@_action("{own}")
def _step(f: Found, facts: Facts) -> str | None:
    name = own_name(f["own"], facts)
    return name if name in facts.named("new_step") else None
