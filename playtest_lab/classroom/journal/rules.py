"""A rules version as a value, and what a patch makes of one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from playtest_engine.catalog import built_in_games, load_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant
from playtest_engine.forks import lost_options, played_together
from playtest_engine.game import Game
from playtest_engine.game_ref import GameRef
from playtest_engine.language.game import RulebookGame
from playtest_engine.option_words import changes_in_words
from playtest_engine.options import Settings, changes
from playtest_lab.classroom.journal.fields import MAX_RULES, written

HOUSE_RULES_HEADING = "# House rules (bots and the board do not follow these)"
MAX_RULE_LINES = 1_000
OWN_GAME = "own-"
_PRINTED_IN_WORDS = re.compile(r"^- (?:↳ )*In words: (.+)$", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class RulesVersion:
    """One version of a journal's rules. Until it is stored, it has only the first four fields."""

    game: GameRef | None = None
    """None for rules that exist only on paper.

    A game written as text is held whole. An installed game is held by its id alone, because its versions are
    played on the code that is installed today; each table and experiment records the digest that it used.
    """
    settings: Settings = field(default_factory=dict)
    rulebook: str
    """The rules as people read them."""
    house_rules: list[str] = field(default_factory=list)
    """Rules in words that bots and boards do not follow. They end the rulebook too."""

    id: str = ""
    journal_id: str = ""
    title: str = ""
    """The journal's."""
    number: int = 0
    label: str = ""
    parent_id: str | None = None
    credit: str = ""
    """Whose version this was branched from."""
    published: bool = False
    published_note: str = ""
    author: str = ""
    """Only a journal's snapshot looks up names."""
    author_id: str | None = None
    created_at: datetime | None = None

    @property
    def name(self) -> str:
        return f"v{self.number} {self.label}".strip()

    @property
    def game_id(self) -> str | None:
        return self.game.id if self.game else None

    @property
    def has_sentences(self) -> bool:
        """Whether its rules are a text. Its settings alone then say too little to play it."""
        return bool(self.game and self.game.language)

    @property
    def has_bots(self) -> bool:
        """False for words only, and for pieces with no sentences for play."""
        game = available_game(self.game) if self.has_sentences else None
        return game.capabilities.has_bots if game else self.game is not None

    @property
    def worded_rules(self) -> list[str]:
        """The rules in words that bots leave out: its house rules, and those in its text."""
        printed = _PRINTED_IN_WORDS.findall(self.rulebook) if self.has_sentences else []
        return [*printed, *self.house_rules]

    def variant(self, label: str = "") -> Variant:
        """This version as one side of an experiment, whose result will name the rules that bots left out."""
        settings = still_declared(load_game(self.game), self.settings) if self.game else {}
        return Variant(label or self.name, settings, game=self.game, worded_rules=self.house_rules)

    def plays_like(self, other: "RulesVersion") -> bool:
        """Whether boards and bots play both alike: the games' digests agree, and so do the settings."""
        return (
            self.game is not None and self.game == other.game and not changes(self.settings, other.settings)
        )

    def differs_from(self, other: "RulesVersion") -> bool:
        """Whether people would play differently, so rules in words count too."""
        if self.game is None and other.game is None:
            return self.rulebook.split() != other.rulebook.split()
        if not self.plays_like(other) or self.house_rules != other.house_rules:
            return True
        # Only a student's Python changes under the same id. Other wording is the app's, and may be improved.
        is_python = not self.has_sentences and self.game_id not in built_in_games()
        return is_python and self.rulebook != other.rulebook


def variants_of(versions: Sequence[RulesVersion], labels: Sequence[str] = ()) -> list[Variant]:
    """The sides of one experiment. Across a fork, all play as rulebooks."""
    variants = [each.variant(labels[n] if labels else "") for n, each in enumerate(versions)]
    return [
        _played_as(variant, game) if game.ref.language else variant
        for variant, game in zip(variants, games_of(versions), strict=True)
    ]


def _played_as(variant: Variant, rulebook: Game) -> Variant:
    assert variant.game
    lost = lost_options(load_game(variant.game), variant.settings, rulebook)
    settings = still_declared(rulebook, variant.settings)
    return variant.model_copy(update={"game": rulebook.ref, "settings": settings, "lost_options": lost})


def lost_in_a_fork(version: RulesVersion) -> list[str]:
    """In words, the options of a built-in game's version that would go if it gained a sentence."""
    game, rulebook = available_game(version.game), as_rulebook(version.game)
    return lost_options(game, version.settings, rulebook) if game and rulebook else []


