"""What the board of a rulebook's game is told."""

import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from playtest_engine.errors import IllegalMove
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.match import PUT_BACK
from playtest_engine.local_table import LocalTable
from playtest_engine.recording import frames, record

ROOT = Path(__file__).parents[3]
GAMES = sorted([*ROOT.glob("engine/*/language/templates/*.rules"), *ROOT.glob("examples/rulebooks/*.rules")])
CARDS = """Game: Cards
Players: 2
Pieces:
  A standard deck.
  A discard pile, face up.
  Each player has a hand that only they see.
Set-up:
  Deal 26 cards to each player.
"""


def started(text, seed=1):
    game = rulebook_game(text)
    return game.start(game.settings(), seed)


def name_at(scene, target):
    piece = scene["zones"][str(target["zone"])][target["place"]]
    return piece and scene["setting"]["faces"][piece["face"]]["name"]


def sentence(scene, line):
    return next(rule["text"] for rule in scene["setting"]["rules"] if rule["line"] == line)


def refusals(match):
    scene = match.scene(0)
    return {
        name_at(scene, each["target"]): [sentence(scene, line) for line in each["lines"]]
        for each in scene["choice"]["forbidden"]
    }


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_every_choice_of_a_thing_points_at_it_and_every_line_at_a_rule(path):
    game = rulebook_game(path.read_text(encoding="utf-8"))
    table = LocalTable(game, game.settings(), ["random"], 1, 0)
    for turn in range(12):
        frame = table.frames[-1]
        if frame["outcome"]:
            break
        scene, choice = frame["view"], frame["view"]["choice"]
        assert sentence(scene, choice["line"])
        for action, target in zip(frame["actions"], choice["targets"], strict=True):
            if action["label"] not in ("Skip", "Done") and choice["kind"] in (
                "card",
                "pawn",
                "space",
                "player",
            ):
                assert target, action
                name = name_at(scene, target) if "place" in target else None
                assert not name or name == "Card" or name.lower() in action["label"].lower()
        table.play([frame["actions"][turn % len(frame["actions"])]["id"]])
    told = [event["numbers"][0] for frame in table.frames for event in frame["events"]]
    assert told and all(sentence(table.frames[0]["view"], line) for line in told if line)


def test_the_events_of_a_move_add_up_to_the_next_scene():
    game = rulebook_game(next(path for path in GAMES if path.stem == "seven-up").read_text(encoding="utf-8"))
    steps = record(
        game, game.settings(), 3, game.trace(game.settings(), [game.bot(lambda *a: a[2][0])] * 4, 3, 0, False)
    )

    def held(frame):
        zones, faces = frame["view"]["zones"], frame["view"]["setting"]["faces"]
        found = ((int(zone), piece["face"] if piece else -1) for zone in zones for piece in zones[zone])
        return Counter((zone, face) for zone, face in found if face < 0 or faces[face]["kind"] == "card")

    for viewer in (0, PUBLIC, EVERYTHING):
        seen = frames(steps, viewer)
        assert len(seen) > 20
        for before, after in pairwise(seen):
            cards = held(before)
            for change in (each for event in after["events"] for each in event.get("changes", ())):
                cards[change["zone"], change.get("face")] += change.get("by", 0)
            assert cards == held(after)


def test_a_card_cannot_be_followed_through_a_shuffle():
    text = CARDS.replace("26", "3") + (
        'On your turn:\n  Play a card.\n  It is "bent".\n  Shuffle the discard pile into the deck.\n'
        "  The next player draws 20 cards.\n  Move the next player's hand to the deck.\n"
        "  The next player draws 3 cards.\n"
    )
    match = started(text)
    shown = []
    for seed in range(8):
        other = match.redealt(0, seed)
        other.play(0, [0])
        shown.append((other.scene(0), [each.changes for each in other.take_events() if 0 in each.viewers]))
    assert len({repr(match.redealt(0, seed).scene(1)) for seed in range(8)}) == 8
    assert all(each == shown[0] for each in shown) and any(shown[0][1])


def test_a_refusal_names_the_rule_that_forbids_that_card():
    rules = "You cannot play a heart.\nYou cannot play a King if your hand is not empty.\n"
    found = refusals(started(f"{CARDS}On your turn:\n  Play a card.\n{rules}"))
    hearts, kings = rules.splitlines()
    assert {name: said for name, said in found.items() if "♥" in name} == {
        name: [hearts] for name in found if "♥" in name
    }
    assert {(name[0], *said) for name, said in found.items() if "♥" not in name} == {("K", kings)}


