"""Actions with cards

Playing, discarding and drawing are different events. A card comes from the player's hand unless you say where
from. A player who cannot see the cards takes the top one of a shared pile, and a random one from anywhere
else. Face-down cards on a board are chosen by their place.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile, islice

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.amounts import hand_over
from playtest_engine.language.translation.attributes import (
    as_list,
    contents,
    first,
    members,
    narrowed,
    negated,
    one_of,
    pawns_of,
    pile_of,
    read,
    write,
    zone_for,
)
from playtest_engine.language.translation.comparisons import leaders
from playtest_engine.language.translation.decisions import act, attempt_of, begin, deciding, require
from playtest_engine.language.translation.inventory import Attribute, Pieces, Piles
from playtest_engine.language.translation.picks import choose_one, own_cards, pick, pick_one
from playtest_engine.language.translation.rewording import of_cards, plain, so_many_cards, worded
from playtest_engine.language.translation.selections import (
    bare_name,
    counter_amount,
    held_by,
    kind_of,
    number,
    phrase,
    players,
    select,
    select_of,
    single,
)
from playtest_engine.language.translation.trades import trade
from playtest_engine.language.translation.transfers import (
    PLACES,
    destination,
    discard_pile,
    draw_from,
    main_deck,
    show,
    transfer,
)
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Mistake, Test, Value, Wanted

_CARDS = (inv.CARD,)


@form("facing", "face up/down", cost=1)
def facing(c: Translator, n: Node) -> None: ...


def _plain_cards(
    c: Translator, node: Node, source: Node | None, player: Value | None = None
) -> tuple[Value, Node | int]:
    """The pile and the count in "2 cards" or "an event card", which come off the top unseen."""
    if node.is_a("top_cards") and node.says("top") and source is None:
        return destination(c, node["things"], inv.CARD, "From {0}"), node.get("count") or 1
    with c.asm.muted():
        wanted = phrase(c, node, _CARDS)
    if isinstance(wanted, Wanted):
        wanted = replace(wanted, description=replace(wanted.description, is_other=False))
    if (
        isinstance(wanted, Wanted)
        and (wanted.mode in (v.SOME, v.EXACTLY) or wanted.is_generic)
        and wanted.description.is_bare
    ):
        noun, name = wanted.description.noun, bare_name(wanted.description)
        cards = c.inventory.find(name, Pieces) if name else None
        decks = [
            piles
            for piles in c.inventory.decks
            if cards and f"{piles.name.removesuffix(' deck')} card" == cards.name
        ]
        if source and (cards or noun.says("card", "tile")):
            return destination(c, source, inv.CARD, "From {0}"), wanted.count
        if decks:
            return pile_of(
                c, decks[0], (player or c.actor()) if decks[0].holder == inv.PLAYER else None
            ), wanted.count
        if noun.says("card", "tile"):
            return main_deck(c, node, player), wanted.count
    text = "Cards come off the top, so say only how many. To pick out certain cards, use “take”."
    raise Mistake(node, text, "Draw 2 cards.", "Take a heart from the discard pile.")


@form(
    "action",
    "draw {things} [from {source:things}] [(to | into | onto) {to:things}] [, {facing}]",
    example=("Draw 2 cards.", "Draw a card from the deck or the discard pile."),
    cost=3,
    flags="begins",
)
def draw(c: Translator, n: Node) -> None:
    """From the top of the deck into the hand, unless you name other piles. From a player, it is a random
    card."""
    pile, count = _plain_cards(c, n["things"], n.get("source"))
    if attempt_of(c).probe is not None and not c.rules["runs out"]:
        require(c, c.asm.load(c.layout.count, pile.at), i.MORE, i.ZERO)
    begin(c)
    to = destination(c, n["to"], inv.CARD) if n.get("to") else zone_for(c, c.actor(n), inv.CARD, n)
    source = n.get("source")
    is_from_hand = source is not None and (
        source.keys[-1] == "hand" or kind_of(c, source, PLACES) == inv.PLAYER
    )
    draw_from(c, n, "draw", pile, number(c, count), to, c.actor(n), "{0} draws {1}.", is_from_hand)


@form(
    "action",
    "draw [back] up to {value:amount} [cards]",
    "draw [back] up to {value}",
    "draw until you/they have {value:term} cards",
    "refill/fill your/their hand [back] [up] to {value:term} [cards]",
    example="Draw back up to 5 cards.",
    cost=1,
)
def draw_up_to(c: Translator, n: Node) -> None:
    """Fills the hand to that size."""
    hand = zone_for(c, c.actor(n), inv.CARD, n)
    count = c.asm.calculate(i.SUBTRACT, number(c, n["value"]), c.asm.load(c.layout.count, hand.at))
    draw_from(c, n, "draw", main_deck(c, n), count, hand, c.actor(n), "{0} draws {1}.")


@form(
    "action",
    "deal {things} [from {source:things}] [{facing}] to/into/onto {to:things} [, {facing}]",
    "deal {to:things} {things}",
    "(turn up | turn over | flip) {things} [from {source:things}] to/into/onto {to:things}",
    example=(
        "Deal 5 cards to each player.",
        "Deal the deck to every spot.",
        "Turn up a card onto the discard pile.",
    ),
    cost=3,
)
def deal(c: Translator, n: Node) -> None:
    """From the top of the deck to each player, pile or space named. It is not a draw. Dealing a whole pile
    shares it out, one card at a time."""
    asm = c.asm
    with c.using(keeps_ties=True):
        places = as_list(c, select_of(c, n["to"], *PLACES))
    if kind_of(c, n["things"], _CARDS) == inv.PILE:
        _share_out(c, n, single(c, select(c, n["things"])), places)
        return
    with members(c, places) as (place, _):
        player = place if place.kind == inv.PLAYER else None
        with c.using(subject=player or c.subject):
            pile, count = _plain_cards(c, n["things"], n.get("source"), player)
            dealt = draw_from(
                c, n, "", pile, number(c, count), zone_for(c, place, inv.CARD, n), c.anyone(), "{1} → {2}."
            )
        if not n.says("deal"):
            with members(c, dealt) as (card, _):
                show(c, card, asm.constant(c.layout.everyone))


def _share_out(c: Translator, n: Node, pile: Value, places: Value) -> None:
    asm = c.asm
    with asm.only_if(places.at, i.MORE, i.ZERO), asm.times(asm.load(c.layout.count, pile.at)) as loop:
        turn = asm.calculate(i.MODULO, asm.calculate(i.SUBTRACT, loop.item, asm.constant(1)), places.at)
        place = replace(places, at=asm.load(places.at + 1, turn), is_list=False)
        asm.emit(i.MOVE, asm.load(c.layout.top, pile.at), zone_for(c, place, inv.CARD, n).at, 0)
    c.say("The cards in {0} are dealt out.", pile, kind="deal")


@form("action", "deal [out] all [of] the cards", example="Deal all the cards.", cost=3)
def deal_all(c: Translator, n: Node) -> None:
    """Shares the deck out among the players."""
    _share_out(c, n, main_deck(c, n), players(c))


@form(
    "action",
    "play/lead {things} [{facing}] [to/on/onto/into {to:things}] [, {facing}]",
    "(lay | put) down {things} [to/on/in {to:things}]",
    example=("Play a card.", "Play an odd card to your spot."),
    cost=3,
    flags="begins",
)
def play(c: Translator, n: Node) -> None:
    """Onto the discard pile, unless you name another pile or a space."""
    cards = pick(c, n["things"], "play", _CARDS, lambda: own_cards(c))
    begin(c)
    c.actor(n)
    to = destination(c, n["to"], inv.CARD) if n.get("to") else discard_pile(c, n)
    transfer(c, n, "play", cards, to, "{0} plays {1}.")


@form(
    "action",
    "discard {things} [to/onto {to:things}] [, {facing}]",
    example=("Discard 2 cards.", "Discard your hand."),
    cost=3,
    flags="begins",
)
def discard(c: Translator, n: Node) -> None:
    """Onto the discard pile."""
    cards = pick(c, n["things"], "discard", _CARDS, lambda: own_cards(c))
    begin(c)
    transfer(
        c,
        n,
        "discard",
        cards,
        destination(c, n["to"], inv.CARD) if n.get("to") else discard_pile(c, n),
        "{0} discards {1}.",
    )


@form(
    "action",
    "discard down to {value:term} [cards]",
    example="Discard down to 3 cards.",
    cost=1,
)
def discard_down(c: Translator, n: Node) -> None:
    """Until the hand is no bigger than that."""
    hand, limit = zone_for(c, c.actor(n), inv.CARD, n), number(c, n["value"])
    with c.asm.times(c.asm.calculate(i.SUBTRACT, c.asm.load(c.layout.count, hand.at), limit)):
        card = choose_one(c, "discard", lambda: contents(c, hand, inv.CARD))
        transfer(c, n, "discard", card, discard_pile(c, n), "{0} discards {1}.")


def _own_pieces(c: Translator, node: Node) -> Value | None:
    kind = kind_of(c, node, inv.PIECES)
    return contents(c, zone_for(c, c.actor(), kind), kind) if kind in (inv.DIE, inv.PAWN) else own_cards(c)


@form(
    "action",
    "give/pass/pay {things} to {to:things}",
    "give/pay {to:things} {things}",
    example=("Give a card to another player.", "Pay 2 coins to the next player."),
    cost=3,
    flags="begins",
)
def give(c: Translator, n: Node) -> None:
    """Cards, dice or counters. To several players, it is that much to each."""
    if counter_amount(c, n["things"]):
        hand_over(c, n, None, n["to"])
        return
    with c.asm.muted():
        to = phrase(c, n["to"], (inv.PLAYER,))
    if isinstance(to, Wanted) and to.mode == v.EVERY:
        begin(c)
        with (
            members(c, select_of(c, n["to"], inv.PLAYER)) as (player, _),
            c.using(attempt=replace(attempt_of(c))),
            c.asm.skippable() as attempt_of(c).skip,
        ):
            _give(
                c,
                n,
                pick(c, n["things"], "give", inv.PIECES, lambda: _own_pieces(c, n["things"])),
                player,
            )
        return
    with c.asm.muted():
        found = phrase(c, n["things"], inv.PIECES)
    things = pick(c, n["things"], "give", inv.PIECES, lambda: _own_pieces(c, n["things"]))
    if isinstance(found, Value) or found.mode in (v.THE, v.EVERY):
        # Under "Everyone at once", all pick up what they pass before anyone receives anything.
        with deciding(c):
            pass
    begin(c)
    _give(c, n, things, pick_one(c, n["to"], "choose", inv.PLAYER, inv.PILE, label="Give to {0}"))


def _give(c: Translator, n: Node, things: Value, to: Value) -> None:
    c.mention(to)
    transfer(c, n, "give", things, zone_for(c, to, things.kind, n), "{0} gives {1} to {2}.", to)


@form(
    "action",
    "take/steal/collect {things} [from {source:things}] [(into | to) {to:things}]",
    example=("Take a random card from another player.", "Steal 2 coins from the player with the most coins."),
    cost=3,
    flags="begins",
)
def take(c: Translator, n: Node) -> None:
    """Cards go to the hand, and dice to the player's own. Counters come from the bank unless you say who
    from. “Steal” alone is from a player whom you choose, and so is “choose another player and take …”.
    After cards are looked at or revealed, “take a card” is one of those."""
    if not n.get("source") and (shown := _just_shown(c)) and _is_unplaced(c, n["things"], _CARDS):
        _take(c, n, lambda: shown)
        return
    is_aimed = (
        _chosen_rival(c) and c.sentence.node and any(part.is_a("choose") for part in c.sentence.node.walk())
    )
    if (n.says("steal") or is_aimed) and not n.get("source") and _is_unplaced(c, n["things"], ()):
        n = replace(n, slots=n.slots | {"source": _victim(c)})
    if counter_amount(c, n["things"]):
        hand_over(c, n, n.get("source") or False, None)
        return
    kind = kind_of(c, n["things"], inv.PIECES)
    places: Value | None
    if source := n.get("source"):

        def has_some(places: Value) -> Value:
            return narrowed(
                c,
                places,
                Test(lambda place, no: c.asm.jump_if(held_by(c, n["things"], place).at, i.EQUAL, i.ZERO, no)),
            )

        is_hidden = kind == inv.CARD and not _is_any(c, n["things"])
        places = pick(
            c, source, "choose", PLACES, narrow=None if is_hidden else has_some, label="Take from {0}"
        )
    else:
        is_plain = kind == inv.CARD and _is_any(c, n["things"])
        places = main_deck(c, n) if is_plain else pile_of(c, c.inventory.tray) if kind == inv.DIE else None
    if places is None:
        _take(c, n, lambda: None)
    elif places.is_list:
        begin(c)
        with (
            members(c, places) as (place, _),
            c.using(attempt=replace(attempt_of(c))),
            c.asm.skippable() as attempt_of(c).skip,
        ):
            _take_from(c, n, place)
    else:
        _take_from(c, n, c.mention(places))


def _is_any(c: Translator, node: Node) -> bool:
    with c.asm.muted():
        found = phrase(c, node, _CARDS)
    return (
        isinstance(found, Wanted)
        and found.description.noun.says("card")
        and not (found.description.qualities or found.description.owner)
    )


def _is_unplaced(c: Translator, node: Node, kinds: tuple[str, ...]) -> bool:
    """True of "2 coins" and "a heart", which do not say whose they are or where."""
    if amount := counter_amount(c, node):
        found = None if kinds else amount[1]
    else:
        with c.asm.muted():
            found = (
                phrase(c, node, inv.PIECES) if kind_of(c, node, inv.PIECES) in (kinds or inv.PIECES) else None
            )
    is_located = any(part.is_a("located") for part in node.walk())
    return isinstance(found, Wanted) and not (found.description.owner or is_located)


def _just_shown(c: Translator) -> Value | None:
    """The cards last mentioned, if they were looked at or revealed, and are not the actor's own."""
    latest = next((each for each in reversed(c.recent) if each.kind == inv.CARD), None)
    is_shown = c.looked_at and c.looked_at[0] is latest and c.looked_at[1] != c.anyone().at
    return latest if is_shown else None


