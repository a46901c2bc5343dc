"""Actions with pawns

A pawn *lands* at the end of a “move”, and never from “put”. “Move”, “put” and “return” also take cards and
dice.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import FORMS, form
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import Token
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation import values as v
from playtest_engine.language.translation.amounts import hand_over, shift
from playtest_engine.language.translation.attributes import (
    as_list,
    contents,
    first,
    members,
    narrowed,
    new_list,
    owner_of,
    pawns_of,
    pile_of,
    space_of,
    zone_for,
)
from playtest_engine.language.translation.decisions import act, attempt_of, begin, require
from playtest_engine.language.translation.events import announce, before, happening
from playtest_engine.language.translation.geometry import directions_in, facing, need_board, step
from playtest_engine.language.translation.picks import choose_one, own_cards, pick
from playtest_engine.language.translation.prohibitions import allowed
from playtest_engine.language.translation.rewording import one_that_is, worded
from playtest_engine.language.translation.selections import (
    candidates,
    counter_amount,
    kind_of,
    matcher,
    noun_of,
    number,
    phrase,
    select,
    single,
)
from playtest_engine.language.translation.transfers import destination, transfer
from playtest_engine.language.translation.translator import Translator
from playtest_engine.language.translation.values import Event, Mistake, Test, Value, Wanted

_WAYS = {"up": inv.UP, "down": inv.DOWN, "left": inv.LEFT, "right": inv.RIGHT}
_MOVABLE = (inv.PAWN, inv.PLAYER)


def _on_board(c: Translator, pawns: Value) -> Value:
    position = c.layout.column(c.inventory.position)
    return narrowed(
        c,
        pawns,
        Test(lambda pawn, no: c.asm.jump_if(c.asm.load(position, space_of(c, pawn).at), i.EQUAL, i.ZERO, no)),
    )


def _own_pawns(c: Translator) -> Value:
    every = c.asm.table(c.inventory.ids(inv.PAWN))
    mine = c.asm.keep(every, c.layout.owner, i.EQUAL, c.actor().at)
    has_own = any(c.inventory.things[pawn].owner for pawn in c.inventory.ids(inv.PAWN))
    return Value(inv.PAWN, mine if has_own else every, is_list=True)


def _pawns_to_move(c: Translator, n: Node, narrow: Test | None = None) -> Value:
    """The pawns named, or else the sentence's subject, or else the actor's own."""
    if node := n.get("things"):

        def usable(things: Value) -> Value:
            things = _on_board(c, things) if things.kind == inv.PAWN else things
            return narrowed(c, things, narrow) if narrow else things

        found = pick(c, node, "move", _MOVABLE, lambda: _own_pawns(c) if c.you or c.subject else None, usable)
    else:
        found = c.subject or c.actor(n)
    if found.kind == inv.PLAYER:
        found = pawns_of(c, found, n)
        if found.is_list and not n.get("things"):
            pawns = found
            return choose_one(
                c, "move", lambda: narrowed(c, _on_board(c, pawns), narrow) if narrow else _on_board(c, pawns)
            )
    if found.kind != inv.PAWN:
        raise Mistake(n, f"Only a pawn can move like this, not a {found.kind}.")
    return found


@form(
    "action",
    "move/put/send/push/go/slide/advance [{things}] [{heading}] [by] {value} [spaces/squares/steps] "
    "[{heading}] [, {ending}]",
    example=(
        "Move your pawn forward by the die, bouncing back from the end.",
        "Put the next player's pawn back 3 spaces.",
        "Move a disc up 2 spaces.",
    ),
    cost=5,
    flags="begins of_anything",
)
def move_along(c: Translator, n: Node) -> None:
    """Along a track, or straight across the grid. Going back, a pawn stops at the first space. Going past the
    last it stops there too, which is a gap unless you say what happens."""
    need_board(c, n)
    if kind_of(c, n["value"], inv.NUMBERS) not in (*inv.NUMBERS, inv.DIE, inv.CARD):
        raise Mistake(n["value"], "Say how many spaces, or say “to” which space.")
    pawns = _pawns_to_move(c, n)
    begin(c)
    far = number(c, n["value"])
    with members(c, pawns) as (pawn, _):
        _travel(c, n, pawn, far)
    c.mention(pawns)


@form(
    "action",
    "move [your/their pawn] [again]",
    example=("When you roll a 5, move again.", "Instead of moving your pawn, move twice."),
    cost=60,
    flags="begins",
)
def usual_move(c: Translator, n: Node) -> None:
    """The game's usual move, which is the first that the rulebook has. It does not roll the die again."""
    need_board(c, n)
    for sentence in c.rulebook.sentences:
        for part in sentence.node.walk() if sentence.node and sentence not in c.in_house_rules else ():
            if (
                part.is_a("move_along", "move_to", "move_slanted")
                and part.says("move")
                and _is_of_a_pawn(c, part)
            ):
                with c.expanded(part, sentence, "move"), c.using(you=c.actor(n), subject=None):
                    act(c, part)
                return
    far = "forward 1 space" if c.inventory.tracks else "to an adjacent empty space"
    raise Mistake(n, "Say how far or where to. The rulebook has no other move to go by.", f"Move {far}.")


