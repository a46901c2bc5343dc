"""Events

An *event* follows “When”, “Before” or “Instead of”. A *deed* is an event without its subject. In a rule about
“a player”, that player is “you” and “they”. In a rule about “another player”, “you” is each of the others.
"""

from dataclasses import replace

from playtest_engine.language.forms.sentences import step_named
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import QUOTED, Token, tokens_of
from playtest_engine.language.translation.inventory import CARD, PILE, PLAYER, Attribute
from playtest_engine.language.translation.rewording import one_that_is, worded
from playtest_engine.language.translation.selections import kind_of
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Trigger, Value

_VERBS = {
    "play": "play/played/playing/lead/led/leading",
    "discard": "discard/discarded/discarding",
    "draw": "draw/drew/drawn/drawing",
    "take": "take/took/taken/taking/steal/stole/stolen/stealing",
    "give": "give/gave/given/giving",
    "choose": "choose/chose/chosen/choosing",
    "capture": "capture/captured/capturing",
    "place": "place/placed/placing/put/putting",
    "roll": "roll/rolled/rolling",
}
_DONE = "played/discarded/drawn/taken/given/chosen/captured/placed"
includes("event", "passive")


def _verb(n: Node) -> str:
    return next(verb for verb, words in _VERBS.items() if n.says(*words.split("/")))


@form("event", "{things} [would | is about to] {deed}", cost=1)
def someone_does(c: Translator, n: Node) -> Trigger:
    trigger: Trigger = c.translate(n["deed"])
    return replace(trigger, who=n["things"])


@form(
    "deed",
    f"({' | '.join(words for verb, words in _VERBS.items() if verb != 'roll')}) [{{things}}] "
    f"[(to/on/onto/in/into/from | on top of) {{place:things}}]",
    "give/gave/given/giving {place:things} {things}",
    example=(
        "When a player plays a Queen, the next player draws 2 cards.",
        "You cannot play an 8 on an 8.",
        "When another player takes a card from you, gain 1 coin.",
    ),
    cost=2,
)
def handling(c: Translator, n: Node) -> Trigger:
    """Playing, discarding, drawing, taking, giving, choosing, capturing or placing. Each piece is one
    event. To lead is to play the first card of a round. To play “on” a card is to play when that card is on
    top of the discard pile."""
    trigger = Trigger((_verb(n),), thing=n.get("things"), place=n.get("place"), node=n)
    with c.using(you=Value(PLAYER, i.ZERO), recent=[Value(CARD, i.ZERO)]):
        is_on_a_card = (
            trigger.place and n.says("on", "onto") and kind_of(c, trigger.place, (PILE, CARD)) == CARD
        )
    return (
        replace(trigger, place=None, under=trigger.place) if is_on_a_card and _verb(n) == "play" else trigger
    )


@form(
    "deed",
    f"{_VERBS['roll']} [the die | [a total of] {{state}} [on any die] | {{state:pattern}}]",
    example=("When you roll a 6, take another turn.", "When you roll a 1 on any die, discard a card."),
    cost=0,
)
def rolling(c: Translator, n: Node) -> Trigger:
    """A number is the total of the dice, unless you add “on any die”."""
    state = n.get("state")
    is_any_die = state is not None and any(part.says("die") for part in state.walk()) and not n.says("any")
    return Trigger(
        ("roll",), thing=None if is_any_die and state and len(list(state.tokens())) <= 2 else state, node=n
    )


@form(
    "deed",
    "land/landed/landing/stop/stopped/stopping [on/at {place:things}]",
    "(pass/passed/passing/overtake/overtook/overtaken/overtaking/reach/reached/reaching) {place:things}",
    "move/moved/moving [{things}] [to/onto {place:things}]",
    "leave/leaving {place:things}",
    example=(
        "When your pawn lands on space 8, put it on space 13.",
        "When you pass another player's pawn, put that pawn back 2 spaces.",
        "You cannot leave the start unless you roll a 6.",
    ),
    cost=2,
)
def landing(c: Translator, n: Node) -> Trigger:
    """On a space, or on a pawn or player there. Landing on several pawns is an event for each. Reaching is
    landing or passing. “You” is the pawn's owner."""
    if n.says("leave", "leaving"):
        return Trigger(("leave",), place=n["place"], node=n)
    if n.says("move", "moved", "moving"):
        return Trigger(
            ("land",) if n.get("place") else ("move",), thing=n.get("things"), place=n.get("place"), node=n
        )
    verbs = (
        ("land", "pass")
        if n.says("reach", "reached", "reaching")
        else ("land",)
        if not n.get("place") or n.says("on", "at")
        else ("pass",)
    )
    return Trigger(verbs, place=n.get("place"), node=n)


