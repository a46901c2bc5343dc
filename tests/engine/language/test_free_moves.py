import pytest

import playtest_lab as lab
from playtest_engine.errors import IllegalMove, LabError
from playtest_engine.game import EVERYTHING, PUBLIC, Outcome
from playtest_engine.language.free_match import DATED, REMEMBERED
from playtest_engine.language.game import rulebook_game
from playtest_engine.local_table import LocalTable
from tests.free_moves import ALL, PICNIC, TOP, free, names_in, zone_of

CARDS = """Pieces:
  A standard deck.
  A discard pile, face up.
  Each player has a hand that only they see.
  Each player has 2 coins.
Set-up:
  Deal 3 cards to each player.
In words: Trade as you like.
"""


class Sitting:
    def __init__(self, text=PICNIC, seed=1, **options):
        self.game = rulebook_game(text)
        self.match, self.n = self.game.start(self.game.settings(options=options), seed), 0
        self.match.take_events()
        scene = self.match.scene(PUBLIC)
        self.deck, self.discards = zone_of(scene, "deck"), zone_of(scene, "discard pile")
        self.hands = [zone_of(scene, "hand", seat) for seat in range(len(scene["marks"]))]

    def zone(self, name):
        return zone_of(self.match.scene(PUBLIC), name)

    def play(self, seat, move):
        self.match.play(seat, move)
        self.n += 1
        self.events = self.match.take_events()

    def do(self, seat, verb, *numbers, seen=None):
        self.play(seat, free(verb, self.n if seen is None else seen, *numbers))

    def log(self, viewer):
        return " ".join(event.text for event in self.events if viewer in event.viewers)

    def cards(self, zone, viewer=EVERYTHING):
        return names_in(self.match.scene(viewer), zone)

    def labels(self, seat):
        return [action.label for action in self.match.actions(seat)]


def test_a_deck_alone_gives_hidden_hands_and_somewhere_to_lay_cards():
    game = rulebook_game("Pieces:\n  A standard deck.")
    match = game.start(game.settings(), 1)
    deck, hand, table = (zone_of(match.scene(0), name) for name in ("deck", "hand", "table"))
    match.play(1, free("deal", 0, deck, 2))
    match.play(0, free("move", 1, hand, 0, 1, table, 0))
    assert names_in(match.scene(1), hand) == [None]
    assert all(names_in(match.scene(0), hand) + names_in(match.scene(PUBLIC), table))


def test_bots_and_experiments_say_why_they_cannot_play():
    game = lab.rulebook(PICNIC)
    assert not game.capabilities.has_bots
    for attempt in (lab.simulate, lab.diagnose, lambda game: LocalTable(game, game.settings(), ["random"])):
        with pytest.raises(LabError, match="Bots cannot play this game yet"):
            attempt(game)
    check = lab.check_game(game)
    assert (check.summary()["errors"], check.summary()["free_table"]) == ([], True)
    assert "free table" in repr(check)


def test_a_turn_that_is_only_words_is_a_free_table():
    assert not rulebook_game("Pieces:\n  A die.\nOn your turn:\n  In words: Sing.").capabilities.has_bots


def test_a_table_with_no_rule_in_words_takes_no_free_move():
    table = Sitting(CARDS.replace("In words: Trade as you like.", "On your turn: Play a card."))
    with pytest.raises(IllegalMove):
        table.do(0, "move", table.deck, TOP, 1, table.hands[0], 0)


def test_a_drawn_card_is_named_only_to_whoever_drew_it():
    table = Sitting()
    top = table.cards(table.deck)[-1]
    table.do(1, "move", table.deck, TOP, 1, table.hands[1], 0)
    assert table.log(1) == f"{{seat:1}} draws {top} from the deck."
    assert table.log(0) == table.log(PUBLIC) == "{seat:1} draws a card from the deck."
    assert table.cards(table.hands[1], 0) == [None] * 5


def test_looking_and_showing_are_in_everyone_s_log():
    table = Sitting(players=3)
    table.do(1, "look", table.hands[0], TOP, ALL)
    assert sorted(table.cards(table.hands[0], 1)) == sorted(table.cards(table.hands[0]))
    assert table.log(PUBLIC) == "{seat:1} looks at 4 cards in {seat:0}'s hand."
    card = table.cards(table.hands[0])[2]
    table.do(0, "show", table.hands[0], 2, 1, 2)
    assert table.cards(table.hands[0], 2) == [card, None, None, None]
    assert table.log(PUBLIC) == "{seat:0} shows a card in {seat:0}'s hand to {seat:2}."


