"""Qualities

An *adjective* goes before a noun, and a *quality* after one. Both also go after “is”, as a *state*.
"""

from playtest_engine.language.limits import MAX_CHOICES
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form, includes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import (
    all_of,
    any_of,
    as_number,
    attribute_test,
    column_test,
    contents,
    first,
    negated,
    one_of,
    owner_of,
    read,
    space_of,
    strength,
    zone_for,
)
from playtest_engine.language.translation.comparisons import same_as
from playtest_engine.language.translation.geometry import on_spaces
from playtest_engine.language.translation.inventory import Attribute, Definition
from playtest_engine.language.translation.selections import (
    about_each,
    kind_of,
    mark_test,
    matcher,
    number,
    one,
    owned_value,
    place_hint,
    project,
    property_named,
    select,
    word_value,
)
from playtest_engine.language.translation.statements import check_value, has_test
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Noun, Test, Value, WrongKind

includes("state", "adjective", "quality")


def number_test(c: Translator, kind: str, test: int, other: int, n: Node) -> Test:
    """Compares a number, or a thing's value."""
    if kind in inv.NUMBERS:
        return column_test(c, 0, test, other)
    if kind in (inv.CARD, inv.DIE):
        return attribute_test(c, c.inventory.value, kind, test, other)
    return Test(lambda thing, no: c.asm.jump_unless(as_number(c, thing, None), test, other, no))


@form(
    "state",
    "{value}",
    example=("If the die is 6, draw a card.", "If the top card of the discard pile is a Queen, draw a card."),
    cost=6,
)
def being(c: Translator, n: Node, kind: str) -> Test:
    """The same number or thing, or one that fits the description."""
    return matcher(c, n["value"], kind)


@form(
    "state",
    "{left:state} , or {right:state}",
    "{left:state} and {right:state}",
    example="If the die is odd or more than 4, draw a card.",
    cost=13,
)
def joined_states(c: Translator, n: Node, kind: str) -> Test:
    """Either, or both."""
    tests = [c.translate(n[side], kind) for side in ("left", "right")]
    return any_of(c, tests) if n.says("or") else all_of(tests)


@form("adjective", "odd/even", example="Play an odd card.")
def parity(c: Translator, n: Node, kind: str) -> Test:
    """By value."""
    return number_test(c, kind, i.PARITY, c.asm.constant(int(n.says("odd"))), n)


@form(
    "adjective",
    "{word} | {word:quoted}",
    example=("Play a red card.", 'You are "stuck".\nEach player who is "stuck" draws a card.'),
    cost=8,
)
def word_adjective(c: Translator, n: Node, kind: str) -> Test:
    """Has that suit, color, name or other word. Any other word in quotation marks is a mark."""
    value, word = word_value(c, n["word"]), c.inventory.word(n["word"].words)
    is_printed = any(word in each.words and kind in each.holders for each in c.inventory.attributes)
    if n["word"].category == "quoted" and kind in inv.THINGS and not is_printed:
        return mark_test(c, n["word"])
    return same_as(c, kind, value, n)


@form(
    "adjective",
    "{own_adjective}",
    example="A card is strong if its value is at least 10.\nWhen you play a strong card, draw a card.",
    cost=6,
)
def defined_adjective(c: Translator, n: Node, kind: str) -> Test:
    """An adjective that the rulebook defines."""
    named = c.inventory.find(n.words, Definition, f"{kind} adjective")
    if named is None:
        raise WrongKind(n, f"The rulebook does not say when a {kind} is “{n.words}”.")

    def check(thing: Value, no: int) -> None:
        subject = thing if kind == inv.PLAYER else c.subject
        with c.expanded(named, named.sentence, named.name), c.using(recent=[thing], subject=subject):
            c.translate(named.body, no)

    return Test(check)


@form("adjective", "empty/occupied/free", example="If your hand is empty, draw a card.")
def empty(c: Translator, n: Node, kind: str) -> Test:
    """A pile or a space with nothing in it, or with something. A pawn that is landing there does not
    count."""
    if kind not in inv.ZONES:
        raise WrongKind(n, f"Only a pile or a space can be {n.words}, not a {kind}.")
    asm, test, pawn = c.asm, i.MORE if n.says("occupied") else i.EQUAL, c.arriving
    if pawn is None:
        return column_test(c, c.layout.count, test, i.ZERO)

    def check(space: Value, no: int) -> None:
        others = asm.load(c.layout.count, space.at)
        with asm.only_if(asm.load(c.layout.where, pawn.at), i.EQUAL, space.at):
            asm.add(others, -1)
        asm.jump_unless(others, test, i.ZERO, no)

    return Test(check)


