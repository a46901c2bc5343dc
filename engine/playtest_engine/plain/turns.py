"""Moves a plain game from decision to decision."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from playtest_engine.kit.dice import Dice, seed_dice
from playtest_engine.plain.prototype import Flow, Prototype

MAX_ACTIONS = 2000
MAX_ASKS = 1000


def begun(game: Prototype, seed: int, index: int) -> Prototype:
    """`game`, which holds only its options, set up and run on to the first decision."""
    vars(game).update(deepcopy(_state_on_class(type(game))))
    game._flow = Flow(Dice())
    seed_dice(game._flow.dice, seed, index, 0)
    game.setup()
    advance(game)
    return game


def _state_on_class(game: type[Prototype]) -> dict[str, Any]:
    """Lists written in the class's body, which every game would share. UPPER_CASE names are constants."""
    found = {name: value for base in reversed(game.__mro__) for name, value in vars(base).items()}
    return {
        name: value
        for name, value in found.items()
        if isinstance(value, list | dict | set)
        and not (name.isupper() or name.startswith("__") or hasattr(Prototype, name))
    }


def choices(game: Prototype, seat: int) -> list[tuple[str, Any]]:
    """Each action of `seat`, with its label."""
    given = game.actions(seat)
    if given is None:
        raise TypeError("actions() must return a list or a dict, and returned nothing. Is a return missing?")
    if isinstance(given, str):
        raise TypeError(f"actions() must return a list or a dict, not {given!r}")
    if isinstance(given, Mapping):
        found = [(str(label), action) for label, action in given.items()]
    else:
        found = [(_label(action), action) for action in given]
    if len(found) > MAX_ACTIONS:
        raise ValueError(f"actions() gave {len(found):,} actions, and the limit is {MAX_ACTIONS:,}")
    # A set's order changes from one process to the next, and a stored move is a place in this list.
    return sorted(found, key=lambda pair: pair[0]) if isinstance(given, set | frozenset) else found


def due(game: Prototype) -> list[int]:
    flow = game._flow
    return [] if flow.over else [seat for seat in flow.waiting if seat not in flow.chosen]


def choose(game: Prototype, seat: int, choice: tuple[str, Any]) -> None:
    flow = game._flow
    flow.chosen[seat] = choice
    if due(game):
        return
    chosen, flow.chosen, flow.waiting = sorted(flow.chosen.items()), {}, []
    for mover, (label, action) in chosen:
        game.say(f"{game.name_of(mover)}: {label}", None if game.show_moves else mover)
        game.play(mover, action)
    advance(game)


def move_at_random(game: Prototype) -> None:
    seat = due(game)[0]
    choose(game, seat, game.choice(choices(game, seat)))


def advance(game: Prototype) -> None:
    """Run on until someone has a decision, or the game is over."""
    flow = game._flow
    while not flow.over and not flow.waiting:
        if flow.asked:
            flow.asks_this_turn += 1
            if flow.asks_this_turn > MAX_ASKS:
                raise RuntimeError(f"one turn has called ask() {MAX_ASKS:,} times, so it would never end")
            _wait_for(game, [flow.asked.pop(0)])
        elif not flow.turn_ended:
            flow.turn_ended = True
            game.end_turn()
        elif flow.length >= game.max_turns:
            flow.over = True
        else:
            _start_turn(game)


def _start_turn(game: Prototype) -> None:
    flow = game._flow
    if flow.next_seat is not None:
        flow.turn = flow.next_seat
    elif flow.length:
        flow.turn = (flow.turn + 1) % game.players
    flow.length += 1
    flow.next_seat, flow.turn_ended, flow.asks_this_turn = None, False, 0
    game.start_turn()
    if not flow.over:
        _wait_for(game, list(game.seats) if game.together else [game.turn])


def _wait_for(game: Prototype, seats: list[int]) -> None:
    game._flow.waiting = [seat for seat in seats if choices(game, seat)]


def _label(action: Any) -> str:
    text = " ".join(map(str, action)) if isinstance(action, tuple | list) else str(action)
    return text[:1].upper() + text[1:]