def test_a_face_down_card_stays_so_when_it_is_moved_or_shuffled():
    table = Sitting()
    middle, card = table.zone("table"), table.cards(table.hands[0])[0]
    table.do(0, "move", table.hands[0], 0, 1, middle, 1)
    table.do(1, "move", middle, 0, 1, table.discards, 0)
    table.do(1, "shuffle", table.discards)
    assert table.cards(table.discards, 1) == [None]
    table.do(1, "turn_up", table.discards, 0, 1)
    assert table.cards(table.discards, PUBLIC) == [card]


def test_free_moves_are_undone_one_by_one():
    table = Sitting()
    spaces, scenes = table.match.scene(0)["setting"]["tracks"][0]["spaces"], []
    for move in (
        ("add", 0, 1, 4),
        ("move", spaces[0], 0, 1, spaces[5], 0),
        ("shuffle", table.deck),
        ("pass_turn", 1),
    ):
        scenes.append((table.match.scene(EVERYTHING), table.match.due(), table.match.length()))
        table.do(0, *move)
    while scenes:
        table.do(1, "undo")
        assert "undoes this: {seat:0}" in table.log(PUBLIC)
        assert (table.match.scene(EVERYTHING), table.match.due(), table.match.length()) == scenes.pop()


@pytest.mark.parametrize("deed", ["draw", "play", "look", "roll", "take"])
def test_what_showed_a_secret_or_luck_cannot_be_undone(deed):
    table = Sitting()
    table.do(0, "add", 0, 0, 1)
    moves = {
        "draw": ("move", table.deck, TOP, 1, table.hands[0], 0),
        "play": ("move", table.hands[0], 0, 1, table.discards, 0),
        "look": ("look", table.deck, TOP, 1),
        "roll": ("roll", table.zone("dice"), TOP, ALL),
        "take": ("move", table.hands[1], 0, 1, table.hands[0], 0),
    }
    table.do(0, *moves[deed])
    assert table.match.scene(0)["free"]["undo"] == ""
    with pytest.raises(IllegalMove, match="undone"):
        table.do(0, "undo")


def test_undoing_a_shuffle_does_not_wind_luck_back():
    table = Sitting()
    table.do(0, "shuffle", table.deck)
    first = table.cards(table.deck)
    table.do(0, "undo")
    table.do(0, "shuffle", table.deck)
    assert table.cards(table.deck) != first


def test_a_late_tap_moves_the_card_that_was_meant():
    table = Sitting()
    first, second, *_ = table.cards(table.hands[0])
    table.do(0, "move", table.hands[0], 0, 1, table.discards, 0, seen=0)
    table.do(0, "move", table.hands[0], 1, 1, table.discards, 0, seen=0)
    assert table.cards(table.discards) == [first, second]
    with pytest.raises(IllegalMove, match="changed just before"):
        table.do(0, "move", table.hands[0], 0, 1, table.discards, 0, seen=0)


def test_two_who_reach_at_once_each_draw_but_only_one_gets_a_face_up_card():
    table = Sitting()
    table.do(0, "move", table.deck, TOP, 2, table.discards, 0)
    for seat in (0, 1):
        table.do(seat, "move", table.deck, TOP, 1, table.hands[seat], 0, seen=1)
    table.do(0, "move", table.discards, TOP, 1, table.hands[0], 0, seen=1)
    for place in (TOP, 1):
        with pytest.raises(IllegalMove, match="changed just before"):
            table.do(1, "move", table.discards, place, 1, table.hands[1], 0, seen=1)
    assert [len(table.cards(hand)) for hand in table.hands] == [6, 5]


def test_an_undo_that_crosses_another_move_undoes_nothing():
    table = Sitting()
    table.do(0, "add", 0, 0, 1)
    table.do(1, "add", 0, 1, 1)
    with pytest.raises(IllegalMove, match="nothing was undone"):
        table.do(0, "undo", seen=1)


def test_a_tap_from_long_ago_is_refused():
    table = Sitting()
    for _ in range(REMEMBERED + 1):
        table.do(0, "add", 0, 0, 1)
    with pytest.raises(IllegalMove, match="changed just before"):
        table.do(1, "move", table.hands[1], 0, 1, table.discards, 0, seen=0)


