"""Short names for rules versions, and plain titles for patches that nobody named."""

import re
from contextlib import suppress

from playtest_engine.catalog import built_in_games
from playtest_engine.game import Game
from playtest_engine.option_words import preset_name, rule_name
from playtest_engine.options import Settings, Value, changes
from playtest_engine.printed_rules import rulebook_changes
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.fields import MAX_TITLE
from playtest_lab.classroom.journal.rules import RulesVersion, available_game, option_changes
from playtest_lab.classroom.journal.sentences import comparable, sentence_changes

MAX_NAME = 40
FIRST_NAME = "First rules"

_SUGGESTED = 30
_REMOVED = re.compile(r"(No longer|Without): ")
_TOPICS = {
    "ties": "tie[sd]?",
    "winning": "wins?|winner",
    "scoring": "scores?|points?",
    "drawing": "draws?",
    "discarding": "discards?",
    "dealing": "deal[st]?",
    "trading": "trades?|swaps?|offers?",
    "stealing": "steals?",
    "passing": "pass(es)?|skips?",
    "dice": "rolls?|die|dice",
    "moving": "moves?",
    "bidding": "bids?",
    "cards": "cards?",
    "turns": "turns?|rounds?",
}
"""What a sentence too long for a name is about. The first that it mentions, in this order, names it."""
_STORED_CHANGE = re.compile(r"([A-Z][\w ]*): ([\w. -]+) → ([\w. -]{1,100}?)(?:, |$)")
"""How release 1.0 named a version or a patch: `Stuck: pass → draw`."""


def starting_name(game: Game, settings: Settings, before: Settings) -> str:
    """For a version made from a preset, or from options that change `before`."""
    presets = (preset_name(game, name) for name in game.about.presets if game.settings(name) == settings)
    return next(presets, None) or _name_of_options(game, _new_values(before, settings)) or FIRST_NAME


def suggested_name(before: RulesVersion, after: RulesVersion, title: str = "") -> str:
    """For the version that a patch makes: the student's own `title`, if it is short enough."""
    if title and len(title) <= MAX_NAME:
        return title
    if called := _new_house_rule(before, after):
        return called
    changed = _new_values(before.settings, after.settings)
    if changed and not sentence_changes(before, after):
        return _name_of_options(available_game(after.game), changed)
    return _name_of_sentences(_changed_sentences(before, after))


def suggested_title(before: RulesVersion, after: RulesVersion) -> str:
    """Whole sentences where they fit, and otherwise the version's name."""
    options, sentences = option_changes(before, after), sentence_changes(before, after)
    lines = [*_with_old_number(sentences), *options] or _changed_sentences(before, after)
    text = ". ".join(line.rstrip(".") for line in lines)
    return text if 0 < len(text) <= MAX_TITLE and len(lines) <= 2 else suggested_name(before, after)


def _with_old_number(sentences: list[str]) -> list[str]:
    """A sentence in which one number changed is said once, as an option is: "… at least 35 (was 20), …"."""
    if len(sentences) == 2 and sentences[1].startswith("No longer: "):
        new, old = (re.split(r"(\d+(?:,\d{3})*)", each.removeprefix("No longer: ")) for each in sentences)
        differing = [at for at, (now, was) in enumerate(zip(new, old, strict=False)) if now != was]
        if len(new) == len(old) and len(differing) == 1 and (at := differing[0]) % 2:
            return ["".join([*new[: at + 1], f" (was {old[at]})", *new[at + 1 :]])]
    return sentences


def shown_name(label: str, game_id: str | None, is_start: bool) -> str:
    """A stored name as people read it. Release 1.0 stored a preset's id, or the start of a sentence."""
    game = built_in_games().get(game_id or "")
    if is_start and game and label in game.about.presets:
        return preset_name(game, label)
    if is_start and label == FIRST_NAME.lower():
        return FIRST_NAME
    if stored := _stored_changes(label):
        return _name_of_options(game, stored)
    return _name_of_sentences([label]) if label.endswith("…") and len(label) > MAX_NAME else label


def shown_title(title: str, before: RulesVersion, after: RulesVersion) -> str:
    """A patch's stored title, unless release 1.0 made it up from option ids or cut it short."""
    if stored := _stored_changes(title):
        return suggested_title(before, after) if stored.items() <= after.settings.items() else title
    if title.endswith("…") and any(each.startswith(title[:-1]) for each in _changed_sentences(before, after)):
        return suggested_title(before, after)
    return title


def _stored_changes(text: str) -> Settings | None:
    is_cut = text.endswith("…") or len(text) == MAX_TITLE
    if not _STORED_CHANGE.match(text) or (_STORED_CHANGE.sub("", text) and not is_cut):
        return None
    return {name.lower().replace(" ", "_"): _typed(new) for name, _, new in _STORED_CHANGE.findall(text)}


def _typed(text: str) -> Value:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text.replace(" ", "_")


def _new_house_rule(before: RulesVersion, after: RulesVersion) -> str:
    """What the student called the one house rule that a patch adds, if they gave it a short name."""
    game = available_game(after.game) if after.has_sentences else None
    rules = game.about.house_rules if game else {}
    added = [called.rstrip(".") for name, called in rules.items() if name not in before.settings]
    return added[0][0].upper() + added[0][1:] if len(added) == 1 and 0 < len(added[0]) <= MAX_NAME else ""


def _new_values(before: Settings, after: Settings) -> Settings:
    return {name: new for name, (_, new) in changes(before, after).items()}


def _changed_sentences(before: RulesVersion, after: RulesVersion) -> list[str]:
    return sentence_changes(before, after) or [
        each.after or f"Without: {each.before}"
        for each in rulebook_changes(*comparable(before, after))
        if not (each.after or each.before).startswith("House rules (")
    ]


def _name_of_options(game: Game | None, values: Settings) -> str:
    names = [rule_name(game, name, value) for name, value in values.items()]
    if not names:
        return ""
    every = ", ".join([names[0], *(name[0].lower() + name[1:] for name in names[1:])])
    offers = [every, f"{names[0]} and {len(names) - 1} more", counted(len(names), "changed rule")]
    return next(name for name in offers if len(name) <= MAX_NAME)


def _name_of_sentences(lines: list[str]) -> str:
    """A short sentence whole, or else what the sentences are about."""
    if not lines:
        return "Reworded"
    added = [line.removeprefix("In words: ") for line in lines if not _REMOVED.match(line)]
    if len(added) == 1 and 0 < len(whole := added[0].rstrip(".")) <= _SUGGESTED:
        return whole
    text = " ".join(added or lines).lower()
    topic = next((f" on {name}" for name, words in _TOPICS.items() if re.search(rf"\b({words})\b", text)), "")
    return f"New rule{topic}" if added else f"Rule{topic} removed"