def _chosen_rival(c: Translator) -> bool:
    last = c.last_player()
    return bool(last and last.was_chosen and last.at != c.anyone().at)


def _victim(c: Translator) -> Node:
    if _chosen_rival(c):
        return worded("that", "that player")
    return worded("some", "another", ("description", plain("player")))


def _take_from(c: Translator, n: Node, place: Value) -> None:
    kind = kind_of(c, n["things"], inv.PIECES)
    _take(c, n, lambda: contents(c, zone_for(c, place, kind, n), kind))


def _take(c: Translator, n: Node, there: Callable[[], Value | None]) -> None:
    things = pick(c, n["things"], "take", inv.PIECES, there)
    begin(c)
    to = destination(c, n["to"], things.kind) if n.get("to") else zone_for(c, c.actor(n), things.kind, n)
    transfer(c, n, "take", things, to, "{0} takes {1} from {2}.")


@form(
    "action",
    "shuffle {things} [[back] into {to:things}]",
    "shuffle {things} (to make/form | into) a new deck",
    example=("Shuffle the deck.", "Shuffle the discard pile into the deck."),
    cost=3,
)
def shuffle(c: Translator, n: Node) -> None:
    """Everyone loses track of the cards, unless they can see into the pile."""
    asm = c.asm
    piles = main_deck(c, n) if n.says("new") else select_of(c, n.get("to") or n["things"], inv.PILE)
    if n.get("to") or n.says("new"):
        piles = first(c, piles)
        with c.using(recent=[each for each in c.recent if each.kind != inv.PILE or each.at != piles.at]):
            cards = pick(
                c, n["things"], "shuffle in", _CARDS, lambda: own_cards(c) if c.you or c.subject else None
            )
        with members(c, cards) as (card, _):
            asm.emit(i.MOVE, card.at, piles.at, 0 if cards.is_in_order else i.UNTRACKED)
    with members(c, piles) as (pile, _):
        asm.emit(i.SHUFFLE, pile.at, asm.new_list(c.inventory.count(*inv.PIECES), empty=False))
        c.say("The cards in {0} are shuffled.", pile, kind="shuffle")