def _is_of_a_pawn(c: Translator, move: Node) -> bool:
    if not move.get("things"):
        return True
    with c.using(you=c.actor(move)), suppress(Mistake):
        return kind_of(c, move["things"], (*inv.PIECES, inv.PILE)) == inv.PAWN
    return False


@form("heading", "forward/ahead/on/back/backward/up/down/left/right", cost=1)
def heading(c: Translator, n: Node) -> None: ...


@form(
    "ending",
    "bouncing back [from/off the end]",
    "stopping at the end",
    "if there is room",
    "needing the exact number [to finish]",
    cost=1,
    example="Move your pawn forward by the die, needing the exact number to finish.",
)
def ending(c: Translator, n: Node) -> None:
    """What happens at the last space. A pawn that needs the exact number stays where it is."""


def _travel(c: Translator, n: Node, pawn: Value, far: int) -> None:
    asm, layout, inventory = c.asm, c.layout, c.inventory
    heading, ending, is_move = n.get("heading"), n.get("ending"), not n.says("put", "send", "push", "slide")
    is_back = bool(heading and heading.says("back", "backward"))
    owner, start = owner_of(c, pawn), space_of(c, pawn)
    way = asm.temp()
    with asm.skippable() as stays:
        if is_move:
            before(c, Event("move", owner, pawn), stays, pawn.was_chosen)
            before(c, Event("leave", owner, pawn, start), stays)
        named = next((way for word, way in _WAYS.items() if heading and heading.says(word)), None)
        if inventory.grid:
            asm.copy(
                way,
                asm.load(facing(c, owner, is_back, False), asm.constant(1))
                if named is None
                else asm.constant(named),
            )
        if inventory.tracks:
            with asm.only_if(asm.load(layout.column(inventory.row), start.at), i.LESS, asm.constant(1)):
                asm.put(way, inv.LEFT if is_back or named in (inv.DOWN, inv.LEFT) else inv.RIGHT)
        left, here, path = asm.fresh(far), asm.fresh(start.at), asm.new_list(inventory.count(inv.SPACE))
        with asm.only_if(left, i.LESS, i.ZERO):
            asm.emit(i.SUBTRACT, left, i.ZERO, left)
            _turn_round(c, way)
        asm.jump_if(left, i.EQUAL, i.ZERO, stays)
        asm.jump_if(asm.load(layout.column(inventory.position), here), i.EQUAL, i.ZERO, stays)
        is_passing = is_move and any(
            rule.trigger and "pass" in rule.trigger.verbs
            for rule in (*c.rules["when"], *c.rules["before"], *c.rules["cannot"], *c.tallies)
        )
        with asm.times(left) as loop:
            there = _next_space(c, way, here)
            with asm.only_if(there, i.EQUAL, i.ZERO) as goes_on:
                asm.jump_if(way, i.EQUAL, asm.constant(inv.LEFT), loop.done) if inventory.tracks else None
                if ending and ending.says("bouncing"):
                    _turn_round(c, way)
                    asm.copy(there, step(c, way, here))
                    asm.jump_if(there, i.UNEQUAL, i.ZERO, goes_on)
                elif ending and ending.says("exact", "room"):
                    c.say("{0} has no room to move.", pawn)
                    asm.jump(stays)
                elif not ending:
                    c.gap(
                        "a pawn had to move past the end",
                        f"{n.words}, stopping at the end.".capitalize(),
                        f"{n.words}, bouncing back from the end.".capitalize(),
                    )
                asm.jump(loop.done)
            if is_passing:
                with asm.only_if(here, i.UNEQUAL, start.at):
                    before(c, Event("pass", owner, pawn, Value(inv.SPACE, here)), loop.done)
                    asm.push_once(path, here)
            asm.copy(here, there)
        end = Value(inv.SPACE, here, may_be_none=False)
        if is_move:
            before(c, Event("land", owner, pawn, end), stays)
        asm.emit(i.MOVE, pawn.at, here, 0)
        c.say("{0} goes to {1}.", pawn, end, kind="move")
        if is_move:
            announce(c, Event("leave", owner, pawn, start))
            announce(c, Event("move", owner, pawn, end))
            with asm.each(path) as passed:
                announce(c, Event("pass", owner, pawn, Value(inv.SPACE, passed.item)))
            announce(c, Event("land", owner, pawn, end))