def test_a_refusal_does_not_tell_whether_a_rule_about_a_secret_applied():
    # Hearts are forbidden either way, so the player learns nothing by looking at what they may play.
    rules = "You cannot play a heart if the next player has a King.\nYou cannot play a red card.\n"
    text = f"{CARDS.replace('26', '8')}On your turn:\n  Play a card.\n{rules}"
    by_secret = {}
    for match in (started(text, seed) for seed in range(20)):
        has_king = any(card["$card"][0] == "K" for card in match.view(EVERYTHING)["hand"]["$seats"][1])
        for name, said in refusals(match).items():
            if "♥" in name:
                by_secret.setdefault(has_king, set()).add(tuple(said))
    assert by_secret == {has_king: {tuple(rules.splitlines())} for has_king in (True, False)}


def test_only_an_answer_to_another_player_is_a_reaction():
    match = started(
        f"{CARDS}On your turn:\n  You may play a card.\n"
        "When another player plays a card, you may discard a King.\n"
        "When you play a card, you may discard a 2.\n"
    )
    assert match.passing_move(0) is None
    match.play(0, [0])
    asked = {}
    for _ in range(2):
        [seat] = match.due()
        asked[seat] = match.passing_move(seat)
        match.play(seat, [match.actions(seat)[-1].id])
    assert asked[0] is None and asked[1] is not None


def test_the_scene_names_the_sentence_that_won_and_the_special_spaces():
    game = rulebook_game(next(path for path in GAMES if path.stem == "ladders").read_text(encoding="utf-8"))
    match = game.start(game.settings(), 1)
    while due := match.due():
        assert not match.scene(PUBLIC)["ended_by"]
        match.play(due[0], [0])
    scene = match.scene(PUBLIC)
    assert sentence(scene, scene["ended_by"]) == "When your pawn lands on the last space, you win."
    [track] = scene["setting"]["tracks"]
    assert track["links"] == [[track["spaces"][7], track["spaces"][12]]]


@pytest.mark.parametrize(("game", "pile"), [("go-fish", "hand"), ("color-collector", "open box")])
def test_a_rank_or_a_color_is_chosen_by_touching_a_card_that_has_it(game, pile):
    match = started(next(path for path in GAMES if path.stem == game).read_text(encoding="utf-8"))
    if game == "go-fish":
        match.play(0, [0])
    scene = match.scene(0)
    [zone] = [each["zones"][0] for each in scene["setting"]["piles"] if each["name"] == pile]
    touched = []
    for action, cards in zip(match.actions(0), scene["choice"]["examples"], strict=True):
        assert {name_at(scene, card)[0].upper() for card in cards} == {action.label[0]}
        touched += [(card["zone"], card["place"]) for card in cards]
    assert sorted(touched) == [(zone, place) for place in range(len(scene["zones"][str(zone)]))]


@pytest.mark.parametrize(
    "play",
    [
        "On your turn:\n  Discard 3 cards of the same suit.",
        "On your turn:\n  You may discard a run of 3 cards.",
        "On your turn:\n  Take up to 3 cards from the next player.",
        "Each round:\n  Everyone at once:\n    Discard 3 cards.",
        "Each round:\n  Everyone at once:\n    Discard up to 4 cards of the same color.\nIn words: Smile.",
    ],
)
def test_a_card_that_is_put_back_might_never_have_been_picked(play):
    match, luck, put_back = started(CARDS + play), random.Random(1), 0
    # The twin makes only the picks that stay, once the group is complete.
    twin, groups = match.copied(), {0: [], 1: []}
    for _ in range(40):
        seat = luck.choice(match.due())
        choice, other = match.scene(seat)["choice"], match.scene(1 - seat)
        assert choice["may_put_back"] == bool(groups[seat])
        assert not any(target in choice["targets"] for target in choice["picked"])
        match.take_events()
        if groups[seat] and luck.random() < 0.4:
            match.play(seat, [PUT_BACK, at := luck.randrange(len(groups[seat]))])
            del groups[seat][at]
            assert match._group(seat) == groups[seat]
            assert (match.take_events(), match.scene(1 - seat)) == ([], other)
            put_back += 1
            continue
        action = luck.choice(match.actions(seat))
        groups[seat].append(match._options(seat)[action.id])
        match.play(seat, [action.id])
        if seat not in match.due() or not match._group(seat):
            for thing in groups[seat]:
                twin.play(seat, [twin._options(seat).index(thing)])
            groups[seat] = []
            assert (twin.due(), twin.scene(EVERYTHING)) == (match.due(), match.scene(EVERYTHING))
    assert put_back


def test_only_a_picked_card_can_be_put_back():
    match = started(CARDS + "On your turn:\n  Discard 2 cards.")
    for picks, n in [([], 0), ([0], 1), ([], -1)]:
        for each in picks:
            match.play(0, [each])
        with pytest.raises(IllegalMove, match="nothing to put back"):
            match.play(0, [PUT_BACK, n])


def test_a_shared_device_is_covered_where_players_choose_at_once():
    text = "Pieces:\n  Each player has a bid.\nOn your turn:\n  {}Choose your bid from 1 to 3."
    assert started(text.format("")).scene(0)["setting"]["all_open"]
    assert not started(text.format("Everyone at once:\n    ")).scene(0)["setting"]["all_open"]
