"""Any version as a text that the editor can change, and the version that a changed text makes."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from playtest_engine.catalog import load_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.language.files import ref_of_text
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.written_settings import (
    apart_from_settings,
    sentences_of_play,
    text_with_settings,
)
from playtest_engine.options import changes
from playtest_lab.classroom.journal.rules import (
    RulesVersion,
    as_rulebook,
    coded_rules,
    lost_in_a_fork,
    own_game_id,
    paper_rules,
    patched_rules,
    still_declared,
    worded_like,
)

_IN_WORDS = re.compile(r"\s*in words\s*:\s*", re.IGNORECASE)
_TITLE = re.compile(r"\s*game\s*:\s*", re.IGNORECASE)
_SAME_IN_BOTH = re.compile(
    r"\s*(#.*|(by|goal|note|ruling)\s*:.*|players\s*:\s*\d+( to \d+| or more)?(, usually \d+)?\.?|)\s*",
    re.IGNORECASE,
)
"""Lines that a paper game's words and a rulebook write alike. A heading of the one is the other's comment."""


def can_edit_sentences(version: RulesVersion) -> bool:
    return version.game is None or as_rulebook(version.game) is not None


def rulebook_text(version: RulesVersion) -> str:
    """The text to edit. It shows the version's settings as the usual ones, and its rules in words."""
    if version.game is None:
        lines = (
            line.strip() if _SAME_IN_BOTH.fullmatch(line) else f"In words: {line.strip()}"
            for line in version.rulebook.splitlines()
        )
        return "\n".join([f"Game: {version.title}", *lines, ""])
    game = _rulebook(version)
    text = text_with_settings(game, version.settings)
    worded = "".join(f"In words: {rule}\n" for rule in version.house_rules)
    return f"{text.rstrip()}\n\n{worded}" if worded else text


def edited_rules(base: RulesVersion, text: str, options: Mapping[str, object] | None = None) -> RulesVersion:
    """What `text`, an edit of the base's, makes. `options` then change its settings.

    An edit that only changes settings, or drops a house rule kept as words, keeps the base's game.
    """
    ref = ref_of_text(text, base.game_id or own_game_id(base.journal_id))
    shown = rulebook_text(base) if base.game or base.rulebook else ""
    if ref.source.strip() == shown.strip():
        return patched_rules(base, options)
    if (words := _only_words(ref.source)) is not None:
        if options:
            raise LabError("Rules that are only words have no options.")
        return paper_rules(words)
    game = _loaded(ref.source, ref.id)
    if base.game is None:
        return coded_rules(game, game.settings(options=options))
    before = _loaded(shown, ref.id)
    reset = {name: new for name, (_, new) in changes(before.settings(), game.settings()).items()}
    wanted = {**reset, **(options or {})}
    lines = apart_from_settings(game)
    dropped = [rule for rule in base.house_rules if _line(rule) not in lines]
    gone = {_line(rule) for rule in dropped}
    if lines == [line for line in apart_from_settings(before) if line not in gone]:
        return patched_rules(base, wanted, dropped=dropped)
    for name in (options or {}).keys() & load_game(base.game).options.keys() - game.options.keys():
        raise LabError(
            f"With this change to the sentences, the game has no option “{name.replace('_', ' ')}”. "
            "Undo one of the two changes."
        )
    # A chance is written in whole percents, so the stored value may be the finer one.
    finer = {
        name: value
        for name, value in still_declared(before, base.settings).items()
        if name in game.options and game.options[name].kind == "number"
    }
    return coded_rules(game, game.settings(options=finer | wanted))


def first_rules(text: str, journal_id: str) -> RulesVersion:
    return edited_rules(RulesVersion(rulebook="", journal_id=journal_id), text)


def said_in(text: str, label: str) -> str:
    """What a text says on its first line with this label, such as "game" or "goal"."""
    found = re.search(rf"^[ \t]*{label}[ \t]*:(.*)$", text, re.IGNORECASE | re.MULTILINE)
    return found[1].strip() if found else ""


def comparable(before: RulesVersion, after: RulesVersion) -> tuple[str, str]:
    """Two versions' rulebooks, worded alike, so that their difference is only what a patch changed."""
    if before.game and after.game and before.game.language != after.game.language:
        return _in_sentences(before), _in_sentences(after)
    if bool(before.game) != bool(after.game):
        # A paper game's lines go on as rules in words, which is no change to them.
        old, new = (each.rulebook.replace("- In words: ", "") for each in (before, after))
        return old, new
    return worded_like(before, after).rulebook, after.rulebook


def sentence_changes(before: RulesVersion, after: RulesVersion) -> list[str]:
    """The lines that one text adds to another's or takes away, whatever their settings are."""
    if not (before.has_sentences or after.has_sentences) or before.game == after.game:
        return []
    old, new = (_bare_lines(each) for each in (before, after))
    added, gone = Counter(new) - Counter(old), Counter(old) - Counter(new)
    return [*added, *(f"No longer: {line}" for line in gone)]


def bots_can_compare(before: RulesVersion, after: RulesVersion) -> bool:
    """Whether bots can play both, and would follow different rules."""
    if not (before.has_bots and after.has_bots) or before.plays_like(after):
        return False
    if changes(before.settings, after.settings) or not (before.has_sentences or after.has_sentences):
        return True
    return _bare_lines(before, nested=True) != _bare_lines(after, nested=True) or not as_rulebook(before.game)


def _bare_lines(version: RulesVersion, nested: bool = False) -> list[str]:
    game = as_rulebook(version.game)
    return [" " * each.column * nested + each.text for each in sentences_of_play(game)] if game else []


def _in_sentences(version: RulesVersion) -> str:
    if version.game is None or version.game.language or not can_edit_sentences(version):
        return version.rulebook
    game = _loaded(rulebook_text(replace(version, settings={})), version.game.id)
    # So that the difference shows these going.
    lost = [f"- The option “{each}”." for each in lost_in_a_fork(version)]
    return "\n".join([game.rulebook(still_declared(game, version.settings)), *lost])


def _rulebook(version: RulesVersion) -> RulebookGame:
    game = as_rulebook(version.game)
    if game is None:
        raise LabError(f"{version.title} has no rulebook in sentences. Change its options instead.")
    return game


def _loaded(text: str, game_id: str) -> RulebookGame:
    game = rulebook_of(load_game(ref_of_text(text, game_id)))
    assert game
    return game


def _line(rule: str) -> str:
    return f"In words: {rule}".rstrip(" .")


def _only_words(text: str) -> str | None:
    """The rules as a paper game keeps them. None if the text has pieces or sentences."""
    lines, goes_on = [], False
    for line in text.splitlines():
        if worded := _IN_WORDS.match(line):
            lines.append(line[worded.end() :])
        elif _SAME_IN_BOTH.fullmatch(line) or (goes_on and line[0].isspace()):
            lines.append(line.strip())
        elif not _TITLE.match(line):
            return None
        goes_on = bool(worded) or (goes_on and line[:1].isspace())
    return "\n".join(lines).strip()
