"""Rules by purpose, worded with the pieces that a game has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from playtest_engine.game import Json
from playtest_engine.language.matcher.facts import Facts, facts_of
from playtest_engine.language.matcher.ideas import Idea, guess, unmarked
from playtest_engine.language.matcher.placement import Offer, Spot, placed
from playtest_engine.language.problems import RulebookError

CATCH_UP, SPEED, TENSION, INTERACTION, TIES = PURPOSES = (
    "Catch-up",
    "Speed",
    "Tension",
    "Interaction",
    "Breaking ties",
)


@dataclass(frozen=True)
class Recipe:
    purpose: str
    name: str
    why: str
    offer: Offer

    def json(self) -> Json:
        return {"purpose": self.purpose, "name": self.name, "why": self.why, **self.offer.json()}


@dataclass(frozen=True)
class Entry:
    purpose: str
    name: str
    why: str
    sentence: str

    @property
    def plain(self) -> str:
        return unmarked(self.sentence)

    def idea(self, score: float = 1.0) -> Idea:
        return Idea(self.sentence, "rule", score, self.name)


@lru_cache(maxsize=8)
def _recipes(text: str) -> tuple[Recipe, ...]:
    facts = facts_of(re.sub(r"\r\n?", "\n", text))
    tried = ((each, placed(facts, each.idea(), Spot())) for each in entries(facts))
    return tuple(Recipe(each.purpose, each.name, each.why, offer) for each, offer in tried if offer)


def cookbook(text: str) -> dict[str, list[Recipe]]:
    """By purpose, the recipes that load in this game and that it does not have yet."""
    try:
        recipes = _recipes(text)
    except RulebookError:
        return {}
    by_purpose = {purpose: [each for each in recipes if each.purpose == purpose] for purpose in PURPOSES}
    return {purpose: found for purpose, found in by_purpose.items() if found}


def help_and_harm(facts: Facts) -> tuple[str, str]:
    """What brings a player nearer to winning this game, and what sets them back, as "… draws a card"."""
    what, more = facts.aim
    if what == "cards":
        pair = "draws a card", "discards a card"
    elif what == "track" and len(facts.pawns) == 1:
        pair = f"moves forward {guess(2)} spaces, stopping at the end", f"moves back {guess(2)} spaces"
    elif what in facts.counters:
        goal = facts.says(r"^the (?:target|goal) is (\d+)") or facts.says(r"at least (\d+), you win")
        step = guess(max(1, int(goal[1]) // 20) if goal else 1)
        pair = f"adds {step} to their {what}", f"subtracts {step} from their {what}"
    else:
        return ("takes another turn", "misses a turn") if facts.has_turns else ("", "")
    return pair if more else (pair[1], pair[0])


def entries(facts: Facts) -> list[Entry]:
    said = facts.text.lower()
    every = [*_for_any_game(facts), *_for_cards(facts), *_for_dice_and_boards(facts), *_tie_breaks(facts)]
    return [each for each in every if each.plain.lower() not in said]


def _is_in_tricks(facts: Facts) -> bool:
    """Then everyone must keep the same number of cards and of turns."""
    return bool(facts.says("^each player takes a turn") and "spot" in facts.own_piles)


def wild_rule(facts: Facts, subject: str, card: str) -> str:
    """Where play follows a suit that the table remembers, a wild card must name one."""
    wanted = facts.says(r"^when you play .*, (choose the \w+ (?:suit|color))$")
    return f"{subject} wild." + (f"\nWhen you play {card}, {wanted[1]}." if wanted else "")


def _for_any_game(facts: Facts) -> Iterator[Entry]:
    helps, harms = help_and_harm(facts)
    last = "each player who is in last place and is not in first place"
    first = "each player who is in first place and is not in last place"
    every = f"Every {guess(3)} rounds"
    if helps and facts.has_standing:
        why = "Whoever is behind gets a little help."
        yield Entry(CATCH_UP, "Helping hand", why, f"At the end of each round, {last} {helps}.")
        yield Entry(CATCH_UP, "Leader tax", "Being ahead has a price.", f"{every}, {first} {harms}.")
    if helps and facts.has_turns:
        why = "Makes up for going first."
        yield Entry(
            CATCH_UP, "Head start", why, f"At the start of the game, each player except seat 1 {helps}."
        )
    if helps and "turn" not in helps:
        if not facts.says("^the game (lasts|ends after)"):
            yield Entry(
                SPEED, "Rising tide", "Everyone gets nearer to the end.", f"{every}, each player {helps}."
            )
        sentence = f"At the end of each round, with a {guess(25)}% chance, a random player {helps}."
        yield Entry(TENSION, "Lucky break", "Nobody can be sure of the lead.", sentence)
    if facts.has_turns and not _is_in_tricks(facts):
        sentence = "At the start of the game, a random player goes first."
        if not facts.says(r"goes first|order of play"):
            yield Entry(CATCH_UP, "Random start", "No seat always has the first move.", sentence)
        sentence = "At the end of your turn, once a game, you may take another turn."
        yield Entry(TENSION, "Second wind", "Each player must pick the best moment.", sentence)
        if helps and facts.has_dice:
            sentence = f"When you roll {guess('a 2')}, another player {harms}."
            yield Entry(INTERACTION, "Sabotage", "Players can gang up on the leader.", sentence)
    ranking = facts.says(r"^who is ahead\n(.*)")
    what, more = facts.aim
    by = f"the {'highest' if more else 'lowest'} {what}" if what in facts.counters else ""
    by = ranking[1] if ranking else "furthest ahead" if what == "track" else by
    if not facts.says(r"^the game (lasts|ends after)") and (by or facts.says("^who wins")):
        sentence = f"The game lasts {guess(40 if facts.has_turns else 15)} {facts.unit}s."
        sentence += "" if facts.says("^who wins") else f"\nWho wins: {by}."
        yield Entry(SPEED, "Time limit", "The game can never drag on.", sentence)


def _if_none(deed: str) -> str:
    return " If they cannot, do nothing." * deed.startswith("discards")


def _for_cards(facts: Facts) -> Iterator[Entry]:
    if not facts.has_hand:
        return
    what, more = facts.aim
    if facts.has_standard_deck and facts.says(r"\bplays?\b"):
        helps, harms = help_and_harm(facts)

        def when(card: str) -> str:
            return f"When a player plays {guess(card)}"

        if harms:
            why = "A card becomes a weapon."
            yield Entry(
                INTERACTION, "Attack card", why, f"{when('a 2')}, the next player {harms}.{_if_none(harms)}"
            )
        if helps:
            why = "Some cards are worth waiting for."
            yield Entry(SPEED, "Bonus card", why, f"{when('a King')}, that player {helps}.{_if_none(helps)}")
        sentence = f"When you play {guess('a 7')} and your hand is not empty, swap hands with another player."
        if not _is_in_tricks(facts):
            yield Entry(INTERACTION, "Hand swap", "A good hand is never safe.", sentence)
        if facts.has_turns and not _is_in_tricks(facts):
            sentence = f"{when('a Queen')}, the next player misses a turn."
            yield Entry(INTERACTION, "Skip card", "Players can block a neighbor.", sentence)
            sentence = f"{when('an Ace')}, reverse the order of play."
            yield Entry(TENSION, "Reverse card", "Nobody knows who is next.", sentence)
        if not facts.has_jokers:
            sentence = f"Add {guess(2)} jokers to the deck.\n{wild_rule(facts, 'Jokers are', 'a Joker')}"
            yield Entry(SPEED, "Wild jokers", "Players are stuck less often.", sentence)
    sentence = f"Every {guess(3)} rounds, each player who has any cards passes a card to the next player."
    yield Entry(INTERACTION, "Pass it on", "What you give away helps or hurts a neighbor.", sentence)
    if what == "cards" and facts.has_standing and not more:
        gift = "the last player in last place gives a card to the first player in first place"
        sentence = f"Every {guess(2)} rounds, {gift}."
        yield Entry(CATCH_UP, "Robin Hood", "The gap closes from both ends.", sentence)
    if what == "cards" and not more:
        sentence = "When you have 1 card, reveal your hand."
        yield Entry(TENSION, "Open last card", "Everyone sees the danger coming.", sentence)
    if (
        not facts.says("runs out|^shuffle .* into the deck")
        and "discard" in " ".join(facts.piles)
        and "deck" in facts.piles
    ):
        sentence = "When the deck runs out, the game ends."
        if facts.says("^who wins"):
            yield Entry(SPEED, "One deck only", "The deck is a clock that all can see.", sentence)


def _for_dice_and_boards(facts: Facts) -> Iterator[Entry]:
    if facts.has_dice and facts.has_turns and facts.says(r"^roll the die"):
        sentence = f"When you roll {guess('a 6')}, take another turn."
        yield Entry(SPEED, "Lucky roll", "A good roll gets better.", sentence)
        sentence = "When you roll the die, once a game, you may roll the die again."
        yield Entry(TENSION, "One reroll", "Luck leaves a decision.", sentence)
        last = "If you are in last place and you are not in first place"
        sentence = f"{last}, instead of rolling the die, roll 2 dice and keep the highest."
        yield Entry(CATCH_UP, "Better dice", "Whoever is behind rolls better.", sentence)
    if facts.track and facts.pawns == ["pawn"]:
        if not facts.says("lands? on another player"):
            sentence = f"When you land on another player's pawn, put that pawn back {guess(3)} spaces."
            yield Entry(INTERACTION, "Bump", "Pawns get in each other's way.", sentence)
        sentence = f"When you roll {guess('a 1')}, you may swap places with another player."
        yield Entry(INTERACTION, "Swap places", "The worst roll can turn the race.", sentence)
        sentence = f"When your pawn lands on space {guess(facts.track - 2)}, put it back {guess(6)} spaces."
        yield Entry(TENSION, "Last trap", "The race is open until the end.", sentence)
    what, more = facts.aim
    if what in facts.counters and more and facts.has_dice:
        sentence = (
            f"When you roll {guess('a 1')}, steal up to {guess(2)} "
            f"{'points' if what == 'score' else what} from another player."
        )
        yield Entry(INTERACTION, "Thief", "A bad roll hurts someone else.", sentence)


def _tie_breaks(facts: Facts) -> Iterator[Entry]:
    if ranking := facts.says(r"^who wins\n(.*)"):
        others = [(f"Most {name}", f"the highest {name}") for name in facts.counters]
        others += [("Highest card", "the highest card in their hand")] * (
            facts.aim == ("cards", True) and "in hand" in ranking[1]
        )
        others += [("Later seat", "the highest (their seat number)")]
        for name, by in [each for each in others if each[1].split()[2] not in ranking[1].split()[2:3]][:3]:
            yield Entry(
                TIES, f"{name} breaks ties", "Fewer shared wins.", f"Who wins: {ranking[1]}, then {by}."
            )
    if facts.says(r"^each player (who|whose) .* wins$") and facts.has_standing:
        sentence = "Instead of winning, the winner of a roll-off among the players in first place wins."
        yield Entry(TIES, "Roll-off", "There is always one winner.", sentence)