def _turn_round(c: Translator, way: int) -> None:
    """Opposite directions are numbered in pairs."""
    c.asm.emit(i.LOAD, way, c.asm.table([direction ^ 1 for direction in range(8)]) + 1, way)


def _next_space(c: Translator, way: int, here: int) -> int:
    asm, there = c.asm, c.asm.fresh(step(c, way, here))
    for fork, ways in c.inventory.forks.items():
        with (
            asm.only_if(here, i.EQUAL, asm.constant(fork)),
            asm.only_if(way, i.EQUAL, asm.constant(inv.RIGHT)),
        ):
            options = Value(inv.SPACE, asm.table(ways), is_list=True)
            if c.you or (c.subject and c.subject.kind == inv.PLAYER):
                asm.copy(there, choose_one(c, "go", lambda options=options: options, "Go on to {0}").at)  # type: ignore[misc]
    return there


@form(
    "action",
    "move/step/jump/go [{things}] [forward/ahead] to/onto/into {to:things}",
    "go back to {to:things}",
    "move/step [{things}] [up to | exactly] {far:term} spaces/squares/steps {way}",
    example=(
        "Move a disc to an empty space around it.",
        "Move a disc up to 2 spaces in any direction.",
        "Move the cards in every spot to the discard pile.",
    ),
    cost=3,
    flags="begins of_anything",
)
def move_to(c: Translator, n: Node) -> None:
    """Straight there. A player is offered only pawns that have somewhere to go, and it is all one move."""
    kind = kind_of(c, n["things"], (*inv.PIECES, inv.PILE)) if n.get("things") else inv.PAWN
    if n.get("far"):
        n = replace(n, slots={**n.slots, "to": _space_in_reach(n)})
    if kind not in _MOVABLE:
        put(c, n)
        return
    asm = c.asm

    def targets(pawn: Value) -> Value:
        with c.using(recent=[*c.recent, pawn]):
            places = select(c, n["to"], (inv.SPACE, inv.PAWN))
        if places.kind not in (inv.SPACE, inv.PAWN, inv.PLAYER):
            raise Mistake(
                n["to"], "A pawn moves to a space. To take it off the board, use “put” or “return”."
            )
        event = Event("land", owner_of(c, pawn), pawn)
        return allowed(c, "land", as_list(c, space_of(c, places, n["to"])), event)

    with asm.muted(), c.using(recent=[*c.recent, Value(inv.PAWN, i.ZERO)]):
        wanted = phrase(c, n["to"], (inv.SPACE,))
    is_choice = isinstance(wanted, Wanted) and wanted.mode == v.SOME and not wanted.description.is_random
    _go(c, n, targets, is_choice)


