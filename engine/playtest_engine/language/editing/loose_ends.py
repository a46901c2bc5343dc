"""What a rulebook promises its readers and does not play. None of it is an error, and bots cannot find it."""

import re
from collections.abc import Iterator

from playtest_engine.game import Json
from playtest_engine.language.editing.draft import Draft
from playtest_engine.language.text.words import keys_of

_NUMBER = re.compile(r"\d+(?:,\d{3})*")
_LOOKS = re.compile(r'"([^"]+)" spaces show\b.*\bthe text "([^"]+)"')


def loose_ends(draft: Draft) -> dict[int, Json]:
    """By line: what is amiss, and either the `words` to search for or a `sentence` with its `edit`."""
    return dict([*_idle_spaces(draft), *_old_goal(draft)])


def _idle_spaces(draft: Draft) -> Iterator[tuple[int, Json]]:
    pieces = draft.facts.section("pieces|components")
    if not (pieces and draft.facts.track and draft.facts.pawns):
        return
    rules = (each for each in draft.sentences if pieces not in draft.ancestors(each))
    said = "".join(_keys(each.text) for each in rules if each.label not in ("game", "goal"))
    texts = {found[1]: found[2] for each in pieces.children if (found := _LOOKS.match(each.text))}
    for name in draft.facts.marks:
        painted = (each for each in pieces.children if f'"{name}" space' in each.text)
        if _keys(name) not in said and (first := next(painted, None)):
            text = f"Nothing happens on “{name}” spaces yet, because no rule names them."
            words = filter(None, (f'When you land on a "{name}" space', texts.get(name)))
            yield first.line, {"text": text, "words": ", ".join(words)}


def _keys(words: str) -> str:
    keys = keys_of(re.sub('["“”]', " ", words))
    return f" {' '.join(keys)} "


def _old_goal(draft: Draft) -> Iterator[tuple[int, Json]]:
    goal = next((each for each in draft.sentences if each.label == "goal"), None)
    played = [each.text for each in draft.sentences if not each.label]
    targets = {n for each in played if re.search(r"\bwins?\b", each) for n in _NUMBER.findall(each)}
    promised = _NUMBER.findall(goal.text) if goal else []
    if goal and len(promised) == len(targets) == 1 and promised[0] not in _NUMBER.findall(" ".join(played)):
        [target], lines = targets, list(draft.lines)
        lines[goal.line - 1] = _NUMBER.sub(target, lines[goal.line - 1], count=1)
        text = f"The goal says {promised[0]}, but the rule for winning says {target}."
        sentence = _NUMBER.sub(target, goal.text)
        yield goal.line, {"text": text, "sentence": sentence, "edit": draft.edit(lines, goal.line)}