@form(
    "action",
    "gather [up] (all [the] | the) cards [back] [and shuffle [them]]",
    "reshuffle all [the] cards",
    example="Gather all the cards and shuffle them.",
    cost=1,
)
def gather(c: Translator, n: Node) -> None:
    """Every card goes back to where it began, and the decks are shuffled, as for a new deal."""
    asm, layout = c.asm, c.layout
    with asm.each(asm.table(c.inventory.ids(inv.CARD))) as loop:
        asm.emit(i.MOVE, loop.item, asm.load(layout.home, loop.item), 0)
    for pile in (pile for deck in c.inventory.decks for pile in deck.ids):
        asm.emit(i.SHUFFLE, asm.constant(pile), asm.new_list(c.inventory.count(*inv.PIECES), empty=False))
    c.say("All the cards are gathered and shuffled.", kind="shuffle")


@form(
    "action",
    "reveal/show {things} [to {to:things}]",
    "show {to:things} {things}",
    "(look | peek) at {things}",
    "turn {things} face up",
    "turn up/over {things}",
    example=("Reveal a card.", "Look at the top 3 cards of the deck.", "Show your hand to the next player."),
    cost=4,
    flags="begins",
)
def reveal(c: Translator, n: Node) -> None:
    """Cards, dice or secret counters become known, and stay where they are. They are known until they are
    shuffled, rolled or changed, or until a card leaves their pile unseen."""
    asm, layout, is_looking = c.asm, c.layout, n.says("look", "peek")
    with asm.muted():
        found = phrase(c, n["things"], inv.PIECES)
    is_counter = found.home is not None if isinstance(found, Value) else found.attribute is not None
    things = pick(
        c,
        n["things"],
        "look at" if is_looking else "reveal",
        () if is_counter else (inv.CARD, inv.DIE),
        None if is_looking or n.says("turn") else lambda: own_cards(c),
    )
    begin(c)
    viewers = asm.fresh(i.ZERO if is_looking or n.get("to") else asm.constant(layout.everyone))
    audience = (
        c.actor(n)
        if is_looking
        else pick(c, n["to"], "choose", (inv.PLAYER,), label="Show to {0}")
        if n.get("to")
        else None
    )
    with members(c, audience or c.constant(inv.PLAYER, 0)) as (player, _):
        asm.emit(i.OR, viewers, viewers, layout.get(layout.bit, player.at))
    told = "{0} looks at {1}." if is_looking else "{0} shows {1} to {2}." if audience else "Revealed: {1}."
    if is_counter and things.home and things.home[1]:
        attribute, holders = things.home[0], things.home[1]
        with members(c, holders) as (holder, _):
            if attribute.is_secret:
                seen = layout.column((attribute, "seen"))
                asm.store(seen, holder.at, asm.calculate(i.OR, asm.load(seen, holder.at), viewers))
            c.say("{0}'s {1} is {2}.", holder, attribute.name, read(c, attribute, holder), kind="reveal")
        return
    with members(c, things) as (thing, _):
        show(c, thing, viewers)
        c.say(told, c.anyone(), thing, audience or "", kind="reveal")
    c.mention(replace(things, is_secret=things.is_secret and audience is not None, is_in_order=False))
    if things.is_list and not asm.is_muted:
        words = {*n["things"].keys}
        is_own = "'s" not in words and bool(words & {"your", "their"} or isinstance(found, Wanted))
        is_own = is_own and not (is_looking and "their" in words)
        c.looked_at = (c.recent[-1], c.anyone().at if is_own else None)