@form(
    "action",
    "move/step [{things}] [(a | 1) space/square/step] "
    "(diagonally forward/backward | forward/backward diagonally) [to/onto an empty space/square]",
    example="Move a disc diagonally forward to an empty space.",
    cost=3,
    flags="begins of_anything",
)
def move_slanted(c: Translator, n: Node) -> None:
    """One step, to the left or the right as the player chooses."""
    way = "diagonally ahead of" if n.says("forward") else "diagonally behind"
    slanted = worded("toward", way, ("value", worded("it", "it")))
    qualities = [slanted, *[worded("empty", "empty")] * n.says("empty")]
    move_to(c, replace(n, slots=n.slots | {"to": one_that_is("space", *qualities)}))


def _go(c: Translator, n: Node, targets: Callable[[Value], Value], is_choice: bool, start: int = 0) -> Value:
    """Gives where the pawn went. The cell `start` is set to where it was."""
    asm = c.asm
    can_go = Test(lambda pawn, no: asm.jump_if(targets(pawn).at, i.EQUAL, i.ZERO, no))
    pawns = _pawns_to_move(c, n, can_go if is_choice else None)
    with members(c, pawns) as (pawn, _):
        if is_choice:
            picked = as_list(c, pawn) if pawns.was_chosen and not pawns.is_list and not c.together else None
            there = choose_one(c, "go", lambda: targets(pawn), "Move to {0}", picked)
        else:
            with c.using(recent=[*c.recent, pawn]):
                there = first(
                    c, space_of(c, single(c, pick(c, n["to"], "go to", (inv.SPACE, *_MOVABLE))), n["to"])
                )
        begin(c)
        owner = owner_of(c, pawn)
        asm.copy(start, space_of(c, pawn).at) if start else None
        with happening(c, Event("land", owner, pawn, there), is_choice) as stays:
            before(c, Event("move", owner, pawn), stays, pawns.was_chosen)
            with happening(c, Event("leave", owner, pawn, space_of(c, pawn))):
                asm.emit(i.MOVE, pawn.at, there.at, 0)
            asm.jump_if(space_of(c, pawn).at, i.UNEQUAL, there.at, stays)
            c.say("{0} goes to {1}.", pawn, there, kind="move")
            announce(c, Event("move", owner, pawn, there))
    c.mention(replace(there, may_be_none=True))
    c.mention(pawns)
    return there


@form(
    "action",
    "jump [{things}] [{way}] [forward] over {over:things} [{way}] [to/onto an empty space]",
    example="You may jump a disc diagonally over another player's disc and capture it.",
    cost=1,
    flags="begins",
)
def jump_over(c: Translator, n: Node) -> None:
    """Over a pawn on the next space, to the empty space straight behind it. The pawn that was jumped over is
    then “it”."""
    need_board(c, n)
    asm, start, way = c.asm, c.asm.fresh(i.ZERO), n.get("way")

    def hurdles(space: int) -> Value:
        return narrowed(c, contents(c, Value(inv.SPACE, space), inv.PAWN), matcher(c, n["over"], inv.PAWN))

    def targets(pawn: Value) -> Value:
        found, owner = new_list(c, inv.SPACE), owner_of(c, pawn)
        is_slanted = bool(way and way.says("diagonally"))
        ways = facing(c, owner, False, is_slanted) if n.says("forward") else asm.table(directions_in(n))
        with asm.each(ways) as loop:
            asm.jump_if(middle := step(c, loop.item, space_of(c, pawn).at), i.EQUAL, i.ZERO, loop.next)
            asm.jump_if(behind := step(c, loop.item, middle), i.EQUAL, i.ZERO, loop.next)
            asm.jump_if(asm.load(c.layout.count, behind), i.MORE, i.ZERO, loop.next)
            asm.jump_if(hurdles(middle).at, i.EQUAL, i.ZERO, loop.next)
            asm.push(found.at, behind)
        return allowed(c, "land", found, Event("land", owner, pawn))

    jumped = Value(inv.PAWN, asm.fresh(i.ZERO))
    there = _go(c, n, targets, True, start)
    with asm.each(asm.table(directions_in(n))) as loop:
        asm.jump_if(middle := step(c, loop.item, start), i.EQUAL, i.ZERO, loop.next)
        asm.jump_if(step(c, loop.item, middle), i.UNEQUAL, there.at, loop.next)
        asm.copy(jumped.at, first(c, hurdles(middle)).at)
    c.mention(jumped)