@form("adjective", "face/court/picture/number", example="Play a face card.", cost=12)
def face_card(c: Translator, n: Node, kind: str) -> Test:
    """A face card is a Jack, Queen or King. A number card is from 2 to 10."""
    low, high = (2, 10) if n.says("number") else (11, 13)
    limits = ((i.AT_LEAST, low), (i.AT_MOST, high))
    return all_of(
        [attribute_test(c, c.inventory.rank, kind, test, c.asm.constant(at), False) for test, at in limits]
    )


@form("adjective", "face up/down", example="Reveal a face-down card on the board.")
def face_up(c: Translator, n: Node, kind: str) -> Test:
    """A card is face up if everyone can see it."""
    return column_test(
        c, c.layout.seen, i.EQUAL if n.says("up") else i.UNEQUAL, c.asm.constant(c.layout.everyone)
    )


@form(
    "adjective",
    "out [of the game/round] | still in | remaining",
    example="If only 1 player is still in, the game ends.",
)
def is_out(c: Translator, n: Node, kind: str) -> Test:
    """Out of the game, or of this round. “Each player” leaves out only those who are out of the game."""
    if kind != inv.PLAYER:
        raise WrongKind(n, f"Only a player can be {n.words}, not a {kind}.")
    return column_test(c, c.layout.by_player("out"), i.UNEQUAL if n.says("out") else i.EQUAL, i.ZERO)


includes("quality", "still_in")


@form("still_in", "still in | left", flags="", cost=14)
def those_left(c: Translator, n: Node, kind: str) -> Test:
    return (
        column_test(c, c.layout.by_player("out"), i.EQUAL, i.ZERO)
        if kind == inv.PLAYER
        else Test(lambda thing, no: None)
    )


@form("state", "on/off", example="If the long game is on, draw a card.")
def switched(c: Translator, n: Node, kind: str) -> Test:
    """Of a setting that is a switch."""
    return number_test(c, kind, i.UNEQUAL if n.says("on") else i.EQUAL, i.ZERO, n)


@form(
    "quality",
    "{comparison} {value}",
    "({value:term} | a {value:numeral}) or more/higher/less/lower/fewer",
    example=(
        "If your score is at least 20, draw a card.",
        "Play a card higher than the top card of the discard pile.",
    ),
    cost=5,
)
def compared(c: Translator, n: Node, kind: str) -> Test:
    """Compares numbers. Two cards are compared by value, and then by suit if the suits are ranked."""
    test = (
        c.translate(n["comparison"])
        if n.get("comparison")
        else i.AT_LEAST
        if n.says("more", "higher")
        else i.AT_MOST
    )
    other_kind = kind_of(c, n["value"], (kind,))
    if test in (i.EQUAL, i.UNEQUAL) and other_kind not in (*inv.NUMBERS, inv.DIE):
        same = matcher(c, n["value"], kind)
        return same if test == i.EQUAL else negated(c, same)
    if kind == other_kind == inv.CARD:
        other = strength(c, one(c, n["value"], inv.CARD))
        return Test(lambda card, no: c.asm.jump_unless(strength(c, card), test, other, no))
    if (kind in (inv.CARD, inv.RANK) and other_kind == inv.RANK) or (
        kind == inv.RANK and other_kind == inv.CARD
    ):
        other_rank = select(c, n["value"], (inv.RANK,))
        at = read(c, c.inventory.rank, other_rank).at if other_rank.kind == inv.CARD else other_rank.at
        return (
            column_test(c, 0, test, at)
            if kind == inv.RANK
            else attribute_test(c, c.inventory.rank, kind, test, at)
        )
    return number_test(c, kind, test, number(c, n["value"]), n)


@form(
    "comparison",
    "at least/most | over | under | exactly | equal to | the same as | different from/to",
    "[no] more/greater/higher/bigger/larger/less/fewer/lower/smaller than [or equal to]",
    cost=1,
)
def comparison(c: Translator, n: Node) -> int:
    is_up = n.says("more", "greater", "higher", "bigger", "larger", "over", "least")
    if n.says("no"):
        return i.AT_MOST if is_up else i.AT_LEAST
    if n.says("at", "or"):
        return i.AT_LEAST if is_up else i.AT_MOST
    if n.says("than", "over", "under"):
        return i.MORE if is_up else i.LESS
    return i.UNEQUAL if n.says("different") else i.EQUAL


@form("quality", "from {low:value} to {high:value}", example="Choose a number from 1 to 6.", cost=5)
def in_range(c: Translator, n: Node, kind: str) -> Test:
    """Both ends are included."""
    return range_test(c, n, kind)


@form("state", "{low:numeral} to/minus {high:numeral}", example="If the die is 2 to 4, draw a card.", cost=10)
def in_short_range(c: Translator, n: Node, kind: str) -> Test:
    """Both ends are included. “2-4” and “2 - 4” mean the same, but “6 - 1” is 5."""
    low, high = n["low"].number, n["high"].number
    if n.says("minus") and low >= high:
        return number_test(c, kind, i.EQUAL, c.asm.constant(low - high), n)
    return range_test(c, n, kind)