@form(
    "action",
    "turn {things} [back] face down [again]",
    "turn {things} back over",
    "hide {things}",
    example="Turn each card on the board face down.",
    cost=4,
    flags="begins",
)
def hide(c: Translator, n: Node) -> None:
    """Tables stop showing the cards, so people must remember them. Bots forget them."""
    asm, layout = c.asm, c.layout
    things = pick(c, n["things"], "hide", (inv.CARD, inv.DIE))
    begin(c)
    with members(c, things) as (thing, _):
        c.say("Turned face down: {0}.", thing, kind="turned-down")
        watchers = asm.load(layout.sees, asm.load(layout.where, thing.at))
        with asm.only_if(watchers, i.EQUAL, asm.constant(layout.everyone)):
            asm.copy(watchers, i.ZERO)
        asm.store(layout.seen, thing.at, watchers)


@form(
    "action",
    "remove {things} [from the game/board]",
    "(throw away | trash | destroy) {things}",
    example="Remove the Queen of Clubs in the deck from the game.",
    cost=1,
    flags="begins",
)
def remove(c: Translator, n: Node) -> None:
    """Cards, dice or pawns leave the game."""
    with c.asm.muted():
        found = phrase(c, n["things"], inv.PIECES)
    is_choice = isinstance(found, Wanted) and found.mode not in (v.THE, v.EVERY)
    things = pick(
        c,
        n["things"],
        "remove",
        inv.PIECES,
        lambda: own_cards(c) if is_choice and (c.you or c.subject) else None,
    )
    begin(c)
    with members(c, things) as (thing, _):
        c.say("Out of the game: {0}.", thing)
        c.asm.emit(
            i.MOVE, thing.at, c.asm.constant(c.inventory.box.ids[0]), 0 if things.is_in_order else i.UNTRACKED
        )