@form(
    "action",
    "put/place/return/send/lay/move [{things}] [{facing}] [back] (on/onto/in/into/to | on top of | "
    "on/at the bottom of | under) {to:things} [, {facing}]",
    example=(
        "Put a disc on an empty space.",
        "Put a card face down on the bottom of the deck.",
        "Send the next player back to the start.",
    ),
    cost=4,
    flags="begins of_anything",
)
def put(c: Translator, n: Node) -> None:
    """“A disc” is one from the player's supply. “A card” is one from their hand. Counters can be put in other
    counters."""
    node = n.get("things")
    if node and (counter := counter_amount(c, node)):
        shift(c, node, n["to"]) if isinstance(counter[1], Value) else hand_over(c, n, None, n["to"])
        return
    kind = kind_of(c, node, (*inv.PIECES, inv.PILE)) if node else inv.PAWN
    if node and kind == inv.PAWN and _is_from_supply(c, node):
        _place(c, n, lambda: select(c, n["to"], (inv.SPACE,)))
        return
    if kind in _MOVABLE:
        found = pick(c, node, "put", _MOVABLE) if node else c.subject or c.actor(n)
        things = pawns_of(c, found, n) if found.kind == inv.PLAYER else found
    elif node:
        with c.asm.muted():
            wanted = phrase(c, node, inv.PIECES)
        is_own = (c.you or c.subject) and not (isinstance(wanted, Wanted) and wanted.mode == v.EVERY)
        things = pick(c, node, "put", inv.PIECES, lambda: own_cards(c) if is_own else None)
    with c.using(recent=[*c.recent, *[things] * (things.kind == inv.PAWN)]):
        if attempt_of(c).probe is not None:
            begin(c)
        to = destination(c, n["to"], things.kind)
    begin(c)
    c.mention(to)
    transfer(
        c, n, "place", things, to, "{1} goes to {2}." if things.kind == inv.PAWN else "{0} puts {1} on {2}."
    )


def _space_in_reach(n: Node) -> Node:
    """ "2 spaces diagonally" is short for "to a space 2 spaces from it diagonally"."""

    def made(name: str, word: str, **slots: Node) -> Node:
        parts: tuple[Node | Token, ...] = (Token(word, word, next(n.tokens()).column), *slots.values())
        return Node(FORMS[name].category, FORMS[name], parts, slots)

    reach = made(
        "within", "up" if n.says("up") else "exactly", far=n["far"], way=n["way"], things=made("it", "it")
    )
    space = made("head", "space", noun=made("plain_noun", "space"))
    return made("some", "a", description=made("qualified", "space", description=space, quality=reach))


def _is_from_supply(c: Translator, node: Node) -> bool:
    with c.asm.muted():
        wanted = phrase(c, node, (inv.PAWN,))
    return (
        isinstance(wanted, Wanted)
        and wanted.mode == v.SOME
        and wanted.description.is_bare
        and wanted.count == 1
    ) or (
        isinstance(wanted, Wanted)
        and wanted.mode == v.SOME
        and wanted.description.is_bare
        and node.says("of")
    )