def test_naming_the_winners_finishes_the_game():
    table = Sitting(players=3)
    table.play(0, [0])
    table.do(0, "pass_turn", 0)
    table.do(2, "end", 0b110)
    assert (table.match.outcome(), table.match.due()) == (Outcome(True, (1, 2), 3), [])
    with pytest.raises(IllegalMove, match="over"):
        table.do(0, "undo")


def test_a_notebook_follows_the_turn_marker():
    game = rulebook_game(PICNIC)
    table = LocalTable(game, game.settings(), seed=1)
    reply = table.answer({"type": "play", "move": [0]})
    scene = reply["frames"][-1]["view"]
    assert [frame["seat"] for frame in reply["frames"]] == [1, 1]
    assert names_in(scene, zone_of(scene, "hand", 0)) == [None] * 4


def test_choices_follow_a_free_move_and_a_pick_made_before_it_is_refused():
    table = Sitting(CARDS + "On your turn: Play a card.")
    table.do(1, "move", table.hands[1], 0, 1, table.hands[0], 0)
    assert table.log(PUBLIC) == "Free move: {seat:1} moves a card from {seat:1}'s hand to {seat:0}'s hand."
    assert table.labels(0) == [f"Play {card}" for card in table.cards(table.hands[0])]
    with pytest.raises(IllegalMove, match="changed your choices"):
        table.play(0, [DATED, 0, 0])
    table.do(1, "add", 0, 1, 1)
    table.play(0, [DATED, 1, 3])
    assert len(table.cards(table.discards)) == 1


def test_with_nothing_left_to_choose_the_game_waits_for_a_tap():
    table = Sitting(CARDS + "On your turn:\n  Play a card.\n  If you cannot, gain 5 coins.")
    table.do(0, "move", table.hands[0], TOP, ALL, table.hands[1], 0)
    assert table.labels(0) == ["Go on"]
    table.do(1, "move", table.hands[1], 0, 1, table.hands[0], 0)
    assert table.labels(0) == [f"Play {table.cards(table.hands[0])[0]}"]
    table.do(0, "move", table.hands[0], 0, 1, table.deck, 0)
    table.play(0, [0])
    assert (table.match.scene(0)["counters"], table.match.due()) == ([[7, 2]], [1])


def test_a_price_is_tested_again():
    table = Sitting(CARDS + "On your turn:\n  You may pay 2 coins to draw a card.\n  Play a card.")
    offer = table.labels(0)
    table.do(1, "add", 0, 0, -1)
    assert table.labels(0) == ["Go on"]
    table.do(1, "undo")
    assert table.labels(0) == offer


def test_choices_made_at_once_follow_a_free_move():
    table = Sitting(CARDS + "Each round:\n  Everyone at once:\n    Play a card.")
    chosen = table.cards(table.hands[0])[0]
    table.play(0, [0])
    table.do(0, "move", table.deck, TOP, 1, table.hands[1], 0)
    drawn = table.cards(table.hands[1])[-1]
    assert (table.match.due(), table.labels(1)[-1]) == ([1], f"Play {drawn}")
    table.play(1, [3])
    assert table.cards(table.discards) == [chosen, drawn]


def test_a_secret_counter_is_its_owner_s_to_change():
    table = Sitting(PICNIC.replace("Each player has 3 coins.", "Each player has a secret bid, from 0 to 5."))
    table.do(0, "add", 0, 0, 9)
    assert table.log(0) == "{seat:0} changes {seat:0}'s bid from 0 to 5."
    assert table.log(1) == "{seat:0} changes {seat:0}'s bid."
    with pytest.raises(IllegalMove, match="owner"):
        table.do(1, "add", 0, 0, 1)
    table.do(0, "show_counter", 0, 0)
    assert table.match.scene(1)["counters"] == [[5, 0]]


def test_no_card_goes_face_down_where_the_rules_would_read_it():
    table = Sitting(CARDS + "On your turn: Play a card.")
    with pytest.raises(IllegalMove, match="must lie face up"):
        table.do(0, "move", table.deck, TOP, 1, table.discards, 1)


def test_a_bot_plays_on_from_a_pause():
    table = Sitting(CARDS + "On your turn:\n  Play a card.\n  If you cannot, you win.")
    table.do(1, "move", table.hands[0], TOP, ALL, table.deck, 0)
    table.match.use_compiled = False
    table.play(0, table.match.bot_move(0, table.game.bot("search:budget=4")))
    assert table.match.outcome().winners == (0,)
