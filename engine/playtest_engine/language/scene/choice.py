"""A decision as a board offers it: the piece to touch for each option, and why the others cannot be."""

import re
from collections.abc import Mapping

from playtest_engine.game import Json
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene.refusals import definitions_in
from playtest_engine.language.scene.setting import Setting
from playtest_engine.language.scene.zones import listed_in
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.flow import CONTINUE
from playtest_engine.language.translation.values import Decision


def choice_of(
    setting: Setting, sight: Sight, decision: Decision, options: list[int], forbidden: Mapping[int, list[int]]
) -> Json:
    """`targets` has an entry for each action, in order. `forbidden` gives the lines that rule a thing out."""
    inventory, kind = sight.program.inventory, decision.kind
    sentences = [each for each in setting.game.parsed.sentences if each.line == decision.line]
    picked = sight.items(decision.picked) if decision.picked else []
    defined = {each.line for sentence in sentences for each in definitions_in(inventory, sentence)}
    is_thing = kind in inv.THINGS
    heading = _turn_heading(setting) if kind == CONTINUE else None
    examples = _examples(sight, sentences, kind, options)
    # In one list, so that a card back that is picked does not also stand for an option.
    targets = _targets(sight, [*picked, *options * is_thing])
    return ({"examples": examples} if examples else {}) | {
        "line": heading.line if heading else decision.line,
        "defined": sorted(defined),
        "kind": kind,
        "verb": decision.verb,
        "targets": targets[len(picked) :] if is_thing else [None] * len(options),
        "picked": [target for target in targets[: len(picked)] if target],
        "decline": options.index(i.DECLINE) if i.DECLINE in options else None,
        "reaction": is_reaction(sight, decision, options),
        "drops": any(part.is_a("drop") for each in sentences if each.node for part in each.node.walk()),
        "first_step": _first_step(heading) if heading else "",
        "forbidden": [
            {"target": target, "lines": lines}
            for thing, lines in (sorted(forbidden.items()) if is_thing else ())
            if (inventory.things[thing].kind not in inv.PIECES or sight.knows(thing))
            and (target := _targets(sight, [thing])[0])
        ],
        "closed": _closed_options(sight, sentences, options, forbidden) if kind == inv.WORD else [],
    }


def is_reaction(sight: Sight, decision: Decision, options: list[int]) -> bool:
    """Whether the viewer may decline, and is asked outside their own turn."""
    return decision.is_reaction and i.DECLINE in options and not _has_the_turn(sight)


def _targets(sight: Sight, things: list[int]) -> list[Json | None]:
    inventory, layout = sight.program.inventory, sight.program.layout
    listed: dict[int, list[int]] = {}
    backs: dict[int, list[int]] = {}

    def target(thing: int) -> Json | None:
        kind = inventory.things[thing].kind if thing > 0 else ""
        if kind not in inv.PIECES:
            return (
                {"seat": thing - 1} if kind == inv.PLAYER else {"zone": thing} if kind in inv.ZONES else None
            )
        zone = sight.m[layout.where + thing]
        zone = inventory.tray.ids[0] if kind == inv.DIE and zone == inventory.box.ids[0] else zone
        pieces = listed.get(zone) or listed.setdefault(zone, listed_in(sight, zone))
        if thing not in pieces or zone == inventory.box.ids[0]:
            return None
        if sight.knows(thing) or sight.sees(sight.m[layout.sees + zone]):
            return {"zone": zone, "place": pieces.index(thing)}
        # Any back will do. The real place of this one could tell what it is.
        spare = backs.setdefault(zone, [at for at, each in enumerate(pieces) if not sight.knows(each)])
        return {"zone": zone, "place": spare.pop()} if spare else None

    return [target(thing) for thing in things]


def _examples(sight: Sight, sentences: list[Sentence], kind: str, options: list[int]) -> list[list[Json]]:
    """For a choice "from the ranks of your cards": by option, the cards in sight that have that rank."""
    inventory = sight.program.inventory
    parts = (part for each in sentences if each.node for part in each.node.walk())
    sources = [part.get("among") for part in parts if part.is_a("choose_value")]
    if len(sources) != 1 or not sources[0] or not sources[0].is_a("owned"):
        return []
    printed = inventory.find(sources[0]["description"].words, inv.Attribute, inv.CARD)
    article, _, name = sources[0]["owner"].words.lower().partition(" ")
    holder = {"your": inv.PLAYER, "the": inv.TABLE}.get(article)
    piles = holder and inventory.find("hand" if name == "cards" else name, inv.Piles, holder)
    if not printed or printed.kind != kind or not piles:
        return []
    cards = [*filter(sight.knows, listed_in(sight, piles.ids[sight.viewer if holder == inv.PLAYER else 0]))]
    placed = list(zip(cards, _targets(sight, cards), strict=True))
    return [
        [target for card, target in placed if target and sight.cell(printed, card) == option]
        for option in options
    ]


def _has_the_turn(sight: Sight) -> bool:
    layout, m = sight.program.layout, sight.m
    in_turn, current = layout.existing("in turn"), layout.existing("current")
    return bool(in_turn and current and m[in_turn] and m[current] == sight.viewer + 1)


def _turn_heading(setting: Setting) -> Sentence | None:
    heading = "each_turn" if setting.game.about.unit == "turn" else "each_round"
    found = (each for each in setting.game.parsed.sentences if each.node and each.node.is_a(heading))
    return next((each for each in found if each not in setting.program.idle), None)


def _first_step(heading: Sentence) -> str:
    """The verb that starts a turn with no choice in it, so that the board can offer the die or the deck."""
    first = next(each for each in walk([heading]) if not each.children)
    found = re.search(r"\b(roll|draw|turn up)", first.text.lower())
    return found[1] if found else ""


def _closed_options(
    sight: Sight, sentences: list[Sentence], options: list[int], forbidden: Mapping[int, list[int]]
) -> list[Json]:
    """The options under "Choose one" that are not on offer now, each with its place among them all."""
    lines = [
        (line, line.node["quoted"].words)
        for sentence in sentences
        for line in sentence.children
        if line.node and line.node.is_a("option") and line not in sight.program.idle
    ]
    return [
        {
            "label": name,
            "at": at,
            "lines": forbidden.get(word) or [line.line, *(each.line for each in line.children[:1])],
        }
        for at, (line, name) in enumerate(lines)
        if (word := sight.program.inventory.word(name)) not in options
    ]