@form(
    "action",
    "swap/exchange/trade/switch ({name} | places) with {things}",
    example=("Swap hands with another player.", "Swap places with the next player."),
    cost=1,
    flags="begins",
)
def swap_with(c: Translator, n: Node) -> None:
    """Two players swap a pile, a counter, or where their pawns are."""
    other = c.mention(pick_one(c, n["things"], "choose", inv.PLAYER, inv.PAWN, label="Swap with {0}"))
    begin(c)
    me, named = c.actor(n), n.get("name") and next(iter(c.inventory.lookup(n["name"].words)), None)
    if isinstance(named, Piles) and named.holder == inv.PLAYER == other.kind:
        _exchange(c, pile_of(c, named, me), pile_of(c, named, other))
    elif isinstance(named, Attribute) and inv.PLAYER in named.holders:
        _exchange(c, read(c, named, me), read(c, named, other))
    elif not n.get("name") or isinstance(named, Pieces) or named is c.inventory.position:
        _exchange(
            c, *(first(c, pawns_of(c, each, n)) if each.kind == inv.PLAYER else each for each in (me, other))
        )
    else:
        raise Mistake(n["name"], f"The players have no {n['name'].words} to swap.")
    c.say("{0} swaps {1} with {2}.", me, n["name"].words if n.get("name") else "places", other, kind="swap")