def range_test(c: Translator, n: Node, kind: str) -> Test:
    asm, low, high = c.asm, number(c, n["low"]), number(c, n["high"])
    span = asm.known(asm.calculate(i.SUBTRACT, high, low))

    def numbers() -> Value:
        if span is not None and span >= MAX_CHOICES:
            raise Mistake(n, f"A player can choose among {MAX_CHOICES:,} numbers at most.")
        found, each = asm.new_list(MAX_CHOICES if span is None else max(span + 1, 0)), asm.fresh(low)
        with asm.forever() as loop:
            asm.jump_if(each, i.MORE, high, loop.done)
            if span is None:
                with asm.only_if(found, i.AT_LEAST, asm.constant(MAX_CHOICES)):
                    c.gap(
                        f"there were more than {MAX_CHOICES:,} numbers to choose from, so only the "
                        "lowest were offered"
                    )
                    asm.jump(loop.done)
            asm.push(found, each)
            asm.jump_if(each, i.EQUAL, high, loop.done)
            asm.add(each, 1)
        return Value(kind, found, is_list=True)

    both = all_of([number_test(c, kind, i.AT_LEAST, low, n), number_test(c, kind, i.AT_MOST, high, n)])
    return Test(both.check, source=numbers if kind == inv.NUMBER else None)


@form(
    "quality",
    "(divisible by | a multiple of) {value}",
    example="If the round number is a multiple of 3, draw a card.",
    cost=5,
)
def multiple(c: Translator, n: Node, kind: str) -> Test:
    """Divides with nothing left over."""
    other = number(c, n["value"])
    return Test(
        lambda thing, no: c.asm.jump_if(
            c.asm.calculate(i.MODULO, as_number(c, thing), other), i.UNEQUAL, i.ZERO, no
        )
    )


@form("quality", "worth/showing {state}", example="Discard a card worth at least 10.", cost=5)
def with_value(c: Translator, n: Node, kind: str) -> Test:
    """By a card's value, or by what a die shows."""
    if n.says("showing") or kind != inv.CARD:
        test: Test = c.translate(n["state"], kind)
        return test
    return _of_property(c, c.inventory.value, kind, c.translate(n["state"], inv.NUMBER))


def _of_property(c: Translator, named: Attribute | Definition, kind: str, test: Test) -> Test:
    if isinstance(named, Attribute) and test.compare and test.compare[0] == 0:
        return attribute_test(c, named, kind, *test.compare[1:])
    return Test(lambda thing, no: test.check(project(c, named, thing), no))


def _property(c: Translator, name: Node, kind: str) -> Attribute | Definition:
    if named := property_named(c, name.words, kind):
        return named
    raise WrongKind(name, f"A {kind} has no {name.words} in this game.")


@form(
    "quality",
    "with/of/in [a] {name} [of] {state}",
    example=("Discard a card with a value of at least 10.", "Put a disc on an empty space in row 1."),
    cost=6,
)
def with_property(c: Translator, n: Node, kind: str) -> Test:
    """By any property or counter."""
    named = _property(c, n["name"], kind)
    return _of_property(
        c, named, kind, c.translate(n["state"], named.kind if isinstance(named, Attribute) else inv.NUMBER)
    )


@form(
    "quality",
    "[with/of/in] (the same {names} as | a different {names} from/to/than | [a] higher/lower "
    "{names} than) {things}",
    "matching {things} [in/by {names}]",
    example=(
        "Play a card of the same suit or rank as the top card of the discard pile.",
        "Discard a card of a lower rank than the top card of the discard pile.",
    ),
    cost=4,
)
def like(c: Translator, n: Node, kind: str) -> Test:
    """Compares a property with that of something else. “Matching” alone is by suit or rank."""
    inventory = c.inventory
    other = one(c, n["things"], kind, *inv.THINGS)
    other = contents(c, other, inv.CARD) if other.kind == inv.PILE else other
    test = (
        i.MORE
        if n.says("higher")
        else i.LESS
        if n.says("lower")
        else i.UNEQUAL
        if n.says("different")
        else i.EQUAL
    )
    if n.get("names"):
        properties = [_property(c, name, kind) for name in n["names"].listed()]
    elif inventory.has_standard_deck:
        properties = [inventory.suit, inventory.rank]
    else:
        raise Mistake(n, "Say what must match, as in “matches it in color or value”.")
    tests = [
        _of_property(c, named, kind, column_test(c, 0, test, project(c, named, first(c, other)).at))
        for named in properties
    ]
    is_both = n.get("names") and any(each.says("and") for each in n["names"].walk())
    return all_of(tests) if is_both else any_of(c, tests)


