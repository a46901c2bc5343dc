"""What a tap on a word offers: other words, other phrases, and parts to add or drop. Each was tried first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import dedent, indent

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing import palette, phrases, variants
from playtest_engine.language.editing.agreement import agreed, capital, span_of, uncapital
from playtest_engine.language.editing.draft import NOTHING_YET, STEP, Draft
from playtest_engine.language.editing.lexicon import blank, blanks_in, lexicon_of
from playtest_engine.language.editing.trial import fitting
from playtest_engine.language.matcher.facts import last_line
from playtest_engine.language.matcher.ideas import unmarked
from playtest_engine.language.text.grammar import Slot
from playtest_engine.language.text.names import Names
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.parser import parse
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import BLOCK, Token, keys_of

PAGE = 45
"""Phrases tried for one page of choices."""
_PICKED = ("random", "highest", "lowest")
"""These say which piece to take, and make no sense in a test."""
_DECLARING = ("new_", "belonging", "propert", "ax", "look")


@dataclass(frozen=True)
class Change:
    """Letters `start` up to `end` of a sentence give way to `words`."""

    start: int
    end: int
    words: str
    label: str = ""
    group: object = None
    """Of changes that share one, only the first that fits is offered."""


@dataclass(frozen=True)
class Scope:
    """A phrase around the word, which can be replaced as a whole."""

    start: int
    end: int
    families: tuple[str, ...]
    kind: str


class Tap:
    def __init__(self, draft: Draft, line: object, column: int) -> None:
        here = draft.on_line(line)
        self.draft = draft
        self.sentence = next((s for s in reversed(here) if draft.start_of(s) <= column), here[0])
        self.offset, self.text = draft.start_of(self.sentence), self.sentence.text
        words = [each for each in self.sentence.tokens() if each.key != BLOCK]
        if self.sentence.label or not words:
            raise LabError("These are your own words. Type to change them.")
        self.token = next((t for t in reversed(words) if t.column <= column - self.offset), words[0])
        self.path = _path(self.sentence.node, self.token)
        self.category = draft.category_in(draft.parents.get(self.sentence))

    def scopes(self) -> list[Scope]:
        """From the smallest outwards."""
        found: dict[tuple[int, int], Scope] = {}
        for at, node in enumerate(self.path):
            own = phrases.family_of(node.category)
            is_whole = at == 0 and own != "sentence"
            if is_whole or list(node.tokens())[-1].key == BLOCK or own.startswith(_DECLARING):
                continue
            asked = phrases.family_of(variants.slot_category(self.path[at - 1], node)) if at else own
            if (span := span_of(node)) not in found:
                found[span] = Scope(*span, tuple(dict.fromkeys((asked, own))), self._kind(at))
        scopes = reversed(found.values())
        return [each for each in scopes if any(self._has_phrases(family) for family in each.families)]

    def _kind(self, at: int) -> str:
        """What the phrase at this depth is about. For "is at least 10", that is what its subject is."""
        lexicon, node = lexicon_of(self.draft), self.path[at]
        asked = variants.slot_category(self.path[at - 1], node) if at else ""
        if any(each.is_a("rolling", "rolled") for each in self.path[:at]):
            return "number"
        if asked not in ("state", "predicate", "adjective", "quality"):
            return lexicon.kind_of(node)
        for outer in reversed(self.path[:at]):
            if outer.is_a("on_a_roll", "with_value", "adding_up"):
                return "number"
            if outer.is_a("statement", "whose", "qualified", "head"):
                return lexicon.kind_of(outer.get("value") or outer.get("description") or outer)
        return ""

    def _has_phrases(self, family: str) -> bool:
        return bool(phrases.usual_phrases(self.draft, family) or phrases.rare_phrases(self.draft, family))

    def swaps(self) -> list[Change]:
        if not self.path:
            return list(self._repairs())
        node = self.path[-1]
        if node.form is None or node.is_a("some", "roll"):
            return []
        return [self._spliced(node, each, words) for each in variants.swaps(node, self.token) for words in
                phrases.written(self.draft, each.elements)]  # fmt: skip

    def _repairs(self) -> Iterator[Change]:
        """For a sentence that cannot be read: no word here, or one that could stand here."""
        start, end = self.token.column, self.token.column + len(self.token.text)
        yield Change(start, end, "", f"Leave out “{self.token.text}”")
        tokens = self.sentence.tokens()
        tokens = tokens[: tokens.index(self.token)]
        category = "rule" if self.category in ("section", "member") else self.category
        expected = parse((*tokens, Token("?", "?")), self.draft.names.spans(tokens), category).expected_words
        names = (name for kind in ("name", "word") for name in phrases.usual_phrases(self.draft, kind))
        for words in [*dict.fromkeys([*names, "card", "player", *expected])][: 2 * PAGE]:
            yield Change(start, end, words)

    def phrases(self, scope: Scope, query: str) -> tuple[list[Change], list[Change]]:
        """The usual ones, and the rest. With a query, those that have its words, after the query itself."""
        now = self.text[scope.start : scope.end]
        usual = [
            each
            for family in scope.families
            for each in phrases.usual_phrases(self.draft, family, scope.kind)
        ]
        rare = [each for family in scope.families for each in phrases.rare_phrases(self.draft, family)]
        if self._is_test(len(self.path)):
            usual = [each for each in usual if each.split()[0] not in _PICKED]
        if query:
            wanted = keys_of(query)
            usual, rare = [query, *(each for each in (*usual, *rare) if has_words(each, wanted))], []
        fresh = {keys_of(each) + tuple(re.findall('".*"', each)): each for each in reversed([*usual, *rare])}
        kept = set(fresh.values()) - {now}
        usual = [each for each in dict.fromkeys(usual) if each in kept]
        rare = [each for each in dict.fromkeys(rare) if each in kept and each not in usual]
        return [Change(scope.start, scope.end, e) for e in usual], [
            Change(scope.start, scope.end, e) for e in rare
        ]

    def parts(self) -> tuple[list[Change], list[Change]]:
        """What the phrases around the word can gain, and what they can lose."""
        more: list[Change] = []
        fewer: list[Change] = []
        for at, node in reversed(list(enumerate(self.path))):
            if node.form is None:
                continue
            for splice in variants.optional_parts(node):
                if not splice.elements:
                    is_subject = splice.start == 0 and (node.is_a("pieces_of", "card_line") or at > 0)
                    fewer += [self._spliced(node, splice, "")] * (not is_subject or node.is_a("quantity"))
                elif not node.is_a("who_does_what", "action_list", "the", "belonging_list", "win", "owned"):
                    ways = (
                        each for each in phrases.written(self.draft, splice.elements) if self._is_new(each)
                    )
                    more += [
                        replace(self._spliced(node, splice, each), group=(node, splice)) for each in ways
                    ]
            more += self._wrapped(at)
            fewer += self._unwrapped(node)
        return more, fewer

    def _is_test(self, at: int) -> bool:
        return any(each.is_a("statement", "someone_does") for each in self.path[:at])

    def _is_new(self, words: str) -> bool:
        """Nobody wants to draw from a pile to that same pile."""
        return not any(each in self.text for each in blanks_in(words) if " " in each)

    def _wrapped(self, at: int) -> Iterator[Change]:
        node, kind = self.path[at], self._kind(at)
        start, end = span_of(node)
        family = phrases.family_of(variants.slot_category(self.path[at - 1], node) if at else node.category)
        is_inner = at and phrases.family_of(self.path[at - 1].category) == family != "action"
        is_plain = family in ("description", "things") and kind not in ("cards", "player")
        is_single = family == "action" and (
            node.category != "action" or not (node.slots or node.is_a("roll"))
        )
        if (
            list(node.tokens())[-1].key == BLOCK
            or is_plain
            or is_single
            or (is_inner and family != "sentence")
        ):
            return
        for pattern in filter(None, map(str.strip, palette.WRAPPERS.get(family, "").split("|"))):
            words = self._inner(start, end)
            if family == "sentence" and not pattern.endswith(", @"):
                subject = node.get("things")
                if not node.is_a("who_does_what") or node.says("may") or (subject and "you" not in pattern):
                    continue
                if subject:
                    low = span_of(node["actions"])[0]
                    yield Change(low, low, "may ")
                    continue
                words = words if pattern.startswith("you") else re.sub(r"\byour\b", "their", words)
            slot = re.search(r"\{(\w+)\}", pattern := phrases.marked(pattern))
            fillers = phrases.fillers(self.draft, Slot("", slot[1]), kind=kind) if slot else [""]
            fillers = [each for each in fillers if each not in _PICKED or not self._is_test(at)]
            for filler in (each for each in fillers if each.lower() not in self.text.lower() or not slot):
                whole = pattern.replace(slot[0], blank(filler)) if slot else pattern
                # Descriptions differ enough to offer one of each sort.
                sort = filler.split()[0] if family == "description" else ""
                yield Change(start, end, whole.replace("@", words), group=(start, end, pattern, sort))

    def _unwrapped(self, node: Node) -> Iterator[Change]:
        start, end = span_of(node)
        family = phrases.family_of(node.category)
        for child in node.slots.values():
            low, high = span_of(child)
            if phrases.family_of(child.category) == family and low < high and (low, high) != (start, end):
                yield Change(start, end, self._inner(low, high))

    def _inner(self, start: int, end: int) -> str:
        return self.text[start:end] if start else uncapital(self.draft, self.text[:end])

    def _spliced(self, node: Node, splice: variants.Splice, words: str) -> Change:
        spans = [
            span_of(p) if isinstance(p, Node) else (p.column, p.column + len(p.text)) for p in node.parts
        ]
        spans = [(min(low, len(self.text)), min(high, len(self.text))) for low, high in spans]
        if splice.start < splice.end and words:
            return Change(spans[splice.start][0], spans[splice.end - 1][1], words.removeprefix(", "))
        if splice.start:
            start = spans[splice.start - 1][1]
            return Change(start, spans[splice.end - 1][1], words and " " * (words[0] != ",") + words)
        start, end = spans[0][0], spans[splice.end][0]
        return Change(start, end, words and f"{words} ")

    def changed(self, change: Change) -> tuple[str, str]:
        """The whole sentence after the change, and the new words as they stand in it."""
        words, head = unmarked(change.words), self.text[: change.start]
        tail = self.text[change.end :] if change.end else uncapital(self.draft, self.text)
        if not words and head.endswith(" ") and tail[:1] in ("", " ", ","):
            head = head[:-1]
        text = (head + words + tail).strip()
        if not head and self.text[:1].isupper():
            text = capital(text)
        has_block = bool(self.sentence.children)
        text = agreed(self.draft, text, self.category, has_block, len(head), len(head) + len(words))
        before, count = len(head.split()), len(words.split())
        is_whole = words and (not head or head.endswith(" ")) and tail[:1] in ("", " ", ",")
        return text, " ".join(text.split()[before : before + count]).rstrip(",") if is_whole else words

    def line_with(self, text: str) -> str:
        line = self.draft.lines[self.sentence.line - 1]
        return line[: self.offset] + text + line[self.offset + len(self.text) :]

    def tried(self, text: str) -> str:
        """The line as it is tried: with no margin, and with as little under it as will do."""
        last = self.draft.by_line[self.sentence.line]
        end = max(map(last_line, last))
        block = dedent("\n".join(self.draft.lines[self.sentence.line : end]))
        if block and all(self.draft.category_in(each) == "sentence" for each in last if each.children):
            block = NOTHING_YET
        return "\n".join([self.line_with(text).strip(), *([indent(block, STEP)] if block else [])])

    def offered(self, changes: list[Change], as_sentences: bool = False) -> list[Json]:
        """Those that make sense here."""
        made = [(change, *self.changed(change)) for change in changes]
        made = [each for each in made if self._is_sound(each[1])]
        place = self.draft.place_of(self.sentence)
        good = fitting(self.draft, place, [self.tried(text) for _, text, _ in made])
        found, seen = [], set[object]()
        for change, text, words in made:
            if self.tried(text) in good and text not in seen and change.group not in seen:
                seen |= {text, change.group} - {None}
                label = change.label or (text if as_sentences else words)
                found.append({"label": label, "blanks": blanks_in(change.words), **self.result(text)})
        return found

    def result(self, text: str) -> Json:
        line, lines = self.sentence.line, list(self.draft.lines)
        lines[line - 1] = self.line_with(text)
        return {"sentence": lines[line - 1].strip(), "edit": self.draft.edit(lines, line)}

    def _is_sound(self, text: str) -> bool:
        """It can be read, says something new, and still gives every name that other sentences may use."""
        node = self.draft.read(text, self.category, bool(self.sentence.children))
        if node is None or text == self.text:
            return False
        old = self.sentence.node
        return old is None or (node.shape() != old.shape() and _declared(old) <= _declared(node))


def has_words(text: str, wanted: tuple[str, ...]) -> bool:
    """The last word may be only begun."""
    keys = keys_of(text.replace('"', " "))
    return all(any(key.startswith(word) for key in keys) for word in wanted)


def _declared(node: Node) -> set[tuple[str, ...]]:
    names = Names()
    names.declare(node)
    return set(names.categories)


def _path(node: Node | None, token: Token) -> list[Node]:
    """From the whole sentence down to the phrase whose own word is `token`."""
    if node is None:
        return []
    inner = (each for each in node.slots.values() if token in each.tokens())
    return [node, *_path(next(inner, None), token)]


def inline_block(draft: Draft, sentence: Sentence) -> str | None:
    """ "If …, do this." as a heading with a line under it, so that more can go there."""
    node, line = sentence.node, draft.lines[sentence.line - 1]
    while node and node.is_a("otherwise") and node["sentence"].is_a("if_so"):
        node = node["sentence"]
    body = node.get("sentence") if node else None
    if body is None or sentence.children or len(draft.by_line[sentence.line]) > 1:
        return None
    start, end = span_of(body)
    head = sentence.text[:start].rstrip(", ")
    if end < len(sentence.text) or not draft.read(head, draft.place_of(sentence).category, True):
        return None
    rest = line[draft.start_of(sentence) + end :].removeprefix(".")
    return f"{head}:{rest}\n{STEP}{capital(sentence.text[start:])}."