def _place(c: Translator, n: Node, spaces: Callable[[], Value], label: str = "") -> None:
    """Pieces in a supply are all alike, so only the space is chosen."""
    asm, wanted = c.asm, phrase(c, n["things"], (inv.PAWN,))
    assert isinstance(wanted, Wanted)
    with asm.muted():
        named = noun_of(c, wanted.description, (inv.PAWN,)).named
        to = phrase(c, n["to"], (inv.SPACE,)) if n.get("to") else None
    is_shared = isinstance(named, inv.Pieces) and named.holder == inv.TABLE
    supply = pile_of(c, c.inventory.stock) if is_shared else zone_for(c, c.actor(n), inv.PAWN)

    def spare() -> Value:
        if len({c.inventory.things[pawn].name for pawn in c.inventory.ids(inv.PAWN)}) == 1:
            return Value(inv.PAWN, asm.load(c.layout.top, supply.at))
        return first(
            c,
            candidates(
                c, replace(wanted.description, owner=None), (inv.PAWN,), contents(c, supply, inv.PAWN)
            ),
        )

    require(c, (pawn := spare()).at, i.UNEQUAL, i.ZERO, "a player had no piece left to place")
    if to is None or (isinstance(to, Wanted) and to.mode == v.SOME and not to.description.is_random):
        places = choose_one(
            c,
            "place",
            lambda: allowed(
                c, "place", as_list(c, space_of(c, spaces(), n)), Event("place", c.actor(n), pawn)
            ),
            label or "{0}",
        )
    else:
        places = pick(c, n["to"], "place on", (inv.SPACE, inv.PAWN))
    begin(c)
    with members(c, space_of(c, places, n)) as (space, _):
        if places.is_list or c.together:
            require(c, (pawn := spare()).at, i.UNEQUAL, i.ZERO, "a player had no piece left to place")
        with happening(c, Event("place", c.anyone(), pawn, space), places.was_chosen):
            asm.emit(i.MOVE, pawn.at, space.at, 0)
            c.say("{0} goes to {1}.", pawn, space, kind="place")
    c.mention(places)
    c.mention(pawn)


@form(
    "action",
    "drop {things} in/into/down a column",
    example="Drop a disc into a column.",
    cost=1,
    flags="begins",
)
def drop(c: Translator, n: Node) -> None:
    """A piece from the supply falls to the lowest empty space of the column that the player chooses."""
    asm, layout = c.asm, c.layout
    if not c.inventory.grid or not _is_from_supply(c, n["things"]) or kind_of(c, n["things"]) != inv.PAWN:
        raise Mistake(
            n,
            "This needs a grid, and a piece from the player's supply.",
            "Each player has 21 pieces called discs.",
        )

    def landings() -> Value:
        found = asm.new_list(len(c.inventory.grid[0]))
        for column in zip(*c.inventory.grid, strict=True):
            free = asm.keep(
                asm.table([space for space in column[::-1] if space]), layout.count, i.EQUAL, i.ZERO
            )
            with asm.only_if(free, i.MORE, i.ZERO):
                asm.push(found, free + 1)
        return Value(inv.SPACE, found, is_list=True)

    _place(c, n, landings)


@form(
    "action",
    "capture {things}",
    example="When your disc lands on another player's disc, capture that disc.",
    cost=3,
    flags="begins",
)
def capture(c: Translator, n: Node) -> None:
    """The pawns leave the board. They are then named only as “captured”."""
    pawns = pick(c, n["things"], "capture", (inv.PAWN,), narrow=lambda things: _on_board(c, things))
    begin(c)
    with (
        members(c, _on_board(c, pawns)) as (pawn, _),
        happening(c, Event("capture", c.anyone(), pawn, space_of(c, pawn)), pawns.was_chosen),
    ):
        c.say("{0} on {1} is captured.", pawn, space_of(c, pawn), kind="capture")
        c.asm.emit(i.MOVE, pawn.at, c.asm.constant(c.inventory.box.ids[0]), 0)
    c.mention(pawns)
