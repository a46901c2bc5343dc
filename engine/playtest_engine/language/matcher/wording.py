"""Puts the concepts of a gist into the words of the rule language."""

import re

from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import guess
from playtest_engine.language.matcher.lexicon import own_name
from playtest_engine.language.text.names import RANKS
from playtest_engine.language.text.outline import Sentence

_PLAYERS = {
    "@you": "you",
    "@they": "you",
    "@next": "the next player",
    "@previous": "the previous player",
    "@all": "each player",
    "@others": "each other player",
    "@another": "another player",
    "@someone": "another player",
    "@that": "that player",
    "@both": "you and that player",
    "@leader": "the leader",
    "@winner": "the leader",
    "@last": "the player in last place",
    "@loser": "the player in last place",
    "@left": "the player on your left",
    "@right": "the player on your right",
    "@across": "the player opposite",
    "@random": "a random player",
    "@nobody": "nobody",
}
_NUMBER_WORDS = (
    "zeros",
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
)


def player(token: str, facts: Facts) -> str:
    if token in ("@winner", "@loser") and (round_winner := round_winner_sentence(facts)):
        best = re.search(r"player with the highest .*?\btheir \w+", round_winner.text)
        assert best
        return (
            f"the first {best[0]}"
            if token == "@winner"
            else f"the last {best[0]}".replace("highest", "lowest")
        )
    if token.startswith("@seat"):
        return f"seat {token[5:]}"
    if ":" in token:
        end, what = token[1:].split(":")
        return f"the player with {ranking(end == 'most', what, facts)}"
    return _PLAYERS.get(token, "you")


def round_winner_sentence(facts: Facts) -> Sentence | None:
    """In a game where the highest card takes each round, the sentence that says so."""
    rounds = facts.section("(in )?(each|every) round")
    wins = r"The (first )?player with the highest .*?\btheir \w+"
    return next((each for each in rounds.children if re.match(wins, each.text)), None) if rounds else None


def ranking(is_most: bool, what: str, facts: Facts) -> str:
    if what == "card":
        return f"the {'most' if is_most else 'fewest'} cards in hand"
    name = own_name(what, facts)
    words = ("fewest", "most") if name.endswith("s") else ("lowest", "highest")
    return f"the {words[is_most]} {name}"


def one(face: str, facts: Facts) -> str:
    """As in "play a Queen"."""
    names = [_face(each, facts) for each in face[1:].split("|")]
    return " or ".join(
        f"the {name}"
        if " of " in name
        else f"{'an' if re.match(r'[AEIOUaeiou8]|11|18', name) else 'a'} {name}"
        for name in names
    )


def several(face: str, facts: Facts) -> tuple[str, str]:
    """As the subject of a sentence, with its "is" or "are"."""
    names = [_face(each, facts) for each in face[1:].split("|")]
    if len(names) == 1 and " of " in names[0]:
        return f"the {names[0]}", "is"

    def plural(name: str) -> str:
        if name.isdigit() and int(name) < len(_NUMBER_WORDS):
            return _NUMBER_WORDS[int(name)]
        return (
            f"the {name}" if " of " in name else f"{name} cards" if name in facts.card_words else f"{name}s"
        )

    return " and ".join(map(plural, names)), "are"


def _face(name: str, facts: Facts) -> str:
    own = own_name(f"#{name}", facts)
    if own in facts.card_words:
        return own if own[0].isupper() else f"{own} card"
    words = [
        word.title() if word.title() in RANKS or word.endswith("s") else word for word in name.split("_")
    ]
    return " ".join(words) + " card" * (name in ("odd", "even"))


def is_die_face(face: str) -> bool:
    return all(each.isdigit() or each in ("odd", "even") for each in face[1:].split("|"))


def is_card_of(face: str, facts: Facts) -> bool:
    """Whether the game has such a card, or could be given it."""
    own = all(own_name(f"#{each}", facts) in facts.card_words for each in face[1:].split("|"))
    return own or facts.has_standard_deck or (facts.has_cards and is_die_face(face))


def rolled(face: str) -> str:
    return face[1:].replace("|", " or ") if not face[1].isdigit() else f"a {face[1:].replace('|', ' or ')}"


def counted(number: str, noun: str) -> str:
    """An empty number is 1."""
    if number not in ("", "1"):
        return f"{number} {'dice' if noun == 'die' else noun + 's'}"
    return f"1 {noun}" if noun in ("space", "die") else f"a {noun}"


def amount(number: str, counter: str, facts: Facts) -> str:
    name = own_name(counter, facts)
    name = "points" if name == "score" else name
    if number in ("", "1"):
        name = "life" if name == "lives" else re.sub("ies$", "y", name).removesuffix("s")
    return f"{number or 1} {name}"


def main_counter(facts: Facts) -> str:
    """The counter that a bare number is about."""
    what = facts.aim[0] if facts.aim[0] in facts.counters else next(iter(facts.counters), "score")
    return "$" + what.lower().replace(" ", "_")


def pawn(facts: Facts) -> str:
    return "your pawn" if facts.pawns[:1] in ([], ["pawn"]) else f"a {facts.pawns[0].removesuffix('s')}"


def pawns(facts: Facts) -> str:
    return facts.pawns[0].removesuffix("s") + "s"


def done_by(who: str, deed: str) -> str:
    """ "Draw a card" as "the next player draws a card". A first verb is followed by those after " and "."""
    if who.startswith("you"):
        return f"{who} {deed}"
    verb, _, rest = re.sub(r"\byour\b", "their", deed).partition(" ")
    verb = {"are": "is", "have": "has", "do": "does", "may": "may", "cannot": "cannot"}.get(verb) or (
        verb + ("es" if verb.endswith(("s", "o", "h")) else "s") if verb.isalpha() else verb
    )
    return f"{who} {verb} {rest}".strip()


def doing(step: str) -> str:
    verb, _, rest = step.partition(" ")
    stem = verb + verb[-1] if re.fullmatch(r"[^aeiou]*[aeiou][bdgmnpt]", verb) else verb.removesuffix("e")
    return f"{stem}ing {rest}".strip()


def number_or(number: str, usual: int) -> str:
    return number or guess(usual)
