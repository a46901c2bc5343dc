"""A game's own names, by what they name. Patterns such as "your {my_counter}" are filled from them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from playtest_engine.language.editing.draft import Draft
from playtest_engine.language.matcher.ideas import CLOSE, OPEN, unmarked
from playtest_engine.language.text.names import SUITS, needs_quotes
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import in_quotes, keys_of

_KIND = re.compile(r"\{(\w+)(\??)\}")
_MAX_FILLINGS = 40
_NAMED_KINDS = {
    "pile": ("my_cards", "table_pile", "deck"),
    "number": ("my_counter", "amount", "table_counter", "setting", "number_property"),
    "player": ("role",),
}


class Lexicon:
    def __init__(self, draft: Draft) -> None:
        facts = draft.facts
        self.kinds: dict[str, list[str]] = defaultdict(list)
        self.add("my_counter", *facts.counters)
        self.add("amount", *("points" if name == "score" else name for name in facts.counters))
        self.add("table_counter", *facts.table_counters)
        self.add("my_pile", *(name for name in facts.own_piles if name != "hand"))
        self.add("my_cards", *facts.own_piles)
        self.add("pawn", *(name.removesuffix("s") for name in facts.pawns))
        # "A Shark" reads better than "a yellow", so names come before the words of properties.
        titles = {
            node["title"].words
            for each in facts.all("card_line")
            if (node := each.node) and node.get("title")
        }
        words = sorted(facts.card_words, key=lambda each: each not in titles)
        self.add("card", *(in_quotes(each) if needs_quotes(each) else each for each in words))
        self.add("painted", *map(in_quotes, facts.marks))
        has = {
            "hand": facts.has_hand,
            "cards": facts.has_cards,
            "die": facts.has_dice,
            "grid": facts.has_grid,
        }
        has |= {"track": bool(facts.track), "turns": facts.has_turns, "standard": facts.has_standard_deck}
        has["discard"] = any(name.startswith("discard") for name in facts.piles)
        for kind in (kind for kind, is_there in has.items() if is_there):
            self.add(kind, kind)
        for sentence in draft.sentences:
            for node in sentence.node.walk() if sentence.node else ():
                self._note(node)
        for name in facts.piles:
            if name == "deck" or name.endswith(" deck") or f"{name} deck" in self.kinds["deck"]:
                self.add("deck", name if name.endswith("deck") else f"{name} deck")
            else:
                self.add("table_pile", f"{name} pile" if f"{name} pile" in self.kinds["pile"] else name)
        if facts.has_standard_deck:
            self.add("card", "Queen", "7", "Ace", "King", "Jack", *["Joker"] * facts.has_jokers)
            self.add("card", *(suit[:-1] for suit in SUITS))
            self.add("property", "value", "rank", "suit", "color")
            self.add("number_property", "value")

    def add(self, kind: str, *names: str) -> None:
        self.kinds[kind] += [name for name in dict.fromkeys(names) if name not in self.kinds[kind]]

    def _note(self, node: Node) -> None:
        name = next((each.words for each in node.slots.values() if each.category.startswith("new_")), "")
        simple = {
            "number_setting": "setting",
            "switch_setting": "switch",
            "chance_setting": "chance",
            "step_definition": "step",
            "adjective_definition": "adjective",
            "card_axis": "property",
            "card_property": "property",
        }
        if node.form and node.form.name in simple:
            self.add(simple[node.form.name], name)
        if node.is_a("card_property", "card_axis") and any(n.category == "numeral" for n in node.walk()):
            self.add("number_property", name)
        elif node.is_a("variant_setting"):
            self.add("variant", *(f"{name} is {in_quotes(each.words)}" for each in node["variants"].listed()))
            self.add(
                f"values of {name.lower()}", *(in_quotes(each.words) for each in node["variants"].listed())
            )
        elif node.is_a("value_definition"):
            self.add(
                "defined", f"{'the' if node.says('the') else 'your' if node.says('your') else 'its'} {name}"
            )
        elif node.is_a("remembered", "word_counter"):
            self.add("role" if node.says("player") else "remembered", name)
        elif (
            node.is_a("pile", "custom_deck")
            and name
            and node.says("pile", "deck")
            and not node.says("called")
        ):
            self.add(*(("pile", f"{name} pile") if node.is_a("pile") else ("deck", f"{name} deck")))
        elif node.is_a("mark", "marked_from_the_start", "meaning", "option") and node.get("quoted"):
            self.add("option" if node.is_a("option") else "mark", in_quotes(node["quoted"].words))

    def kind_of(self, node: Node | None) -> str:
        """Roughly what a phrase is about: "player", "cards", "pile", "number", or "" if that is not plain."""
        if node is None or node.is_a("you", "they", "next_player", "seated_player", "people", "seat"):
            return "player" if node else ""
        if node.is_a("it", "top_cards") or node.category == "numeral":
            return "number" if node.category == "numeral" else "cards"
        inner = next(filter(None, map(node.get, ("description", "head", "noun"))), None)
        if inner:
            return self.kind_of(inner)
        if node.is_a("word_noun", "numeral_noun") or node.says("card", "tile"):
            return "cards"
        if node.says("player", "opponent", "teammate") and not node.says("number"):
            return "player"
        if f"values of {node.words.lower()}" in self.kinds:
            return f"values of {node.words.lower()}"
        for kind, names in _NAMED_KINDS.items():
            if any(keys_of(name) == node.keys for each in names for name in self.kinds[each]):
                return kind
        return "number" if node.says("die") or node.category in ("term", "value", "product") else ""

    def filled(self, pattern: str, as_blanks: bool = False) -> Iterator[str]:
        """Each way to fill `{kind}` with this game's names. `{kind?}` only needs the game to have one."""
        kinds = dict(reversed(_KIND.findall(pattern)))
        names = [self.kinds.get(kind, [])[: 1 if is_guard else None] for kind, is_guard in kinds.items()]
        for chosen in islice(product(*names), _MAX_FILLINGS):
            text = pattern
            for kind, name in zip(kinds, chosen, strict=True):
                is_blank = as_blanks and len(self.kinds[kind]) > 1
                text = text.replace(f"{{{kind}?}}", "").replace(
                    f"{{{kind}}}", blank(name) if is_blank else name
                )
            yield text

    def adapted(self, example: str) -> str:
        """An example from the manual, with this game's names in place of those that it lacks."""
        known = {name.lower() for names in self.kinds.values() for name in names}
        for words, kind in _STAND_INS:
            for word in dict.fromkeys(re.findall(rf"(?<![\"\w])(?:{words})\b", example)):
                is_missing = not {word.lower(), f"{word}s", word.lower().removesuffix("s")} & known
                if (
                    is_missing
                    and self.kinds.get(kind)
                    and not (kind == "card" and self.kinds.get("standard"))
                ):
                    example = re.sub(rf"\b{word}\b", self.kinds[kind][0].replace("\\", r"\\"), example)
        return example

    def missing_pieces(self, text: str) -> tuple[str, ...]:
        """The lines that "Pieces:" needs before this example from the manual can play."""
        known = {name.lower() for names in self.kinds.values() for name in names}
        unquoted = re.sub(r'"[^"]*"', "", text)
        return tuple(
            piece
            for words, has, piece in _NEEDS
            if re.search(rf"(?i)\b(?:{words})\b", unquoted) and has not in known
        )


