import json
import random

import pytest

import playtest_lab as lab
from playtest_engine.conformance import Nonconforming, check_game
from playtest_engine.errors import GameFault, IllegalMove
from playtest_engine.game import EVERYTHING, PUBLIC
from playtest_engine.plain.game import PlainGame
from playtest_engine.recording import frames, named, record, steps_for


class HighCard(lab.Prototype):
    """Take the most tricks.

    Everyone plays one of their {cards} cards at once, and the highest takes the trick.
    """

    players = lab.option(2, 2, 4, help="How many play.")
    cards = lab.option(3, 1, 5, help="Cards each.")
    bonus = lab.option(False, help="The last trick counts twice.")
    together = True
    public = ("tricks",)
    private = ("hands",)
    counted = ("hands", "deck")
    measures = {"aces": "Aces played per game."}  # noqa: RUF012

    def setup(self):
        self.deck = self.new_deck()
        self.hands = self.deal(self.deck, self.cards)
        self.tricks, self.played = self.per_seat(0), []
        self.password = "swordfish"

    def actions(self, seat):
        return self.hands[seat]

    def play(self, seat, card):
        self.hands[seat].remove(card)
        self.played.append(card)
        self.tally("aces", card.rank == 1)

    def end_turn(self):
        trick = self.played[-self.players :]
        self.tricks[trick.index(max(trick))] += 1 + (self.bonus and not self.hands[0])
        if not self.hands[0]:
            self.highest_wins(self.tricks)

    def components(self):
        return sorted(self.deck + self.played + [card for hand in self.hands for card in hand])


GAME = PlainGame(HighCard)


def variant(**members):
    return PlainGame(type("Variant", (HighCard,), members))


def test_a_small_game_conforms():
    assert check_game(GAME, examples=12, compare_forms=True).moves > 50


def test_only_what_is_declared_is_seen():
    match = GAME.start(GAME.settings(), 1)
    mine, theirs = match.view(0)["hands"]["$seats"]
    assert ([set(card) for card in mine], theirs) == ([{"$card"}] * 3, {"$hidden": 3})
    assert match.view(PUBLIC) == {
        "hands": {"$seats": [{"$hidden": 3}] * 2},
        "deck": {"$hidden": 46},
        "tricks": {"$seats": [0, 0]},
    }
    assert match.view(EVERYTHING)["password"] == "swordfish"
    uncounted = variant(counted=())
    assert uncounted.start(uncounted.settings(), 1).view(0)["hands"]["$seats"][1] == {"$hidden": None}


def test_no_step_tells_one_seat_the_others_cards():
    settings = GAME.settings()
    secrets = [str(card) for card in GAME.start(settings, 1).game.hands[1]]
    steps = record(GAME, settings, 1, GAME.trace(settings, GAME.lineup(settings), 1, 0, False))
    sent = {v: json.dumps(steps_for(steps, [v]), ensure_ascii=False) for v in (0, 1, PUBLIC)}
    assert [[card in sent[viewer] for card in secrets] for viewer in sent] == [
        [False] * 3,
        [True] * 3,
        [False] * 3,
    ]
    assert frames(steps, PUBLIC)[-1]["outcome"]["finished"]


def test_a_choice_stays_face_down_until_everyone_has_chosen():
    match = GAME.start(GAME.settings(), 1)
    before = match.view(1)
    match.play(0, [0])
    assert (match.view(1), match.due()) == (before, [1])
    assert "your_choice" in match.view(0)
    with pytest.raises(IllegalMove):
        match.play(0, [0])


def test_every_option_reaches_the_rulebook():
    rulebook = GAME.rulebook(GAME.settings(options={"cards": 5, "bonus": "yes"}))
    assert "one of their 5 cards" in rulebook
    assert "- Bonus: yes" in rulebook


def test_search_beats_random_and_a_function_can_be_a_bot():
    class Nim(lab.Prototype):
        public = ("sticks",)

        def setup(self):
            self.sticks = 9

        def actions(self, seat):
            return {f"Take {n}": n for n in (1, 2, 3) if n <= self.sticks}

        def play(self, seat, taken):
            self.sticks -= taken
            if not self.sticks:
                self.win(seat)

    def perfect(view, memory, legal):
        return view["sticks"] % 4 or 1

    def first_seat(bots):
        return lab.simulate(Nim, bots=bots, games=60, progress=False).summary()["win_share"][0]

    assert first_seat(["search", "random"])["low"] > 0.7
    assert first_seat([perfect, "search"])["mean"] == 1


def test_a_seat_token_for_nobody_stays_text():
    game = variant(start_turn=lambda self: self.say("{seat:9} {seat:x} " + self.name_of(1)))
    (event,) = game.start(game.settings(), 1).take_events()
    assert named(event.text, ["Ana", "Ben"]) == "{ seat:9} { seat:x} Ben"


def loses_a_card(self, seat, card):
    HighCard.play(self, seat, card)
    if self.cards == 5:
        self.deck.pop()


def hangs(self):
    while True:
        self.tricks[0] += 0


@pytest.mark.parametrize(
    ("members", "words"),
    [
        (
            {"play": loses_a_card},
            r"(?s)component appeared or vanished.*has cards=5 and seed \d+:\n  1\. .*\n  2\. [^\n]*$",
        ),
        ({"start_turn": lambda self: random.shuffle(self.deck)}, "two different games"),
        ({"end_turn": lambda self: 1 / 0}, r"ZeroDivisionError on line \d+"),
        ({"end_turn": hangs}, r"hangs\(\) never returned"),
        ({"actions": lambda self, seat: None}, "must return a list or a dict"),
        ({"actions": lambda self, seat: {str(self.deck[-1]): self.hands[seat][0]}}, "give a secret away"),
        ({"public": ("trick",)}, "'trick' is declared as visible"),
        ({"private": ("deck",)}, "an item for each seat"),
        ({"end_turn": lambda self: self.win(7)}, "7 is not a seat"),
    ],
)
def test_check_game_explains_each_kind_of_fault(members, words):
    with pytest.raises(Nonconforming, match=words):
        check_game(variant(**members), examples=30)


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"play": lab.Prototype.play}, r"needs a method called play\(\)"),
        ({"public": "tricks"}, "list of names"),
        ({"public": ("hands",)}, "both public and private"),
        ({"players": 20}, "from 1 to 8 players"),
        ({"max_turns": lab.option(2.5, 1, 9)}, "max_turns as a whole number"),
        ({"roll": lab.option(1, 1, 2)}, "option called roll"),
    ],
)
def test_a_wrong_declaration_is_named(members, words):
    with pytest.raises(GameFault, match=words):
        variant(**members)


@pytest.mark.parametrize("cap", [2, lab.option(2, 2, 9)])
def test_a_bare_value_is_an_inherited_options_default(cap):
    game = variant(max_turns=cap, cards=4, bonus=True)
    assert game.settings() == {"max_turns": 2, "players": 2, "cards": 4, "bonus": "yes"}
    assert "after 2 rounds" in game.rulebook(game.settings())
    assert check_game(game, examples=4, cap=1).games >= 4
    run = lab.compare(game, {"max_turns": 4}, games=5, explain=False).summary()
    assert (run["base"]["unfinished"]["mean"], run["patched"]["unfinished"]["mean"]) == (1, 0)


@pytest.mark.parametrize("cap", [0, 2.5, None, "many"])
def test_a_bare_value_must_be_one_that_the_option_takes(cap):
    with pytest.raises(lab.LabError, match="max_turns must be a whole number from 1 to 10000"):
        variant(max_turns=cap)
