"""A turn in which a player goes on or stops, and may lose what the turn has won."""

from collections.abc import Iterator
from textwrap import indent

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import Idea, guess
from playtest_engine.language.matcher.query import Query

_NAME = "Push your luck"
_RISK = (
    "(or [@you] draw/roll/get | , [and] [if @you draw/roll/get]) ({face} | {word}) … "
    "(loseturngains | nothing | reset | discard hand) | or draw/roll/get ({face} | {word}) $"
)
_RISK_WORDS = ("draw", "roll", "get", "loseturngains", "nothing", "reset", "discard", "endturn", "and")
_STOP = "End your turn."


def ideas(q: Query) -> Iterator[Idea]:
    is_in_turn = q.spot.category == "sentence"
    if not (found := q.find("pushluck {x:draw/roll/flip}")) or (q.facts.options and not is_in_turn):
        return
    verb, turn = "roll" if found["x"] == "roll" else "draw", q.facts.turn
    used = [*found.words, "eachturn", "stop", "or"]
    is_new = q.spot.is_building or not turn
    if risk := q.find_in_full(_RISK):
        face = risk["face"] or risk["word"]
        fit = q.fit([*used, *_RISK_WORDS, face, face]) + 0.02
        yield from (_rolling if verb == "roll" else _drawing)(q, face, is_new, fit)
        return
    fit = q.fit(used) + 0.02
    loop = _loop(verb, "Roll the die." if verb == "roll" else "Draw a card.")
    if is_new:
        yield Idea("Discard your hand.\n" * (verb == "draw") + loop, "action", fit)
    elif is_in_turn and any(each.text == "Repeat" for each in turn):
        yield Idea(_choice(verb), "action", fit)
    elif q.facts.does(verb) and not any(each.has_colon for each in turn):
        # These steps have been taken once by now, so the choice comes first.
        taken = [each for each in turn if not is_in_turn or each.line <= q.spot.line] or turn
        steps = indent("\n".join(f"{each.text}." for each in taken), "      ")
        again = f'Repeat:\n  Choose one:\n    "{verb.title()} again":\n{steps}\n    "Stop": Stop repeating.'
        yield Idea(again, "action", fit)
    elif is_in_turn or not q.facts.does(verb):
        yield Idea(loop, "action", fit)


def _choice(verb: str, on_stop: str = "") -> str:
    stop = f"\n{indent(on_stop + _STOP, '    ')}" if on_stop else f" {_STOP}"
    return f'Choose one:\n  "{verb.title()} again"\n  "Stop":{stop}'


def _loop(verb: str, steps: str, on_stop: str = "") -> str:
    return "Repeat:\n" + indent(f"{steps}\n{_choice(verb, on_stop)}", "  ")


def _as_turn(steps: str, is_new: bool, fit: float, needs: tuple[str, ...] = (), pieces: str = "") -> Idea:
    if is_new and not pieces:
        return Idea(steps, "action", fit, needs=needs)
    head = "On your turn" if is_new else "Instead of taking your turn"
    return Idea(f"{pieces}{head}:\n{indent(steps, '  ')}", "rule", fit, _NAME, needs)


def _rolling(q: Query, face: str, is_new: bool, fit: float) -> Iterator[Idea]:
    if face[0] != "#" or not w.is_die_face(face):
        return
    steps = (
        f"Roll the die.\nIf you rolled {w.rolled(face)}:\n  Set your pot to 0.\n  {_STOP}\n"
        "Add the die to your pot."
    )
    if q.facts.aim[0] == "track":
        bank = "Move your pawn forward by your pot, stopping at the end.\n"
    else:
        bank = f"Add your pot to your {_prize(q.facts)}.\n"
    needs = ("Each player has a pot, starting at 0.",) * ("pot" not in q.facts.counters)
    yield _as_turn("Set your pot to 0.\n" + _loop("roll", steps, bank), is_new, fit, needs)


def _drawing(q: Query, face: str, is_new: bool, fit: float) -> Iterator[Idea]:
    facts, pieces = q.facts, ""
    if face in q.gist.unknown:
        card = f"a {face.title()}"
        usual = f'A deck with these cards:\n  {guess(30)} "{guess("Prize")}" cards.'
        head = "Add these cards to the deck:" if facts.has_cards else usual
        pieces = f'{head}\n  {guess(8)} "{face.title()}" cards.\n'
    elif face[0] == "#":
        card = w.one(face, facts)
    else:
        return
    if not facts.says("runs out|^shuffle .* into the deck") and not q.spot.is_building:
        pieces += "When the deck runs out, shuffle the discard pile into it.\n"
    if q.spot.is_building:
        # What stopping wins is told by another sentence, which counts the cards in the hand.
        steps = f"Draw a card.\nIf the drawn card is {card}:\n  Discard your hand.\n  {_STOP}"
        yield _as_turn("Discard your hand.\n" + _loop("draw", steps), is_new, fit, pieces=pieces)
        return
    clear = "Move the cards in your haul to the discard pile."
    steps = (
        f"Draw a card.\nMove the drawn card to your haul.\nIf the drawn card is {card}:\n  {clear}\n  {_STOP}"
    )
    bank = "Move the cards in your haul to your hand.\n"
    if facts.aim[0] in facts.counters:
        prize = guess(w.amount("1", w.main_counter(facts), facts))
        bank = f"Gain {prize} for each card in your haul.\n{clear}\n"
    needs = ("Each player has a face-up pile called their haul.",)
    yield _as_turn(_loop("draw", steps, bank), is_new, fit, needs, pieces)


def _prize(facts: Facts) -> str:
    return facts.aim[0] if facts.aim[0] in facts.counters else "score"
