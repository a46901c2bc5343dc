"""The part of a scene that never changes: the faces, the zones, the boards and the rules."""

import re
from typing import TYPE_CHECKING

from playtest_engine.game import Json
from playtest_engine.language.faces import face_of
from playtest_engine.language.narrator import as_text
from playtest_engine.language.program import Program
from playtest_engine.language.scene.arrivals import arrivals_on
from playtest_engine.language.scene.rule_lines import rule_lines
from playtest_engine.language.text.outline import walk
from playtest_engine.language.translation import inventory as inv

if TYPE_CHECKING:
    from playtest_engine.language.game import RulebookGame

_JUMP = re.compile(r"\b(?:put|move|go|send)\b[^,]* (?:on|to) space (\d+)$", re.IGNORECASE)


def counters_of(inventory: inv.Inventory) -> list[inv.Attribute]:
    """Those of the players and of the table."""
    return [
        each
        for each in inventory.attributes
        if each.is_shown and each not in inventory.left_out and each.holders <= {inv.PLAYER, inv.TABLE}
    ]


class Setting:
    def __init__(self, game: "RulebookGame", program: Program) -> None:
        self.game, self.program = game, program
        inventory = program.inventory
        self.counters = counters_of(inventory)
        self.piles = [
            piles
            for piles in inventory.piles
            if piles is not inventory.box and piles not in inventory.left_out
        ]
        self.zones = [*(pile for piles in self.piles for pile in piles.ids), *inventory.ids(inv.SPACE)]
        self.numbers = {
            kind: [each for each in inventory.attributes if kind in each.holders and each.kind == inv.NUMBER]
            for kind in (inv.CARD, inv.PAWN, inv.SPACE)
        }
        self.face_numbers: dict[int, int] = {}
        """By piece. Pieces that are alike share a number, so it tells no more than the face does."""
        self.json = {
            "faces": self._faces(),
            "piles": [self._piles(piles) for piles in self.piles],
            "tracks": [self._track(spaces) for spaces in inventory.tracks],
            "grid": inventory.grid,
            "counters": [
                {"name": each.name, "shared": inv.TABLE in each.holders, "secret": each.is_secret}
                for each in self.counters
            ],
            "reactions": any(each.is_reaction for each in program.decisions),
            "all_open": not inventory.count(inv.CARD)
            and all(piles.sight == inv.OPEN for piles in self.piles)
            and not any(each.is_secret for each in inventory.attributes)
            and game.about.unit == "turn"
            and not self._has_secret_choices(),
            "teams": inventory.teams[1:] if inventory.has_teams else [],
            "rules": rule_lines(game, program),
            "worded": game.worded_in(program),
        }

    def _has_secret_choices(self) -> bool:
        nodes = (
            each.node for each in self.game.parsed.sentences if each.node and each not in self.program.idle
        )
        return any(part.is_a("everyone_at_once") for node in nodes for part in node.walk())

    def _faces(self) -> list[Json]:
        inventory, memory, layout = self.program.inventory, self.program.narrated.memory, self.program.layout
        # Hands are shown in this order: by suit where play turns on suits, and otherwise by value.
        by_suit = any(each.domain is inventory.suit for each in self.counters)

        def order(card: int) -> tuple[int, int]:
            suit = inventory.suit.values.get(card, 0)
            return (suit * by_suit, memory[layout.strength + card] if suit else 0)

        faces: list[Json] = []
        numbers: dict[str, int] = {}
        for piece in [
            *sorted(inventory.ids(inv.CARD), key=order),
            *inventory.ids(inv.DIE),
            *inventory.ids(inv.PAWN),
        ]:
            face = self._face(piece)
            self.face_numbers[piece] = numbers.setdefault(repr(face), len(faces))
            faces += [face] * (len(numbers) > len(faces))
        return faces

    def _face(self, piece: int) -> Json:
        inventory = self.program.inventory
        thing = inventory.things[piece]
        if thing.kind == inv.DIE:
            sides = [inventory.things[word].name if word else number for number, word in thing.faces]
            return {"kind": thing.kind, "name": thing.name, "sides": sides[:6], "count": len(sides)}
        if thing.kind == inv.PAWN:
            return {"kind": thing.kind, "name": thing.name, "seat": thing.owner - 1}
        face = face_of(inventory, piece).as_json()
        is_standard = piece in inventory.rank.values
        printed = {} if is_standard else dict(face["properties"])
        # "Jacks are worth 13" takes effect when the game is loaded, after the cards are made.
        for each in self.numbers[inv.CARD]:
            if not each.is_shown and (value := self.at_start(each, piece)) != each.values.get(piece, 0):
                printed[each.name] = value
        face |= {"kind": thing.kind, "properties": [list(each) for each in printed.items()]}
        return {key: value for key, value in face.items() if value} | {"standard": is_standard}

    def at_start(self, attribute: inv.Attribute, thing: int) -> int:
        return self.program.narrated.memory[self.program.layout.column(attribute) + thing]

    def _piles(self, piles: inv.Piles) -> Json:
        inventory = self.program.inventory
        if piles in (inventory.tray, inventory.cups):
            shape = "dice"
        elif piles in (inventory.supply, inventory.stock):
            shape = "supply"
        elif piles.sight == inv.HIDDEN or (
            piles.sight == inv.OPEN and re.search("pile|deck|stack", piles.name)
        ):
            shape = "stack"
        else:
            shape = "row" if piles.sight == inv.OPEN and piles.name != "hand" else "hand"
        return {
            "name": piles.name,
            "shape": shape,
            "zones": piles.ids,
            "shared": piles.holder == inv.TABLE,
            "uncounted": piles.hides_size,
        }

    def _track(self, spaces: inv.Pieces) -> Json:
        inventory = self.program.inventory
        following = dict(zip(spaces.ids, spaces.ids[1:], strict=False))
        is_loop = len(spaces.ids) > 1 and inventory.steps.get((inv.RIGHT, spaces.ids[-1])) == spaces.ids[0]
        following |= {spaces.ids[-1]: spaces.ids[0]} if is_loop else {}
        links = [
            [space, there]
            for space in spaces.ids
            for there in inventory.forks.get(space, [inventory.steps.get((inv.RIGHT, space))])
            if there and there != following.get(space)
        ]
        special: dict[str, list[int]] = {}
        for arrival in arrivals_on(spaces, self.game.parsed.sentences, self.program):
            special.setdefault(str(arrival.space), []).append(arrival.sentence.line)
            steps = [arrival.rest, *(each.text for each in walk(arrival.sentence.children))]
            jump = _JUMP.search(" ".join(steps).strip())
            if jump and spaces is inventory.tracks[0] and 1 <= int(jump[1]) <= len(spaces.ids):
                links.append([arrival.space, spaces.ids[int(jump[1]) - 1]])
        return {
            "name": as_text(spaces.name),
            "spaces": spaces.ids,
            "loop": is_loop,
            "links": links,
            "special": special,
        }
