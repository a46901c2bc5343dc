"""Sentences for a place between lines: a short list, the manual by chapter, and a search in any words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.language import matcher
from playtest_engine.language.editing import palette
from playtest_engine.language.editing.agreement import agreed, capital, uncapital
from playtest_engine.language.editing.choices import has_words
from playtest_engine.language.editing.draft import (
    NOTHING_YET,
    STEP,
    Draft,
    Place,
    checked_name,
    checked_words,
    draft_of,
)
from playtest_engine.language.editing.examples import Example, examples, title_of
from playtest_engine.language.editing.lexicon import blanks_in, lexicon_of
from playtest_engine.language.editing.phrases import marked
from playtest_engine.language.editing.trial import fitting, problems_with
from playtest_engine.language.forms import CHAPTERS
from playtest_engine.language.matcher.facts import last_line
from playtest_engine.language.matcher.ideas import unmarked
from playtest_engine.language.matcher.placement import lands_by_mistake
from playtest_engine.language.text.words import in_quotes, keys_of

_FOUND = 6
_HOMES = {
    "sentence": ("On your turn", ("each_turn", "each_round")),
    "piece": ("Pieces", ("pieces_heading",)),
    "setting": ("Settings", ("settings_heading",)),
}
_ALSO_TAKES = {"member": ("section", "piece", "setting")}


def sentence_menu(text: str, line: int, under: int | None = None) -> Json:
    """For after `line`, in the block of the line `under`. With no `under`, for in place of `line`."""
    draft = draft_of(text)
    place = _place(draft, line, under)
    lexicon, groups = lexicon_of(draft), _groups(draft, place)
    here = {each.text.lower() for each in draft.sentences} if place.category != "sentence" else set()
    top = draft.ancestors(place.parent)[-1].line if place.parent else 1
    follows_card = re.search(r"(?i)\bcard|\bdraw|\bplays? a", " ".join(draft.lines[top - 1 : place.start]))
    wordings: dict[str, list[str]] = {}
    for plain in (each for group in groups.values() for each in group if isinstance(each, str)):
        for filled in [*lexicon.filled(marked(plain), as_blanks=True)][:1]:
            is_about_card = re.search(r"\bits?\b", plain) and place.category == "sentence"
            if unmarked(filled).rstrip(".").lower() not in here and (follows_card or not is_about_card):
                wordings[plain] = _wordings(draft, place, capital(filled))
    good = fitting(draft, place, [unmarked(each) for ways in wordings.values() for each in ways])
    shown = []
    for title, entries in groups.items():
        choices = []
        for entry in entries:
            if isinstance(entry, palette.Named):
                patterns = [*lexicon.filled(marked(entry.pattern))][:1]
                if place.category == "sentence":
                    tried = {each: unmarked(each).replace(palette.NAME, entry.example) for each in patterns}
                    patterns = [each for each in patterns if fitting(draft, place, [tried[each]])]
                choices += [_asking(entry, pattern) for pattern in patterns]
            else:
                ways = (each for each in wordings.get(entry, ()) if unmarked(each) in good or _is_bare(each))
                choices += [_choice(draft, place, each) for each in [*ways][:1]]
        choices += _with_a_piece(draft, place, title) if place.category == "sentence" else []
        shown += [{"title": title, "choices": choices}] * bool(choices)
    return {"groups": shown, "chapters": [title_of(each) for each in CHAPTERS]}


def named_sentence(text: str, line: int, pattern: str, name: str, under: int | None = None) -> Json:
    """A sentence of the menu, once the student has given its name."""
    draft, name = draft_of(text), checked_words(name, 200)
    place = _place(draft, line, under)
    checked_words(pattern)
    if not name:
        raise LabError("Type a name first.")
    is_quoted = f'"{palette.NAME}"' in pattern
    if not is_quoted and not pattern.endswith(f": {palette.NAME}"):
        checked_name(name)
    new = (
        pattern.replace(f'"{palette.NAME}"', in_quotes(name))
        if is_quoted
        else pattern.replace(palette.NAME, name)
    )
    new = _agreed(draft, place, new)
    tried = unmarked(new) + f"\n{STEP}In words: Something." * _is_bare(new)
    if found := problems_with(draft, place, tried):
        is_clash = "already" in found[0].text or is_quoted
        raise LabError(
            found[0].text if is_clash else f"“{name}” cannot be a name. Use one or two plain words."
        )
    return _choice(draft, place, new)


def chapter_menu(text: str, line: int, chapter: str, under: int | None = None) -> Json:
    draft = draft_of(text)
    chosen = [each for each in examples() if each.chapter == chapter]
    return {"choices": _from_examples(draft, _place(draft, line, under), chosen)}


def find_sentences(text: str, words: str, line: int | None = None, under: int | None = None) -> Json:
    """With no `line`, the sentences go where they fit, most as a house rule."""
    draft, words = draft_of(text), checked_words(words)
    place = draft.end() if line is None else _place(draft, line, under)
    if not words:
        return {"offers": [], "manual": [], "in_words": None}
    written = capital(words) + (
        f"\n{STEP}{NOTHING_YET}" if words.endswith(":") else "." * (words[-1] not in ".!")
    )
    kept_block = place.end > place.start + 1 and words.endswith(":")
    as_typed = [written] if line is not None and fitting(draft, place, [written]) else []
    lines, first = draft.with_lines(place, written)
    if as_typed and lands_by_mistake("\n".join(lines), first, written):
        as_typed = []
    found = [
        _choice(draft, replace(place, end=place.start + 1), capital(words))
        if kept_block
        else _choice(draft, place, each)
        for each in as_typed
    ]
    for offer in _offers(draft, words, None if line is None else place):
        found += [offer] * all(offer["sentence"] != each["sentence"] for each in found)
    if line is None:
        worded = matcher.in_words(text, words)
        in_words = _of_offer(draft, worded) if worded else None
    else:
        spot = place if place.category in ("sentence", "section", "member", "piece") else draft.end()
        in_words = _choice(draft, spot, f"In words: {words}")
    manual = _from_examples(draft, place, _matching(words), is_here=line is not None)[:_FOUND]
    said = {each["sentence"] for each in found}
    return {"offers": found, "manual": [e for e in manual if e["sentence"] not in said], "in_words": in_words}


def cookbook_menu(text: str) -> Json:
    draft = draft_of(text)
    groups = [
        {
            "title": purpose,
            "choices": [
                _of_offer(draft, each.json()) | {"name": each.name, "why": each.why} for each in recipes
            ],
        }
        for purpose, recipes in matcher.cookbook(text).items()
        if recipes
    ]
    return {"groups": groups}


def _place(draft: Draft, line: object, under: object) -> Place:
    return draft.place_of(draft.on_line(line)[0]) if under is None else draft.place_after(line, under)


def _groups(draft: Draft, place: Place) -> dict[str, list[str | palette.Named]]:
    top = draft.ancestors(place.parent)[-1].node if place.parent else None
    is_set_up = place.category == "sentence" and top and top.is_a("set_up")
    groups = dict(palette.SENTENCES.get("set_up" if is_set_up else place.category, {}))
    if draft.facts.has_turns and any(e.node and e.node.is_a("repeat") for e in draft.ancestors(place.parent)):
        groups = {title: [palette.IN_A_LOOP.get(e, e) for e in entries] for title, entries in groups.items()}
    if place.category == "member" and top and top.is_a("pieces_heading"):
        return palette.SENTENCES["piece"]
    if place.category == "section":
        missing = [each for form, each in palette.SECTIONS.items() if not draft.facts.all(form)]
        has_play = draft.facts.all("each_turn", "each_round")
        parts = {"New parts": [*missing, *groups.pop("New parts")]}
        return groups | parts if has_play else parts | groups
    return groups


def _with_a_piece(draft: Draft, place: Place, title: str) -> Iterator[Json]:
    lexicon = lexicon_of(draft)
    for group, lacks, pattern, piece in palette.WITH_A_PIECE:
        if group == title and not lexicon.kinds[lacks]:
            ways = [
                way for new in [*lexicon.filled(marked(pattern))][:1] for way in _wordings(draft, place, new)
            ]
            good = fitting(draft, place, [unmarked(each) for each in ways], (piece,))
            yield from [_choice(draft, place, each, (piece,)) for each in ways if unmarked(each) in good][:1]


def _wordings(draft: Draft, place: Place, new: str) -> list[str]:
    """Where nobody is "you", as in the set-up, each player does it."""
    ways = [new]
    top = draft.ancestors(place.parent)[-1].node if place.parent else None
    if top and (top.is_a("set_up", "each_round") or top.says("round")) and ":" not in new:
        order = uncapital(draft, new).removeprefix("you ").replace("your ", "their ")
        ways.append(f"Each player {order}")
    return [_agreed(draft, place, each) for each in ways]


def _agreed(draft: Draft, place: Place, new: str) -> str:
    """Mends its first line, and keeps its blanks."""
    first, newline, rest = new.partition("\n")
    plain = unmarked(first)
    mended = agreed(draft, plain.rstrip(".:"), place.category, bool(rest)) + plain[len(plain.rstrip(".:")) :]
    words = zip(first.split(" "), plain.split(" "), mended.split(" "), strict=False)
    return " ".join(own.replace(old, word) for own, old, word in words) + newline + rest


def _is_bare(new: str) -> bool:
    """A heading whose first line is asked for next."""
    return new.endswith(":")


def _asking(entry: palette.Named, pattern: str) -> Json:
    sentence = unmarked(pattern).replace(palette.NAME, "___")
    return {"name": entry.label, "sentence": sentence, "pattern": pattern, "example": entry.example}


def _choice(draft: Draft, place: Place, new: str, pieces: tuple[str, ...] = (), where: str = "") -> Json:
    lines, line = draft.with_lines(place, unmarked(new), pieces)
    edit = draft.edit(lines, line)
    return {
        "sentence": unmarked(new),
        "blanks": blanks_in(new),
        "also": list(pieces),
        "where": where,
        "edit": edit,
    }


def _offers(draft: Draft, words: str, place: Place | None) -> list[Json]:
    if place is None:
        return [_of_offer(draft, each) for each in matcher.offers(draft.text, words)]
    # The matcher adds after a line, at that line's depth. So it is given a line at the place to replace.
    stand_in = "In words: here." if place.category != "sentence" else NOTHING_YET
    lines, line = draft.with_lines(place, stand_in)
    found = []
    for offer in matcher.offers("\n".join(lines), words, line, replace=True):
        applied, at = offer.applied_text.split("\n"), offer.applied_line
        is_here = offer.place == "replace" and offer.line == line
        if not is_here:
            elsewhere = matcher.offers(draft.text, offer.sentence, limit=1) if offer.place != "remove" else []
            found += [_of_offer(draft, each) | {"blanks": _blanks(offer.json())} for each in elsewhere]
        else:
            found.append(_of_offer(draft, offer) | {"edit": draft.edit(applied, at), "where": ""})
    return found


def _of_offer(draft: Draft, offer: matcher.Offer | Json) -> Json:
    said = offer.json() if isinstance(offer, matcher.Offer) else offer
    return {
        "sentence": said["sentence"],
        "blanks": _blanks(said),
        "also": said["also"],
        "where": said["where"],
        "why": f"Not understood: {', '.join(said['unused'])}" if said["unused"] else "",
        "removes": said["place"] == "remove",
        "edit": draft.edit(said["applied_text"].split("\n"), said["applied_line"]),
    }


def _blanks(offer: Json) -> list[str]:
    return [each["text"] for each in offer["blanks"]]


def _matching(words: str) -> list[Example]:
    """Examples that have every word, or else whose entry in the manual has."""
    wanted = tuple(key for key in keys_of(words) if key not in ("a", "the"))
    direct = [each for each in examples() if wanted and has_words(each.text, wanted)]
    about = [each for each in examples() if wanted and each.keys | each.help_keys >= {*wanted}]
    return [*dict.fromkeys([*sorted(direct, key=lambda each: len(each.keys)), *about])][: 2 * _FOUND]


def _from_examples(draft: Draft, place: Place, chosen: Iterable[Example], is_here: bool = True) -> list[Json]:
    """Each with this game's names and the pieces that it needs, at the place or else where it belongs."""
    lexicon, order = lexicon_of(draft), {}
    batches: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for example in chosen:
        is_piece = example.home in ("piece", "setting")
        new = (
            example.text
            if is_piece
            else _agreed(draft, _home(draft, example.home)[0], lexicon.adapted(example.text))
        )
        batches[example.home, () if is_piece else lexicon.missing_pieces(new)].append(new)
        order[new] = example
    found = {}
    for (home, pieces), texts in batches.items():
        fits = is_here and home in (place.category, *_ALSO_TAKES.get(place.category, ()))
        spot, heading, where = (place, "", "") if fits else _home(draft, home)
        whole = {each: heading + each.replace("\n", f"\n{STEP}") if heading else each for each in texts}
        good = fitting(draft, spot, list(whole.values()), pieces)
        for new in (each for each in texts if whole[each] in good):
            found[new] = _choice(draft, spot, whole[new], pieces, where) | {"why": order[new].form.help}
    return sorted((found[each] for each in order if each in found), key=lambda each: bool(each["also"]))


def _home(draft: Draft, category: str) -> tuple[Place, str, str]:
    """Where lines of the category go, the heading that must be written first, and that place in words."""
    if category not in _HOMES:
        return draft.end(), "", "At the end of the rules"
    title, forms = _HOMES[category]
    if (place := draft.end_of(*forms)) and place.parent:
        return place, "", f"Under “{place.parent.text}”"
    heads = [
        s for s in draft.facts.parsed.sections if s.label in ("game", "by", "goal") or s.text == "Players"
    ]
    top = draft.place_after(max(map(last_line, heads), default=0), 0)
    return draft.end() if category == "sentence" else top, f"{title}:\n{STEP}", ""
