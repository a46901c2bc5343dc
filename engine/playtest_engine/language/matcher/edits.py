"""Changes to what the rulebook says already: another number, another card, another variant, or a removal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from playtest_engine.language.matcher import wording as w
from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.ideas import Idea, capital, guess, unmarked
from playtest_engine.language.matcher.lexicon import concepts
from playtest_engine.language.matcher.patterns import find_all
from playtest_engine.language.matcher.query import NEGATIONS, Query
from playtest_engine.language.matcher.spelling import FILLER
from playtest_engine.language.text.outline import Sentence, walk

_CHANGE = "instead/insteadof/only/change/increase/decrease/reduce/raise"
_CHANGING = frozenset(
    f"{_CHANGE}/not/lower/long/longer/shorter/need/enough/wait/more/size/limit/atmost".split("/")
)
_REMOVING = (
    "remove",
    "delete",
    "discard",
    "without",
    "drop",
    "no",
    "nolonger",
    "not",
    "off",
    "cancel",
    "never",
)
_AKIN = {
    "deal": "start begin draw get hand @all gamestart",
    "win": "firstto play goal target reach endgame gamelast finish @winner",
    "track": "board",
    "grid": "board",
    "gamelast": "endgame stop play end lasting timer clock time",
    "inarow": "win",
    "die": "start begin",
    "target": "win $score",
    "samerank": "ofakind pair set match book play",
    "discard": "drop",
    "highest": "@winner high",
    "lowest": "@loser low",
    "war": "facedown play put place tie cost lose",
    "lose": "@all have start",
    "worth": "$score",
    "#ace": "high low",
}
"""By a word of a sentence: other words by which a student may speak of it."""
_NOT_EDITED = "bot |preset |refuse |players|the game is stopped"
_SAME_VARIANT = {"show": "public", "inarow": "eachturn"}
_TOTAL = r"the total (?:value )?of (?:your|their) \w+(?!\w|, with)"
_UNITS = frozenset(("card", "space", "round", "turn", "minute", "die", "pawn", "time"))


@dataclass(frozen=True)
class _Line:
    sentence: Sentence
    own: list[str]
    around: frozenset[str]
    """Its own words, those of the lines above it or that use it, and words akin to them."""
    setting: str


def ideas(q: Query) -> Iterator[Idea]:
    for line in _lines(q.facts):
        yield from _other_number(q, line)
        yield from _other_variant(q, line)
        yield from _no_longer_optional(q, line)
    if not q.spot.only_rules:
        yield from _other_face(q)
        yield from _either_value(q)
        yield from sorted(_removals(q), key=lambda idea: -idea.score)[:2]


@lru_cache(maxsize=8)
def _lines(facts: Facts) -> list[_Line]:
    skipped = (each for each in facts.parsed.sections if re.match(_NOT_EDITED, each.text, re.I))
    unused = set(walk(list(skipped)))
    sentences = [each for each in facts.parsed.sentences if each.node and each not in unused]
    above: dict[Sentence, list[str]] = {}
    for each in sentences:
        is_telling = re.match(r"to |house rule|when |repeat as many|while you", each.text, re.IGNORECASE)
        heading = concepts(each.text, facts).split() if is_telling else []
        above |= dict.fromkeys(each.children, above.get(each, []) + heading)
    lines = []
    for each in sentences:
        named = each.node and each.node.category == "setting" and re.match(r"The (.*?) is ", each.text)
        setting, own = named[1] if named else "", concepts(each.text, facts).split()
        uses = [s for s in sentences if setting and s is not each and f"the {setting}" in s.text.lower()]
        around = {*own, *above.get(each, [])}
        for use in uses:
            inside = [child.text for child in use.children] if len(use.children) < 4 else []
            around |= {*concepts(" , ".join([use.text, *inside]), facts).split(), *above.get(use, [])}
        around |= {word for known in around for word in _AKIN.get(known, "").split()}
        lines.append(_Line(each, own, frozenset(around), setting))
    return lines


def _shared(q: Query, line: _Line) -> list[str]:
    return [word for word in q.gist.full.split() if word in line.around and not word.isdigit()]


def _is_telling(word: str) -> bool:
    return word not in FILLER and word not in _CHANGING and word not in ("@all", "@someone", "@another")


def _numbers(q: Query) -> tuple[list[tuple[str, str]], list[str]]:
    """Each new number with the word after it, and the numbers that they replace."""
    text = q.gist.full.replace("pair ", "2 ofakind ")
    text = re.sub(r"(ofakind (?:, )?(?:not|insteadof) )#", r"\1", text)
    old = [found["n"] for found in find_all("(insteadof | not | from +({n} [{word}] to)) … {n}", text)]
    words = text.split()
    new = [
        (word, [*words, ""][at + 1]) for at, word in enumerate(words) if word.isdigit() and word not in old
    ]
    return new, old


def _other_number(q: Query, line: _Line) -> Iterator[Idea]:
    news, olds = _numbers(q)
    shared, text = _shared(q, line), line.sentence.text
    is_telling = any(map(_is_telling, shared)) or (shared and olds) or {"hand", "size"} <= set(shared)
    if len(news) != 1 or not is_telling or q.find("task"):
        return
    (new, unit), places = news[0], list(re.finditer(r"(?<![\w\"])\d+(?![\w\"])", text))
    places = [each for each in places[: 1 if line.setting else None] if not _is_face(text, each)]
    is_edit = bool(olds) or bool(q.find(_CHANGE))
    if (
        not places
        or (q.find("if") and "if" not in line.around and not olds)
        or (q.find("eachround/everyn/timesper/by/lasting") and "gamelast" not in line.around)
    ):
        return
    faces = (word for word in q.gist.full.split() if word[0] == "#" and word[1:] not in olds)
    if any(face not in line.around for face in faces):
        return
    if unit in _UNITS and unit not in line.around and not (unit == "turn" and "round" in line.around):
        return
    place = max(places, key=lambda each: _closeness(q, text, each, unit, olds))
    if (
        place[0] == new
        or (olds and place[0] not in olds)
        or (not line.setting and not olds and not _closeness(q, text, place, unit, olds))
    ):
        return
    is_named = bool(line.setting) and set(line.own[: line.own.index("is") if "is" in line.own else 1]) <= set(
        shared
    ) | {"set"}
    fit = q.fit([*shared, new, *olds, *(f"#{old}" for old in olds), *_CHANGING, "pair", "all"])
    if q.find("if") and not (is_edit or line.setting) and fit < 1:
        # The same "if" with another outcome is a new rule, and not a new number for the old one.
        return
    fit += (
        0.05 * bool(olds)
        + 0.02 * is_edit
        + 0.02 * bool(line.setting)
        + 0.03 * is_named
        - 0.03 * (not is_edit)
    )
    fit -= 0.002 * len(line.around) if not line.setting else 0
    yield _changed(q, line, _with_number(text, place, new, bool(line.setting)), fit)


def _is_face(text: str, number: re.Match[str]) -> bool:
    before, after = text[: number.start()], text[number.end() :]
    return bool(re.search(r"\b(an?|seat|shows) $", before, re.I) or re.match(r" of [A-Z]", after))


def _closeness(q: Query, text: str, number: re.Match[str], unit: str, olds: list[str]) -> int:
    before = concepts(text[: number.start()], q.facts).split()[-1:]
    after = concepts(f"5 {text[number.end() :]}", q.facts).split()[1:3]
    said = set(q.gist.full.split())
    is_worth = before == ["worth"] or (before and before[0][0] == "#")
    told = bool(
        before
        and (before[0] in said or (before[0] == "atleast" and "win" in text))
        and before[0] not in FILLER
    )
    return (
        4 * (number[0] in olds)
        + 2 * (unit in after and unit not in FILLER - {"card"})
        + (2 + bool(is_worth)) * told
    )


def _with_number(text: str, number: re.Match[str], new: str, is_setting: bool) -> str:
    rest = text[number.end() :]
    if is_setting and (bounds := re.search(r"from (\d+) to (\d+)", rest)):
        rest = rest.replace(
            bounds[0], f"from {min(int(bounds[1]), int(new))} to {max(int(bounds[2]), int(new))}"
        )
    elif stand_in := re.match(r" minutes?, which counts as (\d+)", rest):
        scaled = max(1, int(stand_in[1]) * int(new) // max(1, int(number[0])))
        rest = rest.replace(stand_in[1], str(scaled), 1)
    elif number[0] == "1" or new == "1":
        rest = re.sub(r"^ (card|space|turn|round|point)s?\b", r" \1" + "s" * (new != "1"), rest)
    return text[: number.start()] + new + rest


def _changed(q: Query, line: _Line, text: str, fit: float) -> Idea:
    if q.spot.only_rules and line.setting:
        return Idea(re.sub(r', from \d+ to \d+|(?<=")(, | or )".*', "", text) + ".", "rule", fit)
    return Idea(text + ".:"[line.sentence.has_colon], "replace", fit, line=line.sentence.line)


def _other_variant(q: Query, line: _Line) -> Iterator[Idea]:
    name = [*concepts(re.sub(" (setting|rule)$", "", line.setting), q.facts).split()]
    said, text = q.gist.full.split(), line.sentence.text
    if not name or not set(name) <= set(said):
        return
    is_denied = not NEGATIONS.isdisjoint(said) or "off" in said or "remove" in said
    used = [*_shared(q, line), *_CHANGING, *NEGATIONS, "off", "remove"]
    if switch := re.search(r" is (on|off)$", text):
        if (switch[1] == "on") == is_denied:
            yield _changed(
                q, line, f"{text[: switch.start()]} is {'off' if is_denied else 'on'}", q.fit(used)
            )
        return
    usual, *others = re.findall(r'"([^"]*)"', text) or [""]
    for variant in others:
        meaning = {_SAME_VARIANT.get(word, word) for word in concepts(variant, q.facts).split()}
        is_meant = meaning <= {_SAME_VARIANT.get(word, word) for word in said} and not is_denied
        if is_meant or (
            is_denied and len(others) == 1 and set(concepts(usual, q.facts).split()) <= set(said)
        ):
            *rest, last = (
                f'"{each}"' for each in (variant, usual, *(each for each in others if each != variant))
            )
            yield _changed(
                q, line, f"The {line.setting} is {', '.join(rest)} or {last}", q.fit([*used, *meaning]) + 0.05
            )


def _no_longer_optional(q: Query, line: _Line) -> Iterator[Idea]:
    order = re.fullmatch(r"You may ((\w+) .*)", line.sentence.text)
    if order and not q.spot.only_rules and (found := q.find(f"must {order[2]} [card] [eachturn]")):
        sentence = f"{capital(order[1])}.\nIf you cannot, do nothing."
        yield Idea(sentence, "replace", q.fit(found.words) + 0.21, line=line.sentence.line)


def _other_face(q: Query) -> Iterator[Idea]:
    found = q.find(
        "{face} … (insteadof | , not) {other} "
        "| insteadof {other} … {face} | change/swap {other} to/for/with {face}"
    )
    if not found or "|" in found["face"] + found["other"] or q.find("if"):
        return
    old, new = (w.one(found[each], q.facts) for each in ("other", "face"))
    pattern = rf"\b{re.escape(old)}\b" + (rf"|(?<=shows ){old[2:]}\b" if w.is_die_face(found["face"]) else "")
    lines = [each for each in _lines(q.facts) if re.search(pattern, each.sentence.text)]
    changes = [
        (
            each.sentence.line,
            re.sub(pattern, lambda was: new if " " in was[0] else new.split()[1], each.sentence.text)
            + ".:"[each.sentence.has_colon],
        )
        for each in lines
    ]
    if changes:
        used = [
            found["face"],
            found["other"],
            *_CHANGING,
            "wild",
            *(word for each in lines for word in _shared(q, each)),
        ]
        yield Idea(
            changes[0][1], "replace", q.fit(used) + 0.05, line=changes[0][0], others=tuple(changes[1:])
        )


def _either_value(q: Query) -> Iterator[Idea]:
    """Which of two values a card has is settled where cards are added up."""
    found = q.find("{face} [may] [is/worth] [worth] [either] {n} or {m}")
    totals = (each for each in q.facts.parsed.sentences if each.node and re.search(_TOTAL, each.text))
    if found and (lines := list(totals)):
        soft = f", with {w.several(found['face'], q.facts)[0]} as {found['n']} or {found['m']}, up to "
        first, *others = (
            (each.line, re.sub(_TOTAL, rf"(\g<0>{soft}{guess(21)})", each.text) + ".:"[each.has_colon])
            for each in lines
        )
        more = tuple((line, unmarked(text)) for line, text in others)
        yield Idea(first[1], "replace", q.fit(found.words), line=first[0], others=more)


def _removals(q: Query) -> Iterator[Idea]:
    said = q.gist.full.split()
    is_plain = (
        said[:1] in (["remove"], ["delete"], ["drop"], ["cancel"]) or "rule" in said or "nolonger" in said
    )
    if not (q.find_in_full("/".join(_REMOVING)) and (is_plain or q.find("no/not/never/without"))):
        return
    parents = {child: each for each in q.facts.parsed.sentences for child in each.children}
    for line in _lines(q.facts):
        telling = {word for word in line.own if _is_telling(word) and word not in NEGATIONS}
        shared = [word for word in said if word in line.own or word.lstrip("#") in line.own]
        hits = telling & {each for word in shared for each in (word, word.lstrip("#"))}
        if line.setting or not hits or (len(hits) < min(2, len(telling)) and not is_plain):
            continue
        gone = line.sentence
        while gone in parents and parents[gone].children == [gone]:
            gone = parents[gone]
        fit = q.fit([*shared, *_REMOVING, "more", "@someone", "again", "give", "gain"]) * (
            1 - (0.2 if is_plain else 0.5) * (1 - len(hits) / len(telling))
        )
        shown = "\n".join(q.facts.text.split("\n")[gone.line - 1 : max(each.line for each in walk([gone]))])
        yield Idea(_dedented(shown), "remove", fit - 0.02, line=gone.line)


def _dedented(lines: str) -> str:
    margin = len(lines) - len(lines.lstrip())
    return "\n".join(line[margin:] for line in lines.split("\n"))
