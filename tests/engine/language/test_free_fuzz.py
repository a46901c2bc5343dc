"""Random free moves, good and bad, between ordinary ones in every shipped game."""

import random
import re
from pathlib import Path

import pytest

from playtest_engine.errors import IllegalMove
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.language.free_match import VERBS
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene import pieces_in
from playtest_engine.language.translation import inventory as inv
from tests.engine.language.templates import NAMES, text_of
from tests.free_moves import PICNIC, TOP, free

EXAMPLES = sorted((Path(__file__).parents[3] / "examples" / "rulebooks").glob("*.rules"))
TEXTS = {name: text_of(name) for name in NAMES} | {each.stem: each.read_text("utf-8") for each in EXAMPLES}
TEXTS["picnic"] = PICNIC
STEPS = 120
LUCK = slice(i.SEED, i.LEFT + 1), slice(i.WORDS, i.WORDS + 4)


def any_free_move(luck, scene, seats, n):
    zones = [int(zone) for zone in scene["zones"]]
    zone = luck.choice([each for each in zones if scene["zones"][str(each)]] or zones)
    place = luck.randrange(len(scene["zones"][str(zone)]) + 1)
    pieces = luck.choice([[zone, place, 1], [zone, place, 1], [zone, TOP, luck.randrange(3)]])
    piles = [each for kind in scene["free"]["piles"].values() for each in kind]
    seat = luck.randrange(seats)
    counter = [luck.randrange(len(scene["counters"]) + 1), luck.choice([seat, PUBLIC])]
    values = [value for each in scene["free"]["counters"] for value, _ in each["values"]]
    verb = luck.choice([*(each for each in VERBS if each != "end"), *["move"] * 8])
    numbers = {
        "move": [*pieces, luck.choice(luck.choice([zones, piles or zones])), luck.randrange(3)],
        "deal": [zone, 1],
        "show": [*pieces, seat],
        "shuffle": [zone],
        "add": [*counter, luck.choice([-1, 1, 7, -(10**9), 10**9])],
        "set": [*counter, luck.choice([0, 3, *values])],
        "show_counter": counter,
        "pass_turn": [seat],
        "undo": [],
    }.get(verb, pieces)
    move = free(verb, n - luck.choice([0, 0, 0, 1, 3]), *numbers)
    if luck.random() < 0.1:
        move[luck.randrange(1, len(move)) :] = [
            luck.choice([-(2**31), -2, 0, 5, 2**31 - 1])
        ] * luck.randrange(5)
    return move


def tried(match, seat, move):
    try:
        match.play(seat, move)
    except IllegalMove:
        return None
    return match.take_events()


def known(match, viewer):
    sight, inventory = Sight(match._program, match._m, viewer), match._program.inventory
    return {piece for piece in inventory.ids(inv.CARD) + inventory.ids(inv.DIE) if sight.knows(piece)}


def listed(match, viewer):
    sight = Sight(match._program, match._m, viewer)
    return [pieces_in(sight, zone) for zone in match._program.inventory.ids(inv.PILE)]


def read_by(events, viewer):
    return events and [(event.text, event.changes) for event in events if viewer in event.viewers]


def assert_piles_are_whole(match):
    m, layout, inventory = match._m, match._program.layout, match._program.inventory
    for zone in inventory.ids(inv.PILE) + inventory.ids(inv.SPACE):
        piece, under, count = m[layout.bottom + zone], 0, 0
        while piece:
            assert (m[layout.where + piece], m[layout.below + piece]) == (zone, under)
            piece, under, count = m[layout.above + piece], piece, count + 1
        assert (m[layout.top + zone], m[layout.count + zone]) == (under, count)


@pytest.mark.parametrize("name", TEXTS)
def test_free_moves_keep_the_pieces_whole_and_leak_nothing(name, seed=1):
    game, luck = rulebook_game(TEXTS[name] + "\nIn words: Anything goes.\n"), random.Random(seed)
    settings, made = game.settings(), 0
    seats, match, moves = game.seats(settings), game.start(settings, seed), []
    pieces = match.components()
    for step in range(STEPS):
        if not match.due():
            assert match.outcome()
            match, moves = game.start(settings, seed := seed + 1), []
        match.take_events()
        if luck.random() < 0.3:
            seat = luck.choice(match.due())
            moves.append((seat, [luck.choice(match.actions(seat)).id]))
            match.play(*moves[-1])
            continue
        seat, viewer = luck.randrange(seats), luck.randrange(seats)
        move = any_free_move(luck, match.scene(seat), seats, len(moves))
        # A twin that differs only in what the viewer cannot know.
        twin, before, knew = match.redealt(viewer, step), list(match._m), known(match, viewer)
        for cells in LUCK:
            twin._m[cells] = before[cells]
        # Known cards are listed by name, so in the twin the mover's tap may fall on another one.
        is_alike = listed(twin, seat) == listed(match, seat)
        events = tried(match, seat, move)
        if events is None:
            assert match._m == before
            continue
        moves.append((seat, move))
        made += 1
        assert match.components() == pieces
        assert_piles_are_whole(match)
        assert all(match.actions(each) for each in match.due())
        [public, *_] = [event.text for event in events if PUBLIC in event.viewers]
        verb = VERBS[move[1]]
        if known(match, viewer) - knew and verb != "undo":
            assert re.search("looks at|shows|draws|deals|moves|rolls", public)
            assert not match.scene(viewer)["free"]["undo"]
        elif is_alike and verb not in ("undo", "show_counter") and (theirs := tried(twin, seat, move)):
            if not known(twin, viewer) - knew and seat == viewer:
                assert twin.scene(viewer)["zones"] == match.scene(viewer)["zones"]
            assert known(twin, viewer) - knew or read_by(theirs, viewer) == read_by(events, viewer)
    assert made >= 3
    again = game.start(settings, seed)
    for each in moves:
        again.play(*each)
    assert again.scene(EVERYTHING) == match.scene(EVERYTHING)