@form("names", "{item:name} [, [or/and] {more:names}]", cost=1)
def name_list(c: Translator, n: Node) -> None: ...


@form(
    "quality",
    "in/on/from/at/of {value:things}",
    "in hand",
    "on the board",
    example=("Discard a card from your spot.", "Play a card of the led suit."),
    cost=7,
)
def located(c: Translator, n: Node, kind: str) -> Test:
    """In a pile, on a space, of a player's, or of a suit or rank."""
    asm, layout = c.asm, c.layout
    if n.says("board"):
        return on_spaces(
            c, kind, Value(inv.SPACE, asm.table(c.inventory.ids(inv.SPACE)), is_list=True, is_secret=True), n
        )
    if n.says("hand"):
        place = zone_for(
            c,
            c.subject if c.subject and c.subject.kind == inv.PLAYER else c.last_player() or c.need_you(n),
            inv.CARD,
            n,
        )
    else:
        place = select(c, n["value"], place_hint(n, kind))
    if place.kind not in inv.THINGS:
        return same_as(c, kind, place, n["value"])
    if place.kind in (inv.SPACE, inv.PAWN) or (kind in (inv.SPACE, inv.PLAYER) and place.kind != inv.PILE):
        return on_spaces(c, kind, space_of(c, place, n), n)
    if place.kind == kind:
        return one_of(c, place)
    if place.kind == inv.PLAYER and kind in (inv.PAWN, inv.PILE):
        owners = one_of(c, place)
        return Test(lambda thing, no: owners.check(owner_of(c, thing), no), reads_faces=False)
    if kind not in inv.PIECES:
        raise WrongKind(n, f"A {kind} cannot be in a {place.kind}.")
    zones = zone_for(c, place, kind, n)
    among = one_of(c, zones)

    def check(piece: Value, no: int) -> None:
        among.check(Value(inv.PILE, asm.load(layout.where, piece.at)), no)

    compare = None if zones.is_list else (layout.where, i.EQUAL, zones.at)
    return Test(check, compare, lambda: contents(c, zones, kind), reads_faces=False)


@form("quality", "of {word}", example="Play the Queen of Spades.", cost=3)
def of_suit(c: Translator, n: Node, kind: str) -> Test:
    """Of that suit, color or other word."""
    return same_as(c, kind, word_value(c, n["word"]), n)


@form(
    "quality",
    "(other than | except | but) {things}",
    example="Each player except seat 1 draws a card.",
    cost=5,
)
def excepting(c: Translator, n: Node, kind: str) -> Test:
    """All but those."""
    return negated(c, matcher(c, n["things"], kind))


@form(
    "quality", "with/holding/without {things}", example="Each player with no red cards draws a card.", cost=9
)
def having(c: Translator, n: Node, kind: str) -> Test:
    """Short for “who has”."""
    test = about_each(c, lambda thing: has_test(c, n["things"]))
    return negated(c, test) if n.says("without") else test


@form("quality", "who/that/which {predicate}", example="Each player who has a Queen draws a card.", cost=2)
def relative(c: Translator, n: Node, kind: str) -> Test:
    """Anything that a condition can say of it."""
    if kind == inv.PLAYER:
        return about_each(c, lambda thing: c.translate(n["predicate"], kind))
    test: Test = c.translate(n["predicate"], kind)
    return test


@form(
    "quality",
    "whose {description} {predicate}",
    example="Each player whose hand is empty draws a card.",
    cost=2,
)
def whose(c: Translator, n: Node, kind: str) -> Test:
    """By something of theirs."""

    def check(thing: Value, no: int) -> None:
        with c.using(
            subject=thing if kind == inv.PLAYER else c.subject,
            recent=[*c.recent, *[thing] * (kind == inv.PLAYER)],
        ):
            check_value(c, owned_value(c, n["description"], thing), n["predicate"], no)

    return Test(check)


@form(
    "quality",
    "where {condition}",
    example="Discard a card where its value plus the die is at least 10.",
    cost=6,
)
def where(c: Translator, n: Node, kind: str) -> Test:
    """Any condition at all, in which “it” or “they” is the thing being tried."""
    return about_each(c, lambda thing: Test(lambda _, no: c.translate(n["condition"], no)))


@form("noun", "{numeral} or higher/lower", example="Discard a 10 or higher.", cost=20)
def numeral_or_beyond(c: Translator, n: Node) -> Noun:
    """A card or a die, by its value."""
    kinds = (kind for kind in (*c.hint, inv.CARD) if kind in (inv.CARD, inv.DIE) and c.inventory.count(kind))
    kind, test = next(kinds, inv.DIE), i.AT_LEAST if n.says("higher") else i.AT_MOST
    return Noun(kind, number_test(c, kind, test, number(c, n["numeral"]), n))