@form(
    "deed",
    "gain/gained/gaining/get/score/scored/scoring/lose/lost/losing/pay/paid/paying [a | any] {name}",
    example="When you gain coins, add 1 to your score.",
    cost=2,
)
def gaining(c: Translator, n: Node) -> Trigger:
    """A counter going up or down. The amount is “that many”."""
    attribute = c.inventory.find(n["name"].words, Attribute)
    if attribute is None:
        raise Mistake(n["name"], f"“{n['name'].words}” is not a counter.")
    return Trigger(
        (
            f"{'lose' if n.says('lose', 'lost', 'losing', 'pay', 'paid', 'paying') else 'gain'} "
            f"{attribute.name}",
        ),
        node=n,
    )


@form(
    "deed",
    "win/winning [the game]",
    "(go/going | is knocked) out",
    "is eliminated",
    example="You cannot win unless you have 3 coins.",
    cost=2,
)
def finishing(c: Translator, n: Node) -> Trigger:
    """Winning, which can be forbidden or replaced, and going out of the game."""
    return Trigger(("win" if n.says("win", "winning") else "out",), node=n)


@form(
    "deed",
    "take/taking (a | your | their) turn",
    example="Instead of taking your turn, you may draw 3 cards.",
    cost=1,
)
def taking_a_turn(c: Translator, n: Node) -> Trigger:
    """All that is under “On your turn:”. It can be forbidden or replaced."""
    return Trigger(("turn",), node=n)


@form(
    "deed",
    "{step}",
    example="To rest:\n  Gain 1 coin.\nWhen you play a 2, rest.\nInstead of resting, gain 2 coins.",
    cost=1,
)
def doing_step(c: Translator, n: Node) -> Trigger:
    """A named step is an event too, so a house rule can add to it or replace it."""
    return Trigger((f"step {step_named(c, n['step']).name}",), node=n)


@form(
    "passive",
    f"{{things}} (is | has been | would be) [not] {_DONE} [to/on/onto/in/from {{place:things}}]",
    "{state} (is | has been) rolled",
    "the die (shows | comes up) {state}",
    "the same number is rolled",
    "the die is rolled",
    example=(
        "When a King is played, each player draws a card.",
        "When the die shows 6, each player gains 1 coin.",
    ),
    cost=1,
)
def passive(c: Translator, n: Node) -> Trigger:
    """By anyone. “You” is whoever did it, if anyone did."""
    if n.get("things"):
        return Trigger((_verb(n),), thing=n["things"], place=n.get("place"), node=n)
    return Trigger(("roll",), thing=n.get("state"), node=n)


@form("passive_noun", f"{{things}} {_DONE}", cost=1)
def passive_noun(c: Translator, n: Node) -> Trigger:
    return passive(c, n)


@form(
    "deed",
    "play/discard/draw/take/give or play/discard/draw/take/give {things}",
    example="When you play or discard a King, gain 1 coin.",
    cost=2,
)
def either_handling(c: Translator, n: Node) -> Trigger:
    """One rule for two events."""
    return Trigger(tuple(verb for verb in _VERBS if n.says(verb)), thing=n["things"], node=n)


@form("deed", "{option_name}", example="You cannot hold unless you have 3 coins.", cost=40)
def choosing_option(c: Translator, n: Node) -> Trigger:
    """Short for “choose "Hold"”, where that is an option above."""
    quoted = Node("quoted", None, (Token(QUOTED, f'"{n.words}"', next(n.tokens()).column),))
    description = worded("head", ("noun", worded("word_noun", ("word", quoted))))
    return Trigger(("choose",), thing=worded("plural", ("description", description)))


@form("deed", "follow/following suit", example="You must follow suit if you can.", cost=2)
def following_suit(c: Translator, n: Node) -> Trigger:
    """Short for “play a card of the led suit”. Your rules say when the led suit is set."""
    if c.inventory.find("led suit", Attribute) is None:
        raise Mistake(
            n,
            "The game must remember which suit was led. Declare it under “Pieces:”, and say when it is set.",
            "A suit called the led suit.",
            "When a player leads a card, set the led suit to its suit.",
        )
    name = worded("named_noun", ("name", Node("name", None, tuple(tokens_of("led suit")))))
    suit = worded("the", "the", ("description", worded("head", ("noun", name))))
    return Trigger(("play",), thing=one_that_is("card", worded("located", "of", ("value", suit))), node=n)