@form(
    "action",
    "swap/exchange/trade/switch {things} with/for/and {other:things}",
    example=("Swap a card for the top card of the discard pile.", "Trade a card with another player."),
    cost=3,
    flags="begins",
)
def swap(c: Translator, n: Node) -> None:
    """Two lots of pieces change places, or two counters or piles change contents. With a player, each picks
    what they give, and a “trade” can be refused."""
    if kind_of(c, n["other"], (*inv.PIECES, inv.PLAYER)) == inv.PLAYER:
        trade(c, n, n["things"], n["other"], n["things"], may_refuse=n.says("trade"))
        return
    kinds = (*inv.PIECES, inv.PILE, inv.NUMBER)
    if attempt_of(c).probe is not None or attempt_of(c).is_optional:
        require(c, as_list(c, select(c, n["other"], kinds)).at, i.MORE, i.ZERO)
    mine = pick(c, n["things"], "swap", kinds, lambda: own_cards(c))
    begin(c)
    theirs = pick(c, n["other"], "take", (mine.kind,))
    _exchange(c, mine, theirs)
    c.say("Swapped: {0} for {1}.", mine, theirs, kind="swap")


def _exchange(c: Translator, left: Value, right: Value) -> None:
    asm, where = c.asm, c.layout.where
    if left.home and right.home:
        for target, source in ((left, right), (right, left)):
            assert target.home
            with members(c, target.home[1] or Value(inv.NUMBER, i.ZERO)) as (holder, _):
                write(c, target.home[0], holder if target.home[1] else None, source.at)
        return
    if left.kind not in (*inv.PIECES, inv.PILE):
        raise Mistake(None, "Only pieces, piles and counters can be swapped.")
    if left.kind == inv.PILE:
        homes = [first(c, each).at for each in (left, right)]
        left, right = (contents(c, first(c, each), inv.CARD) for each in (left, right))
    else:
        homes = [asm.load(where, first(c, each).at) for each in (left, right)]
    for things, to in ((left, homes[1]), (right, homes[0])):
        with members(c, things) as (thing, _):
            asm.emit(i.MOVE, thing.at, to, 0 if things.is_in_order else i.UNTRACKED)