_STAND_INS = (
    ("coins?", "amount"),
    ("score(?! [0-9])", "my_counter"),
    ("spot", "my_pile"),
    ("discs?", "pawn"),
    ("target", "setting"),
    ("long game", "switch"),
    ("dealer", "role"),
    ("Queen of \\w+|(?:heart|Queen|King|Jack|Ace)s?", "card"),
)
_CARDS = "cards?|deck|hands?|hearts?|queens?|kings?|aces?|jacks?|suits?|draws?|discards?"
_NEEDS = (
    (_CARDS, "cards", "A standard deck."),
    (_CARDS, "hand", "Each player has a hand that only they see."),
    ("discards?|plays?|played", "discard pile", "A discard pile, face up."),
    ("spots?", "spot", "Each player has a face-up pile called their spot."),
    ("die|dice|rolls?|rolled|rolling", "die", "A die."),
    ("pawns?|space [0-9]+", "track", "A track of 30 spaces."),
    ("pawns?", "pawn", "Each player has a pawn on space 1."),
    ("discs?|board", "grid", "A grid of 4 by 4."),
    ("discs?", "disc", "Each player has 8 pieces called discs."),
    ("coins?", "coins", "Each player has 5 coins."),
    ("scores?", "score", "Each player has a score, starting at 0."),
    ("led suit", "led suit", "A suit called the led suit."),
    ("dealer", "dealer", "A player called the dealer."),
)


@lru_cache(maxsize=16)
def lexicon_of(draft: Draft) -> Lexicon:
    return Lexicon(draft)


def blank(words: str) -> str:
    return OPEN + unmarked(words) + CLOSE


def blanks_in(text: str) -> list[str]:
    return re.findall(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}", text)
