"""Ready-made turns for a game's own pieces. A first game then plays at once, and is changed word by word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent

from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import agreed
from playtest_engine.language.editing.draft import STEP, Draft, draft_of, margin_of
from playtest_engine.language.editing.lexicon import Lexicon, blank, blanks_in, lexicon_of
from playtest_engine.language.editing.palette import DISCARD_PILE
from playtest_engine.language.editing.pieces_cards import decks_in
from playtest_engine.language.editing.pieces_text import Source
from playtest_engine.language.editing.trial import UNFINISHED
from playtest_engine.language.files import template_ref
from playtest_engine.language.matcher.facts import last_line, problems_of
from playtest_engine.language.matcher.ideas import unmarked
from playtest_engine.language.text.names import needs_quotes
from playtest_engine.language.text.outline import Sentence, outline, walk
from playtest_engine.language.text.words import in_quotes

_USES = {
    "cards": r"cards?|deck|hands?|draws?|deals?|discards?",
    "track": r"moves?|spaces?|lands?|forward",
    "grid": r"moves?|spaces?|column|row|line|board|grid|put|place",
}
_DIE, _SCORE = "A die.", "Each player has a score, starting at 0."
_HAND = "Each player has a hand that only they see."
_RESHUFFLE = "When the deck runs out, shuffle the discard pile into it."
_SAYS_DIE = re.compile(r"(?i)\b(die|dice|roll\w*)\b")


@dataclass(frozen=True)
class Turn:
    name: str
    why: str
    lines: str
    pieces: dict[str, str]
    """By the kind of name that a game has if it needs no such piece."""
    ending: str
    goal: str = ""
    """Empty for a game of points, which keeps the goal and the ending that it has."""
    set_up: str = ""
    rule: str = ""


def unused_piece(draft: Draft) -> str:
    """The first of "cards", "track" and "grid" that the game has, and that no rule speaks of."""
    facts = draft.facts
    rules = (each for each in facts.parsed.sections if not _is_a(each, "pieces_heading", "settings_heading"))
    said = " ".join(each.text for each in walk(list(rules)) if not each.label)
    has = {"cards": facts.has_cards, "track": facts.track, "grid": facts.has_grid}
    unused = (
        kind for kind, words in _USES.items() if has[kind] and not re.search(rf"(?i)\b({words})\b", said)
    )
    return next(unused, "")


def whole_turns(text: str) -> Json:
    """Those that leave the game with no error. Each takes the place of the game's "On your turn"."""
    draft = draft_of(text)
    choices = (_choice(draft, turn) for turn in _turns(draft, lexicon_of(draft)))
    has_errors = any(UNFINISHED not in each.text for each in draft.facts.problems)
    return {"choices": [each for each in choices if each], "has_errors": has_errors}


def _turns(draft: Draft, lexicon: Lexicon) -> Iterator[Turn]:
    def first(kind: str, otherwise: str) -> str:
        return next(iter(lexicon.kinds[kind]), otherwise)

    if lexicon.kinds["track"]:
        pawn = first("pawn", "pawn")
        yield Turn(
            "Race",
            "Roll and move. The first at the end wins.",
            f"Roll the die.\nMove your {pawn} forward by the die, stopping at the end.",
            {"die": _DIE, "pawn": "Each player has a pawn on space 1."},
            f"When your {pawn} lands on the last space, you win.",
            "Be the first to reach the end.",
        )
    if lexicon.kinds["grid"]:
        pawn = first("pawn", "disc")
        yield Turn(
            "Make a line",
            "Put down one piece each turn. The first with a line wins.",
            f"Put a {pawn} on an empty space.\nIf you cannot, the game is a draw.",
            {"pawn": "Each player has 30 pieces called discs."},
            f"When you have {blank('3')} {pawn}s in a line, you win.",
            "Be the first to make a line.",
        )
    if not lexicon.kinds["cards"]:
        return
    score, loot, value = first("my_counter", "score"), first("my_pile", "loot"), first("number_property", "")
    scoring = {"my_counter": _SCORE, "discard": DISCARD_PILE}
    enough = f"When your {score} is at least {blank('20')}, you win."
    worth = f"the total {value} of your {loot}" if value else f"the number of cards in your {loot}"
    bust = f"{STEP}Discard your {loot}.\n{STEP}End your turn."
    drawing = (
        f"Draw a card to your {loot}.\nIf it is a {blank(_worst_card(draft, value) or first('card', ''))}:\n"
        f'{bust}\nChoose one:\n{STEP}"Draw again"\n{STEP}"Keep them":\n'
        + indent(f"{STEP}Add {worth} to your {score}.\n{bust}", STEP)
    )
    yield Turn(
        "Push your luck",
        "Draw again and again, or keep your cards and score. One kind of card loses it all.",
        f"Repeat:\n{indent(drawing, STEP)}",
        scoring | {"my_pile": "Each player has a face-up pile called their loot."},
        enough,
        rule=_RESHUFFLE,
    )
    if value:
        yield Turn(
            "Play for points",
            "Draw a card, then play one from your hand and score it.",
            f"Draw a card.\nPlay a card.\nAdd its {value} to your {score}.",
            scoring | {"hand": _HAND},
            enough,
            set_up=f"Deal {blank('3')} cards to each player.",
            rule=_RESHUFFLE,
        )
    worded = [each for each in lexicon.kinds["property"] if each not in lexicon.kinds["number_property"]]
    alike = "suit" if lexicon.kinds["standard"] else next(iter(worded), "name")
    yield Turn(
        "Empty your hand",
        "Match the last card, or draw more. The first with no cards wins.",
        f"Play a card of the same {blank(alike)} as the top card of the discard pile.\n"
        f"If you cannot:\n{STEP}Draw {blank('2')} cards.\n{STEP}Play a card.",
        {"hand": _HAND, "discard": DISCARD_PILE},
        "When your hand is empty, you win.",
        "Be the first with no cards.",
        f"Deal {blank('5')} cards to each player.\nTurn up a card onto the discard pile.",
        _RESHUFFLE,
    )