@form(
    "action",
    "draw/discard ({that_many} | the same number [of cards])",
    example="Discard any number of cards and draw that many.",
    cost=20,
    flags="begins",
)
def as_many_again(c: Translator, n: Node) -> None:
    """As many cards as were mentioned last."""
    verb = "draw" if n.says("draw") else "discard"
    act(c, worded(verb, verb, ("things", so_many_cards(worded("that_many", "that many")))))


def keep_cards(c: Translator, n: Node, cards: Value) -> None:
    """Of `cards`, those kept are then in the hand, and the rest are discarded."""
    things = n.get("things")
    if things:
        kept = pick(c, of_cards(things), "keep", _CARDS, lambda: cards)
    else:
        kept = leaders(c, cards, (n["extreme"],), number(c, n.get("count") or 1))
    begin(c)
    hand = zone_for(c, c.actor(n), inv.CARD, n)
    rest = narrowed(c, cards, negated(c, one_of(c, kept)))
    if not _places_the_rest(c):
        transfer(c, n, "discard", rest, discard_pile(c, n), "{0} discards {1}.")
    transfer(c, n, "", kept, hand, "{0} keeps {1}.")


def _places_the_rest(c: Translator) -> bool:
    """Whether this sentence or the next says what becomes of the rest."""
    onward = dropwhile(lambda each: each is not c.sentence, c.rulebook.sentences)
    for sentence in islice(onward, 2):
        parts = list(sentence.node.walk()) if sentence.node else []
        has_own_cards = sentence is not c.sentence and any(part.is_a("draw", "reveal") for part in parts)
        if not has_own_cards and any(part.is_a("the_rest") for part in parts):
            return True
    return False


@form(
    "things",
    "the rest",
    example="Draw 3 cards, keep one and put the rest on the bottom of the deck.",
    cost=30,
)
def the_rest(c: Translator, n: Node) -> Value:
    """Of the cards just drawn or looked at, or the dice just rolled, those not used since."""
    pieces = [each for each in c.recent if each.kind in (inv.CARD, inv.DIE)]
    mentioned = [each for each in pieces if each.kind == pieces[-1].kind]
    groups = [place for place, each in enumerate(mentioned[:-1]) if each.is_list]
    if not groups:
        raise Mistake(
            n, "It is not clear what this is the rest of.", "Draw 3 cards, keep one and discard the rest."
        )
    start = next((place for place in reversed(groups) if not mentioned[place].was_chosen), groups[-1])
    rest = mentioned[start]
    for used in mentioned[start + 1 :]:
        rest = narrowed(c, rest, negated(c, one_of(c, used)))
    return rest


@form("share", "half [of] {owner} card/hand [, rounded up/down]", cost=0)
def share(c: Translator, n: Node) -> Value:
    hand = zone_for(c, single(c, select_of(c, n["owner"], inv.PLAYER)), inv.CARD, n)
    count = c.asm.calculate(i.ADD, c.asm.load(c.layout.count, hand.at), c.asm.constant(int(n.says("up"))))
    return Value(inv.NUMBER, c.asm.calculate(i.DIVIDE, count, c.asm.constant(2)))


@form("things", "{share}", example="Discard half your cards.", cost=0)
def half_a_hand(c: Translator, n: Node) -> Wanted:
    """So many cards of that hand. It rounds down unless you say."""
    return Wanted(replace(c.translate(plain("cards")), owner=n["share"]["owner"]), v.SOME, n["share"])
