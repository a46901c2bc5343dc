"""The editor's questions about one word of a sentence."""

import re

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language.editing.agreement import span_of
from playtest_engine.language.editing.choices import PAGE, Change, Tap
from playtest_engine.language.editing.draft import checked_name, checked_number, checked_words, draft_of
from playtest_engine.language.editing.lexicon import lexicon_of
from playtest_engine.language.editing.phrases import family_of
from playtest_engine.language.editing.rename import name_at
from playtest_engine.language.editing.trial import problems_with
from playtest_engine.language.limits import MAX_CHARACTERS
from playtest_engine.language.text.words import QUOTED, in_quotes, unquoted

_ENOUGH = 4
"""With fewer choices than this, the next larger phrase is shown."""
_NEW_THINGS = {
    "my_counter": ("A new counter for each player", "Each player has 0 {}.", "coins"),
    "table_counter": ("A new counter on the table", "A counter called the {}.", "bank"),
    "my_cards": ("A new pile for each player", "Each player has a face-up pile called their {}.", "loot"),
    "table_pile": ("A new pile on the table", "A face-up pile called the {}.", "market"),
}


def word_menu(
    text: str, line: int, column: int, scope: int | None = None, query: str = "", page: int = 0
) -> Json:
    """With no `scope`, the smallest phrase around the word that has a few choices."""
    tap = _tap(text, line, column)
    query, page = checked_words(query), checked_number(page, 0, 100)
    scopes = tap.scopes()
    at = 0 if scope is None else checked_number(scope, 0, max(len(scopes) - 1, 0))
    field = _field(tap)
    swaps = tap.offered(tap.swaps()) if not (at or query or page) else []
    choices: list[Json] = []
    has_more = False
    while at < len(scopes):
        usual, rare = tap.phrases(scopes[at], query)
        first = usual[:PAGE] or rare[:PAGE]
        rest = [each for each in (*usual, *rare) if each not in first]
        shown = rest[(page - 1) * PAGE : page * PAGE] if page else first
        choices, has_more = tap.offered(shown), len(rest) > page * PAGE
        if scope is not None or field or choices or len(swaps) >= _ENOUGH or at == len(scopes) - 1:
            break
        at += 1
    start, end = (scopes[at].start, scopes[at].end) if scopes else _token_span(tap)
    said = {each["sentence"] for each in swaps}
    return {
        "span": [tap.offset + start, tap.offset + end],
        "scope": at,
        "scopes": [tap.text[each.start : each.end] for each in scopes],
        "field": field if not at else None,
        "swaps": swaps,
        "choices": [each for each in choices if each["sentence"] not in said],
        "more": has_more,
        "new": _new_thing(tap) if not at else None,
        "rename": _renamable(tap) if scope is None else None,
        "help": next((node.form.help for node in reversed(tap.path) if node.form and node.form.help), ""),
    }


def word_parts(text: str, line: int, column: int) -> Json:
    tap = _tap(text, line, column)
    more, fewer = tap.parts()
    return {"add": tap.offered(more, True), "drop": tap.offered(fewer, True)}


def reword(text: str, line: int, column: int, words: str, new: bool = False) -> Json:
    """Puts a number or a name in place of the word. With `new`, "Pieces:" gains a thing of that name."""
    tap, words = _tap(text, line, column), checked_words(words)
    leaf = tap.path[-1] if tap.path and tap.path[-1].form is None else None
    start, end = span_of(leaf) if leaf else _token_span(tap)
    if not words:
        raise LabError("Type something first.")
    if new:
        return _with_new_thing(tap, start, end, checked_name(words))
    if tap.token.key == QUOTED:
        words = in_quotes(words)
    elif tap.token.key == "a" and words == "1":
        words = "a"
    else:
        checked_name(words)
    sentence, _ = tap.changed(Change(start, end, words))
    is_number = re.fullmatch(r"-?[0-9]+", words)
    # A number may be wrong only until its neighbor is changed too, as in "from 1 to 10".
    if not is_number and (
        found := problems_with(tap.draft, tap.draft.place_of(tap.sentence), tap.tried(sentence))
    ):
        raise LabError(found[0].text)
    return tap.result(sentence)


def _with_new_thing(tap: Tap, start: int, end: int, name: str) -> Json:
    kind = _kind_of_name(tap)
    if kind is None:
        raise LabError("A new piece cannot stand here. Add it under “Pieces:”.")
    pieces = (_NEW_THINGS[kind][1].format(name),)
    sentence = tap.text[:start] + name + tap.text[end:]
    place = tap.draft.place_of(tap.sentence)
    if problems_with(tap.draft, place, tap.tried(sentence), pieces):
        raise LabError(f"“{name}” cannot be a name here. Use one or two plain words that name nothing else.")
    only_line = tap.draft.place_of(tap.sentence, with_block=False)
    lines, line = tap.draft.with_lines(only_line, tap.line_with(sentence).strip(), pieces)
    return {"sentence": lines[line - 1].strip(), "also": list(pieces), "edit": tap.draft.edit(lines, line)}


def _tap(text: str, line: object, column: object) -> Tap:
    return Tap(draft_of(text), line, checked_number(column, 0, MAX_CHARACTERS))


def _token_span(tap: Tap) -> tuple[int, int]:
    return tap.token.column, tap.token.column + len(tap.token.text)


def _field(tap: Tap) -> Json | None:
    """A box for the word, where a list would not do."""
    leaf, token = tap.path[-1] if tap.path else None, tap.token
    if leaf is None:
        return None
    if leaf.category == "numeral":
        return {"kind": "number", "value": token.number}
    if token.key == "a" and tap.offered([Change(*_token_span(tap), "2")]):
        return {"kind": "number", "value": 1}
    if leaf.category.startswith("new_"):
        return {"kind": "name", "value": leaf.words, "declares": True}
    if token.key == QUOTED:
        declares = any(node.is_a("option", "mark", "house_rule", "variant_list") for node in tap.path[-2:])
        return {"kind": "name", "value": unquoted(token), "declares": declares}
    return None


def _renamable(tap: Tap) -> Json | None:
    if not tap.path or tap.path[-1].form or tap.path[-1].category == "numeral":
        return None
    found = name_at(tap.draft.text, tap.sentence.line, tap.sentence.column + tap.token.column)
    return found if found["name"] else None


def _kind_of_name(tap: Tap) -> str | None:
    if not tap.path or family_of(tap.path[-1].category) != "name":
        return None
    kinds, name = lexicon_of(tap.draft).kinds, tap.path[-1].words.lower()
    return next((kind for kind in _NEW_THINGS if name in map(str.lower, kinds[kind])), None)


def _new_thing(tap: Tap) -> Json | None:
    kind = _kind_of_name(tap)
    return {"label": _NEW_THINGS[kind][0], "example": _NEW_THINGS[kind][2]} if kind else None