def games_of(versions: Sequence[RulesVersion]) -> list[Game]:
    """The games that bots play when these versions are in one experiment."""
    refs = [each.game for each in versions if each.game]
    if len(refs) < len(versions):
        raise LabError("Bots cannot play rules that are only words. Record games played by people instead.")
    return played_together([load_game(ref) for ref in refs])


def available_game(ref: GameRef | None) -> Game | None:
    """None for paper rules, and for a game whose file has gone or no longer loads."""
    try:
        return load_game(ref) if ref else None
    except LabError:
        return None


def as_rulebook(ref: GameRef | None) -> RulebookGame | None:
    """The game in sentences: itself, or a built-in game's rulebook. A Python file is never read for this."""
    game = available_game(ref) if ref and (ref.language or ref.id in built_in_games()) else None
    return rulebook_of(game) if game else None


def own_game_id(journal_id: str) -> str:
    """For a game that a group makes in the app. Copies and branches of its journal keep it."""
    return f"{OWN_GAME}{journal_id[:12]}"


def is_own_game(game_id: str | None) -> bool:
    """Whether a group made it in the app, in words or in sentences."""
    return game_id is None or bool(re.fullmatch(OWN_GAME + "[0-9a-f]{12}", game_id))


def coded_rules(game: Game, settings: Settings, house_rules: Sequence[str] = ()) -> RulesVersion:
    lines = [game.rulebook(settings)]
    if house_rules:
        lines += [HOUSE_RULES_HEADING, *(f"- {rule}" for rule in house_rules)]
    ref = game.ref if game.ref.language else GameRef(game.ref.id)
    return RulesVersion(game=ref, settings=settings, rulebook="\n".join(lines), house_rules=list(house_rules))


def paper_rules(text: str) -> RulesVersion:
    rulebook = written(text, "The rules text", MAX_RULES)
    if not rulebook:
        raise LabError("Write the rules, even if only a first line of them.")
    if rulebook.count("\n") >= MAX_RULE_LINES:
        raise LabError(f"The rules text can have {MAX_RULE_LINES:,} lines at most.")
    return RulesVersion(rulebook=rulebook)


def patched_rules(
    base: RulesVersion,
    options: Mapping[str, object] | None = None,
    words: str = "",
    rulebook: str | None = None,
    dropped: Sequence[str] = (),
    game: GameRef | None = None,
) -> RulesVersion:
    """`base` with options changed, a house rule added or some `dropped`; for paper, with a new `rulebook`.

    With `game`, that game takes the place of the base's, and takes over the settings that it also declares.
    """
    ref = game or base.game
    if ref is None:
        if options:
            raise LabError("A paper prototype has no options; change its rules text instead.")
        text = base.rulebook if rulebook is None else rulebook
        return paper_rules(f"{text}\n{words}")
    loaded = load_game(ref)
    settings = loaded.settings(options={**still_declared(loaded, base.settings), **(options or {})})
    added = written(" ".join(words.split()), "The rule in words")
    staying = [rule for rule in base.house_rules if rule not in dropped]
    rules = coded_rules(loaded, settings, [*staying, added] if added and added not in staying else staying)
    if len(rules.rulebook) > MAX_RULES:
        raise LabError(f"A rulebook can hold {MAX_RULES:,} characters; drop a house rule to make room.")
    return rules


def as_played_today(version: RulesVersion, game: Game) -> RulesVersion:
    """A version may be older than one of its game's options, or name one that has since gone."""
    return replace(version, settings=game.defaults | still_declared(game, version.settings))


def worded_like(old: RulesVersion, new: RulesVersion) -> RulesVersion:
    """`old` in today's words if `new` is, so that what a release reworded never shows as a group's change."""
    game = built_in_games().get(new.game_id or "") if old.game == new.game and not new.has_sentences else None
    if game is None:
        return old
    try:
        before, after = (
            coded_rules(game, as_played_today(each, game).settings, each.house_rules).rulebook
            for each in (old, new)
        )
    except LabError:  # An imported version may hold settings that its game refuses.
        return old
    return replace(old, rulebook=before) if after == new.rulebook else old


def still_declared(game: Game, settings: Settings) -> Settings:
    """Stored settings without the options that a student has since taken out of their game's code."""
    declared = game.options
    return {name: value for name, value in settings.items() if name in declared}


def option_changes(before: RulesVersion, after: RulesVersion) -> list[str]:
    """A sentence for each option that differs: `Deal 7 cards to each player (was 12)`."""
    if not changes(before.settings, after.settings):
        return []
    return changes_in_words(available_game(after.game), before.settings, after.settings)