def _worst_card(draft: Draft, value: str) -> str:
    """The one that is worth least, and of those the rarest."""

    def rank(card: Json) -> tuple[int, ...]:
        numbers = (dict(card["properties"]).get(value, ""), str(card["count"]))
        return tuple(int(each) if re.fullmatch(r"-?[0-9]+", each) else 0 for each in numbers)

    cards = [card for deck in decks_in(Source(draft.text))[:1] for card in deck["cards"] if card["name"]]
    name = min(reversed(cards), key=rank)["name"] if cards else ""
    return in_quotes(name) if name and needs_quotes(name) else name


def _choice(draft: Draft, turn: Turn) -> Json | None:
    facts, lexicon = draft.facts, lexicon_of(draft)
    old = [each for each in facts.parsed.sections if _is_a(each, "each_turn")]
    gone = _left_over(draft, turn, old)
    going = set(walk([*old[:1], *gone]))
    kept = " ".join(each.text for each in facts.parsed.sentences if not each.label and each not in going)
    pieces = [piece for kind, piece in turn.pieces.items() if not lexicon.kinds[kind]]
    set_up = [turn.set_up] * bool(turn.set_up and not re.search(r"(?i)\bdeal\b", kept))
    rules = [turn.rule] * bool(turn.rule and "runs out" not in kept)
    rules += [turn.ending] * (
        unmarked(turn.ending)[:-1] not in kept if turn.goal else not re.search(r"(?i)\bwins?\b", kept)
    )
    block = "On your turn:\n" + indent(
        "\n".join(_agreed(draft, each) for each in turn.lines.split("\n")), STEP
    )
    place = draft.end_of("set_up")
    heading = [f"Set-up:\n{indent(each, STEP)}" for each in set_up if not place]
    written = unmarked("\n\n".join([*heading, block, *["\n".join(rules)] * bool(rules)])).split("\n")

    end = draft.end().start
    changes = [(each.line - 1, last_line(each), list[str]()) for each in gone]
    changes.append((old[0].line - 1, last_line(old[0]), written) if old else (end, end, ["", *written]))
    if pieces:
        changes.append(draft.declared(tuple(pieces)))
    if set_up and place:
        changes.append((place.start, place.end, indent(unmarked(set_up[0]), place.margin).split("\n")))
    changes += [
        (each.line - 1, each.line, [f"Goal: {turn.goal}"]) for each in _blank_goal(draft) if turn.goal
    ]
    lines = list(draft.lines)
    # From the bottom up, so that no change moves another. Of two at one place, the pieces come first.
    for start, stop, new in sorted(changes, key=lambda change: change[:2], reverse=True):
        lines[start:stop] = new
    lines = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).split("\n")
    if problems_of("\n".join(lines)):
        return None
    return {
        "name": turn.name,
        "why": turn.why,
        "sentence": unmarked(block),
        "blanks": blanks_in(block),
        "also": [*pieces, *map(unmarked, [*set_up, *rules])],
        "drops": [draft.lines[each.line - 1].strip() for each in gone],
        "edit": draft.edit(lines, lines.index("On your turn:") + 1),
    }


def _left_over(draft: Draft, turn: Turn, old: list[Sentence]) -> list[Sentence]:
    """What only the old turn had a use for: its die, its bots, and the blank game's way to win."""
    sections = draft.facts.parsed.sections
    options = [each.text for each in walk(old) if _is_a(each, "option")]
    gone = [
        each
        for each in sections
        if _is_a(each, "bot_heading")
        and any(option in line.text for line in walk([each]) for option in options)
    ]
    from_blank = {each.text for each in outline(template_ref("blank").source) if not each.has_colon}
    if turn.goal:
        gone += [each for each in sections if each.text in from_blank and not each.label and each not in old]
    rest = [each for each in walk([e for e in sections if e not in (*old, *gone)]) if not each.label]
    for piece, says in ((_DIE, _SAYS_DIE), (_SCORE, re.compile(r"(?i)\b(scores?|points?)\b"))):
        naming = [each for each in rest if says.search(each.text)]
        if piece not in turn.pieces.values() and [f"{each.text}." for each in naming] == [piece]:
            gone += naming * (len(draft.by_line[naming[0].line]) == 1)
    return gone


def _blank_goal(draft: Draft) -> list[Sentence]:
    blank_lines = template_ref("blank").source.split("\n")
    goals = (each for each in draft.facts.parsed.sections if each.label == "goal")
    return [each for each in goals if draft.lines[each.line - 1] in blank_lines]


def _agreed(draft: Draft, line: str) -> str:
    """A card's name may need "an"."""
    found = re.fullmatch(r"If it is a (.*):", line.strip())
    if not found:
        return line
    said = agreed(draft, unmarked(line.strip()[:-1]), "sentence", True)
    return f"{margin_of(line)}{said.removesuffix(unmarked(found[1]))}{found[1]}:"


def _is_a(sentence: Sentence, *forms: str) -> bool:
    return bool(sentence.node and sentence.node.is_a(*forms))
