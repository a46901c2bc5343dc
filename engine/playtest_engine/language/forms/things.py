"""Naming players and pieces

These phrases fit wherever a form says *things*. In an action, “a card” is chosen by the player who acts. In a
condition it means “at least one card”, and in a rule “any card”.
"""

from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.attributes import (
    as_list,
    contents,
    first,
    members,
    new_list,
    owner_of,
    pawns_of,
    pile_of,
    read,
    space_of,
    zone_for,
)
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.events import remembered_column
from playtest_engine.language.translation.inventory import Attribute, Definition, Fixed, Pieces, Piles
from playtest_engine.language.translation.rewording import EITHER, is_counted, sides
from playtest_engine.language.translation.selections import (
    about,
    bare_name,
    kind_of,
    last_roll,
    number,
    one,
    phrase,
    players,
    project,
    property_named,
    resolve,
    select,
    select_of,
    word_value,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.turn_order import current_player, neighbor, ring, seating
from playtest_engine.language.translation.values import Description, Mistake, Value, Wanted

Phrase = Value | Wanted
_MODES = {"exactly": v.EXACTLY, "only": v.EXACTLY, "least": v.AT_LEAST, "most": v.AT_MOST, "up": v.AT_MOST}
_KIND_WORDS = {"piece": inv.PAWN, "square": inv.SPACE, "roll": inv.NUMBER} | {
    k: k for k in (*inv.THINGS, inv.NUMBER)
}
_LAST_VERBS = {
    "played": "play",
    "discarded": "discard",
    "drawn": "draw",
    "draw": "draw",
    "drew": "draw",
    "taken": "take",
    "chosen": "choose",
    "named": "choose",
    "claimed": "choose",
    "guessed": "choose",
    "placed": "place",
    "moved": "move",
}


@form("things", "you/yourself", example="You draw a card.", cost=5)
def you(c: Translator, n: Node) -> Value:
    """The player whose turn it is, or whom the rule or block is about."""
    return c.need_you(n)


def _they(c: Translator, n: Node) -> Value:
    if c.subject and c.subject.kind == inv.PLAYER:
        return c.subject
    return c.last_player() or c.need_you(n)


@form("things", "they/themselves", example="When a player plays a 7, they draw a card.", cost=5)
def they(c: Translator, n: Node) -> Value:
    """The player whom the sentence is about, or else the one mentioned last."""
    groups = [each for each in c.recent[-1:] if each.is_list and each.kind != inv.PLAYER]
    return groups[0] if groups and inv.PLAYER not in c.hint[:1] else _they(c, n)


@form("things", "it/them", example="Draw a card and discard it.", cost=5)
def it(c: Translator, n: Node) -> Value:
    """The thing mentioned last that makes sense here. “Them” can also be another player."""
    doer = c.subject if c.subject and c.subject.kind == inv.PLAYER else c.you
    if n.says("it"):
        known = [each for each in reversed(c.recent) if each.kind != inv.PLAYER]
    else:
        known = [
            each
            for each in reversed(c.recent)
            if (each.is_list or each.kind == inv.PLAYER) and each is not doer
        ]
        known = [each for each in known if not (doer and each.at == doer.at)] + [*filter(None, [c.subject])]
    fitting = [each for each in known if each.kind in c.hint] or known
    if not fitting:
        raise Mistake(n, f"It is not clear what “{n.words}” is here. Name it.")
    return fitting[0]


@form(
    "things",
    "that/those/this (player/card/die/pawn/piece/space/square/pile/number/roll | {name})",
    example="When you land on another player's pawn, put that pawn back 3 spaces.",
    cost=8,
)
def that(c: Translator, n: Node) -> Value:
    """The thing of this sort that was mentioned last."""
    kind, domain = _sort(c, n)
    for each in reversed(c.recent):
        if each.kind == kind and (domain is None or each.domain in (domain, None)):
            return each
    for each in reversed(c.recent):
        if kind == inv.SPACE and each.kind == inv.PAWN:
            return space_of(c, each)
        named = c.inventory.find(n["name"].words, Attribute, each.kind) if n.get("name") else None
        if named:
            return read(c, named, each)
    raise Mistake(n, f"No {kind} has been mentioned here, so it is not clear what “{n.words}” is.")


def _sort(c: Translator, n: Node) -> tuple[str, Attribute | None]:
    if not (name := n.get("name")):
        return next(kind for word, kind in _KIND_WORDS.items() if n.says(word)), None
    named = c.inventory.lookup(name.words)[:1]
    if named and isinstance(named[0], Attribute):
        return named[0].kind, named[0].domain
    if named and isinstance(named[0], Pieces | Piles):
        return (named[0].kind if isinstance(named[0], Pieces) else inv.PILE), None
    raise Mistake(name, f"“{name.words}” is not a sort of piece or a property.")


@form(
    "things",
    "(the | {owner}) [last] played/discarded/drawn/taken/chosen/placed/moved "
    "(player/card/die/pawn/piece/space/pile/number | {name})",
    "(the | {owner}) [last] named/claimed/guessed (player/space/number | {name})",
    "(the | {owner}) last (card/pawn/piece | {name}) played/discarded/drawn/taken/chosen/placed/moved",
    "(the | {owner}) choice",
    example=(
        "Choose a suit. Play a card of the chosen suit.",
        "If your last played card is red, draw a card.",
    ),
    cost=8,
    flags="remembers",
)
def last_one(c: Translator, n: Node) -> Value:
    """What was last played, chosen and so on, by anyone or by one player. A “choice” is an option in
    quotes."""
    verb = last_verb(n)
    kind, domain = (inv.WORD, None) if n.says("choice") else _sort(c, n)
    if verb == "choose" and not n.get("owner") and not n.says("last"):
        for each in reversed([*c.recent, *(each for each in c.recent if each.was_named)]):
            if each.was_chosen and (each.kind, each.domain) == (kind, domain):
                return each
    whose = one(c, n["owner"], inv.PLAYER).at if n.get("owner") else i.ZERO
    sort = Value(kind, 0, domain=domain)
    return replace(sort, at=c.asm.load(remembered_column(c, verb, sort), whose))


def last_verb(n: Node) -> str:
    return next((verb for word, verb in _LAST_VERBS.items() if n.says(word)), "choose")


@form(
    "things",
    "the next/previous player [after/before {things}]",
    "the player after/before {things}",
    example="The next player draws a card.",
    cost=5,
)
def next_player(c: Translator, n: Node) -> Value:
    """The neighbor, in the order of play, of the player whom the sentence is about. It passes over those who
    are out."""
    player = one(c, n["things"], inv.PLAYER) if n.get("things") else about(c, n)
    return neighbor(c, player, ring(c, forward=not n.says("previous", "before")))


@form(
    "things",
    "the player on/to {owner} left/right",
    "the left/right",
    "the player (opposite | across) [from] [{things}]",
    example="Give a card to the player on your left.",
    cost=5,
)
def seated_player(c: Translator, n: Node) -> Value:
    """By where people sit, whichever way play goes. The next seat is on the left."""
    whose = n.get("owner") or n.get("things")
    player = one(c, whose, inv.PLAYER) if whose else about(c, n)
    return neighbor(
        c, player, seating(c, 1 if n.says("left") else -1 if n.says("right") else c.inventory.players // 2)
    )


@form(
    "things",
    "the current/active player",
    "the player whose turn it is",
    example="The current player draws a card.",
    cost=5,
)
def the_current_player(c: Translator, n: Node) -> Value:
    """The player whose turn it is, or was last."""
    return current_player(c)


@form("things", "seat/player {numeral}", "seat << {value} >>", example="Seat 1 draws a card.", cost=5)
def seat(c: Translator, n: Node) -> Value:
    """The player in that seat, or nobody if there are fewer players."""
    at = number(c, n.get("numeral") or n["value"])
    if (known := c.asm.known(at)) is not None:
        return c.constant(inv.PLAYER, known if 1 <= known <= c.inventory.players else 0)
    return first(c, Value(inv.PLAYER, c.asm.keep(players(c, True).at, 0, i.EQUAL, at), is_list=True))


@form(
    "things",
    "{noun:people}",
    "{noun:people} {quality}",
    example=("Everyone else draws a card.", "Anyone whose hand is empty wins."),
)
def people(c: Translator, n: Node) -> Wanted:
    """Short for “each player”, “a player” and “no player”."""
    noun = n["noun"]
    qualities = tuple(filter(None, [n.get("quality")]))
    description = Description(noun, qualities, is_other=noun.says("else"))
    if noun.says("nobody", "no"):
        return Wanted(description, v.EXACTLY, 0)
    return Wanted(description, v.EVERY if noun.says("everyone") else v.SOME)


@form("people", "(everyone/anyone/someone/nobody | no one) [else]", cost=5)
def people_word(c: Translator, n: Node) -> v.Noun:
    return v.Noun(inv.PLAYER)


@form(
    "things",
    "{owner} team/teammate/partner/opponent",
    "the other team",
    "the opponent",
    example=("Your team wins.", "Your opponent draws a card."),
    cost=6,
)
def team(c: Translator, n: Node) -> Value:
    """A player's team includes them, and their teammates do not. Opponents are all who are not on it."""
    asm, player = c.asm, one(c, n["owner"], inv.PLAYER) if n.get("owner") else about(c, n)
    test = i.UNEQUAL if n.says("opponent", "other") else i.EQUAL
    found = asm.keep(players(c).at, i.TEAMS, test, asm.load(i.TEAMS, player.at))
    if n.says("teammate", "partner"):
        found = asm.keep(found, 0, i.UNEQUAL, player.at)
    return Value(inv.PLAYER, found, is_list=True)


@form(
    "things",
    "{whose:owner} owner",
    "the owner of {whose:things}",
    example="When a pawn lands on space 8, its owner draws a card.",
    cost=6,
)
def the_owner(c: Translator, n: Node) -> Value:
    """The player whose pawn it is, or who has the card."""
    return owner_of(c, select_of(c, n["whose"], *inv.PIECES, inv.PILE))


@form("owner", "your | their | its | {things} 's", cost=2)
def owner(c: Translator, n: Node) -> Phrase:
    if n.get("things"):
        return phrase(c, n["things"], c.hint)
    if n.says("its"):
        known = [each for each in c.recent if each.kind in inv.THINGS and each.kind != inv.PLAYER]
        fitting = [each for each in known if each.kind in c.hint] or known
        if not fitting:
            raise Mistake(n, "It is not clear what “its” is here. Name it.")
        return fitting[-1]
    return c.need_you(n) if n.says("your") else _they(c, n)


@form(
    "things",
    "{owner} [own] {description}",
    "the {description:property_name} of {owner:things}",
    example=("Add the value of the top card of the deck to your score.", "Discard your highest card."),
    cost=6,
)
def owned(c: Translator, n: Node) -> Phrase:
    """A counter, property, pile or piece of someone's or something's. “Your cards” are those in your hand.
    The value of several things is their total."""
    inventory, description = c.inventory, c.translate(n["description"])
    name = bare_name(description)
    holders = (
        [kind for named in inventory.lookup(name) for kind in sorted(inv.holders_of(named))] if name else []
    )
    hint = tuple(kind for kind in holders if kind != inv.TABLE) or (inv.PLAYER, inv.PAWN)
    kind = kind_of(c, n["owner"], hint)
    named = name and property_named(c, name, inv.CARD if kind == inv.PILE else kind)
    piles = name and inventory.find(name, Piles, kind)
    pawns = name and inventory.find(name, Pieces, kind)
    is_whose_pawn = description.is_bare and description.noun.says("pawn") and kind == inv.PLAYER
    whose = phrase(c, n["owner"], hint)
    is_definite = isinstance(whose, Value) or whose.mode == v.THE
    if named and isinstance(whose, Wanted) and not is_definite and kind != inv.PILE:
        return replace(whose, attribute=named)
    if named or (is_definite and (piles or (is_whose_pawn and not description.noun.is_plural))):
        thing = resolve(c, whose, hint)
        if named:
            return project(c, named, contents(c, thing, inv.CARD) if kind == inv.PILE else thing)
        return pile_of(c, piles, thing) if piles else pawns_of(c, thing, n)
    if kind != inv.PLAYER and description.is_bare and description.noun.says("space", "square"):
        return space_of(c, resolve(c, whose, hint), n)
    if kind != inv.PLAYER or (name and not (piles or pawns or inventory.find(name, Pieces))):
        if name == "hand":
            zone_for(c, c.constant(inv.PLAYER, 1), inv.CARD, n)
        raise v.WrongKind(n["description"], f"A {kind} has no “{n['description'].words}” in this game.")
    mode = v.THE if isinstance(whose, Value) else whose.mode
    return Wanted(
        replace(description, owner=n["owner"]), mode, 1 if isinstance(whose, Value) else whose.count
    )


@form("property_name", "{noun:named}", cost=1)
def property_name(c: Translator, n: Node) -> Description:
    return Description(n["noun"])


def _table_thing(c: Translator, description: Description) -> Value | None:
    """What a name alone stands for, if it is one thing."""
    for named in c.inventory.lookup(bare_name(description)) if bare_name(description) else ():
        if isinstance(named, Fixed) and named.kind == inv.PLAYER:
            return Value(inv.PLAYER, c.asm.table(named.choices), is_list=True)
        if isinstance(named, Fixed) and named.is_of_bot:
            return Value(named.kind, i.BOT_SETTINGS + named.value)
        if isinstance(named, Fixed):
            return replace(c.constant(named.kind, named.value), choices=named.choices)
        if isinstance(named, Attribute | Definition) and inv.TABLE in inv.holders_of(named):
            return project(c, named, None)
        if isinstance(named, Piles) and named.holder == inv.TABLE:
            return pile_of(c, named)
        if isinstance(named, Pieces) and len(named.ids) == 1 and named.kind != inv.CARD:
            return c.constant(named.kind, named.ids[0])
    return None


@form(
    "things",
    "the [{count:numeral}] {description}",
    example=(
        "The player with the most cards in hand discards a card.",
        "Discard the 2 lowest cards in your hand.",
    ),
)
def the(c: Translator, n: Node) -> Phrase:
    """A named thing, or all that fit. If several tie for “the highest …”, one is picked by lot, and that is a
    gap. With a plural, or before “wins”, all of them are meant."""
    description: Description = c.translate(n["description"])
    if found := _table_thing(c, description):
        return found
    named = description.noun.is_a("named_noun") and property_named(c, description.noun.words, inv.PLAYER)
    if named and description.rankings and not description.qualities:
        with c.asm.muted():
            is_highest = c.translate(description.rankings[0], inv.NUMBER).is_highest
        return _extreme(c, named, is_highest)
    return Wanted(description, v.THE, n.get("count") or 1)


def _extreme(c: Translator, named: Attribute | Definition, is_highest: bool) -> Value:
    """ "The highest score" is a number."""
    record = c.asm.fresh(c.asm.constant(-(10**9) if is_highest else 10**9))
    with members(c, players(c)) as (player, _):
        value = project(c, named, player).at
        with c.asm.only_if(value, i.MORE if is_highest else i.LESS, record):
            c.asm.copy(record, value)
    return Value(inv.NUMBER, record)


@form("things", "{description}", example="Queens beat Kings.", cost=16)
def plural(c: Translator, n: Node) -> Phrase:
    """Without “the” or “a”: all that fit, or the word itself, as in “the trump is hearts”."""
    description: Description = c.translate(n["description"])
    noun = description.noun
    if found := _table_thing(c, description):
        return found
    if description.is_bare and noun.is_a("word_noun") and not set(c.hint) & {*inv.PIECES, inv.SPACE}:
        return word_value(c, noun["word"])
    if description.is_bare and noun.is_a("numeral_noun") and not noun.is_plural:
        return Value(inv.NUMBER, number(c, noun["numeral"]))
    holder = c.subject or c.you
    if holder and (named := bare_name(description) and property_named(c, noun.words, holder.kind)):
        return project(c, named, holder)
    if holder and (piles := bare_name(description) and c.inventory.find(noun.words, Piles, holder.kind)):
        return pile_of(c, piles, holder)
    return Wanted(description, v.EVERY, is_generic=True)


@form(
    "things",
    "a/any/another/either {description}",
    example=("Discard a red card.", "Another player draws a card."),
)
def some(c: Translator, n: Node) -> Wanted:
    """One that fits. “Another player” is any but the one whom the sentence is about."""
    description: Description = c.translate(n["description"])
    return Wanted(replace(description, is_other=description.is_other or n.says("another")))


@form(
    "things",
    "(each | every | all [the] | both) {description}",
    "no {description}",
    "all [of] {things}",
    example=("Each other player discards a card.", "If you have no red cards, discard all your cards."),
)
def every(c: Translator, n: Node) -> Phrase:
    """All that fit, or none. Players are picked first, and then act in seat order."""
    if n.get("things"):
        found = phrase(c, n["things"], c.hint)
        return replace(found, mode=v.EVERY) if isinstance(found, Wanted) else found
    description: Description = c.translate(n["description"])
    counter = c.inventory.find(bare_name(description), Attribute, inv.PLAYER)
    if counter and counter.is_secret and not n.says("no"):
        return read(c, counter, players(c))
    return Wanted(description, *((v.EXACTLY, 0) if n.says("no") else (v.EVERY, 1)))


@form(
    "things",
    "{quantity} {description}",
    "({quantity} | any [number] | each | none | a | another) of {among:things}",
    example=("Discard up to 3 cards.", "If at least 2 of your cards are red, draw a card."),
)
def several(c: Translator, n: Node) -> Wanted:
    """So many that fit. In a condition, “3 cards” means 3 or more, but “1 card” means just one."""
    if n.get("quantity"):
        mode, count = c.translate(n["quantity"])
    elif n.says("number"):
        mode, count = v.AT_LEAST, 0
    else:
        mode, count = (v.EVERY, 1) if n.says("each") else (v.EXACTLY, 0) if n.says("none") else (v.SOME, 1)
    if n.get("description"):
        return Wanted(c.translate(n["description"]), mode, count)
    with c.asm.muted():
        among = phrase(c, n["among"], c.hint)
    is_described = isinstance(among, Wanted) and not among.description.rankings and not among.attribute
    description = among.description if is_described and isinstance(among, Wanted) else Description(n["among"])
    return Wanted(replace(description, is_other=n.says("another")), mode, count)


@form(
    "quantity",
    "[exactly | only | at least | at most | up to | more than | fewer than | less than] "
    "({count:numeral} | << {count:value} >>)",
    "{count:numeral} (or more | or fewer | more)",
    "any number of",
    "{count:that_many}",
    cost=2,
)
def quantity(c: Translator, n: Node) -> tuple[int, Node | int]:
    if n.says("any"):
        return v.AT_LEAST, 0
    if n.says("than"):
        return v.MORE_THAN if n.says("more") else v.FEWER_THAN, n["count"]
    if n.says("or"):
        return v.AT_LEAST if n.says("more") else v.AT_MOST, n["count"]
    return next((mode for word, mode in _MODES.items() if n.says(word)), v.SOME), n["count"]


@form(
    "things",
    "[exactly | at least | up to] as many {description} as {value}",
    "[a number of] {description} equal to {value}",
    "more/fewer {description} than {value}",
    example=("Draw as many cards as the die.", "If you have fewer cards than the next player, draw a card."),
    cost=6,
)
def as_many(c: Translator, n: Node) -> Wanted:
    """A count that is worked out. After “has”, it can be compared with another player's."""
    mode = next((mode for word, mode in _MODES.items() if n.says(word)), v.SOME)
    mode = v.MORE_THAN if n.says("more") else v.FEWER_THAN if n.says("fewer") else mode
    return Wanted(c.translate(n["description"]), mode, n["value"])


@form(
    "things",
    "{left:things} , or {right:things}",
    "{left:things} , {right:choices}",
    example="Play a heart or the Queen of Spades.",
    cost=14,
)
def either_things(c: Translator, n: Node) -> Wanted:
    """One that fits either. After an action or “has”, each can have its own number: “2 hearts or 3 clubs”."""
    if any(map(is_counted, sides(n, EITHER))):
        raise Mistake(n, "It is not clear how many of which are meant. Write each side of the “or” in full.")
    return Wanted(Description(n))


@form("choices", "{left:things} , or {right:things}", "{left:things} , {right:choices}", cost=14)
def more_choices(c: Translator, n: Node) -> Wanted:
    return Wanted(Description(n))


@form(
    "things",
    "{left:things} , and {right:things}",
    "{left:things} , {right:others}",
    example="You and the next player draw a card.",
    cost=20,
)
def both_things(c: Translator, n: Node) -> Value:
    """All of both. After an action or “has”, each can have its own number: “2 coins and a card”."""
    for side in ("left", "right"):
        with c.asm.muted():
            found = phrase(c, n[side], c.hint)
        if isinstance(found, Wanted) and found.mode not in (v.THE, v.EVERY):
            raise v.WrongKind(
                n[side], "Here “and” cannot join things that are counted or chosen. Say each by itself."
            )
    parts = [select(c, n[side], c.hint) for side in ("left", "right")]
    if parts[0].kind != parts[1].kind or parts[0].kind not in inv.THINGS:
        raise v.WrongKind(n["right"], "“And” joins players, or pieces of one sort.")
    joined = new_list(c, parts[0].kind)
    for part in parts:
        with members(c, part) as (thing, _):
            c.asm.push_once(joined.at, thing.at)
    return replace(joined, is_secret=any(part.is_secret for part in parts))


@form("others", "{left:things} , and {right:things}", "{left:things} , {right:others}", cost=20)
def more_things(c: Translator, n: Node) -> Value:
    return both_things(c, n)


@form(
    "things",
    "the top/bottom ([{count:numeral} | << {count:value} >>] card [of/in/on/from] | of) {things}",
    example="Move the top 3 cards of the deck to the discard pile.",
    cost=6,
)
def top_cards(c: Translator, n: Node) -> Value:
    """Cards go on top of a pile, so the top one is the latest."""
    asm, layout = c.asm, c.layout
    pile = zone_for(c, one(c, n["things"], inv.PILE, inv.SPACE, inv.PLAYER), inv.CARD)
    card = asm.load(layout.top if n.says("top") else layout.bottom, pile.at)
    found = Value(inv.CARD, card, is_secret=pile.is_secret, is_in_order=True)
    if pile.kind == inv.SPACE or c.mixes_piles:
        with asm.only_if(asm.load(layout.face, card), i.EQUAL, i.ZERO):
            asm.copy(card, i.ZERO)
    if n.get("count"):
        cards, count = contents(c, pile, inv.CARD), number(c, n["count"])
        taken, skipped = new_list(c, inv.CARD), asm.calculate(i.SUBTRACT, cards.at, count)
        with (
            asm.times(cards.at) as loop,
            asm.only_if(loop.item, *((i.MORE, skipped) if n.says("top") else (i.AT_MOST, count))),
        ):
            asm.push(taken.at, asm.load(cards.at, loop.item))
        return replace(found, at=taken.at, is_list=True, is_counted=True)
    if c.absent is not None:
        asm.jump_if(card, i.EQUAL, i.ZERO, c.absent)
    return found


@form(
    "things",
    "the first/last {description}",
    example=("Put your pawn on the last space.", "The first player with the most coins draws a card."),
    cost=9,
)
def first_or_last(c: Translator, n: Node) -> Value:
    """The first or last that fits: players by seat, spaces by number, and cards by when they came to their
    pile. It settles a tie without a lot."""
    description: Description = c.translate(n["description"])
    if description.is_bare and description.noun.says("space", "square") and c.inventory.tracks:
        return c.constant(inv.SPACE, c.inventory.tracks[0].ids[0 if n.says("first") else -1])
    things = as_list(c, resolve(c, Wanted(description, v.EVERY), c.hint))
    return (
        first(c, things)
        if n.says("first")
        else replace(things, at=c.asm.load(things.at, things.at), is_list=False)
    )


@form(
    "things",
    "the {ranking:extreme} of {things}",
    "the {ranking:extreme} of them",
    example="Discard the lowest of your cards.",
    cost=7,
)
def extreme_of(c: Translator, n: Node) -> Value:
    """The highest or lowest among some things."""
    things = select(c, n["things"], c.hint) if n.get("things") else it(c, n)
    return first(
        c, best(c, contents(c, things, inv.CARD) if things.kind == inv.PILE else things, (n["ranking"],))
    )


@form("things", "the die", "the [previous] roll", example="Add the die to your score.", cost=3)
def the_dice(c: Translator, n: Node) -> Value:
    """The dice last rolled. As a number they are their total, like “the roll”. “Your roll” is your own
    last."""
    inventory = c.inventory
    if n.says("roll"):
        return Value(
            inv.NUMBER, c.asm.fresh(c.layout.cell("previous roll" if n.says("previous") else "roll"))
        )
    if not inventory.count(inv.DIE):
        raise Mistake(n, "This game has no die. Add one under “Pieces:”.", "A die.")
    if inventory.count(inv.DIE) == 1:
        return c.constant(inv.DIE, inventory.ids(inv.DIE)[0])
    return replace(last_roll(c), at=c.asm.copied(last_roll(c).at), is_secret=inventory.cups.sight != inv.OPEN)


@form(
    "things",
    "the winner of a roll off [between/among {things}]",
    example="The winner of a roll-off draws a card.",
    cost=5,
)
def roll_off(c: Translator, n: Node) -> Value:
    """The players each roll a six-sided die, and those tied for highest roll again until one is left."""
    asm = c.asm
    if c.is_pure:
        raise Mistake(n, "Dice cannot be rolled here.")
    with c.using(keeps_ties=True):
        left = asm.copied(
            as_list(c, select_of(c, n["things"], inv.PLAYER) if n.get("things") else players(c)).at
        )
    rolls = c.layout.by_player("roll-off")
    with asm.forever() as loop:
        asm.jump_if(left, i.AT_MOST, asm.constant(1), loop.done)
        with asm.each(left) as each:
            asm.store(
                rolls, each.item, rolled := asm.calculate(i.ADD, asm.random(asm.constant(6)), asm.constant(1))
            )
            c.say("{0} rolls {1} in the roll-off.", Value(inv.PLAYER, each.item), Value(inv.NUMBER, rolled))
        asm.emit(i.FOLD, highest := asm.temp(), left, rolls, i.HIGHEST)
        asm.keep(left, rolls, i.EQUAL, highest, left)
    return first(c, Value(inv.PLAYER, left, is_list=True))


@form("things", "none | nothing", example="Set the led suit to none.", cost=5)
def none(c: Translator, n: Node) -> Value:
    """What a remembered player, card or word is before it is set."""
    return c.constant(next(iter(c.hint), inv.NUMBER), 0)
