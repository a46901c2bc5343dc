"""The versions that a command or a `lab.` call names: by preset, options, patches, texts and house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playtest_engine.catalog import built_in_games, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments.charts import pairs
from playtest_engine.game import Game
from playtest_engine.game_ref import GameRef
from playtest_engine.language.files import is_template
from playtest_engine.language.house_rules import with_house_rules
from playtest_engine.options import Settings, changes
from playtest_engine.wording import counted, either, shorten


@dataclass(frozen=True)
class Side:
    label: str
    game: Game
    settings: Settings


def versions_of(
    game: Game, preset: str | None, options: Mapping[str, Any], patches: Sequence[Mapping[str, Any]]
) -> list[Side]:
    """One game's rules, then each patch of them."""
    base = game.settings(preset, options)
    versions = [Side(_chosen(preset, options, base) or "default rules", game, base)]
    for patch in patches:
        settings = game.settings(options={**base, **patch})
        changed = {key: new for key, (_, new) in changes(base, settings).items()}
        label = f"with {pairs(changed)}" if changed else "unchanged"
        versions.append(Side("patched" if len(changed) > 2 and not patches[1:] else label, game, settings))
    return versions


def without_and_with_house_rules(game: Game, preset: str | None, options: Mapping[str, Any]) -> list[Side]:
    """What to compare when nothing else is named. Empty if no house rule is on."""
    settings = game.settings(preset, options)
    off = {name: "no" for name in game.about.house_rules if settings[name] == "yes"}
    if not off:
        return []
    return [Side("without house rules", game, settings | off), Side("with house rules", game, settings)]


def with_sentences(game: Game, sentences: Sequence[str]) -> tuple[Game, tuple[str, Game]]:
    """The game as a rulebook, and the same with these house rules, by its label."""
    base = rulebook_of(game)
    if base is None:
        raise LabError(
            f"{game.about.title} has no rulebook in sentences, so it cannot take a house rule. "
            "Change its options instead, with --patch NAME=VALUE."
        )
    added = counted(len(sentences), "house rule") if sentences[1:] else "the house rule"
    return base, (f"with {added}", with_house_rules(base, sentences))


def versions_of_texts(
    base: tuple[str, Game],
    others: Sequence[tuple[str, Game]],
    preset: str | None,
    options: Mapping[str, Any],
    patches: Sequence[Mapping[str, Any]],
) -> list[Side]:
    """Each text keeps its own usual settings. An option applies to every text that has it."""
    name, game = base
    if len(others) > 1 and len(patches) not in (0, 1, len(others)):
        raise LabError(f"Give one patch for all {len(others)} other rulebooks, or one for each.")
    elsewhere = {key for _, other in others for key in other.options} - game.options.keys()
    own = {key: value for key, value in options.items() if key not in elsewhere}
    settings = game.settings(preset, own)
    versions = [Side(", ".join(filter(None, [name, _chosen(preset, own, settings)])), game, settings)]
    for n in range(max(len(others), len(patches))):
        (label, other), patch = others[n % len(others)], patches[n % len(patches)] if patches else {}
        presets = {**game.about.presets, **other.about.presets}
        given = {**(presets[preset] if preset else {}), **options}
        try:
            values = other.settings(
                options={k: v for k, v in given.items() if k in other.options} | {**patch}
            )
        except LabError as error:
            raise LabError(f"In the version “{label}”: {error}") from None
        label += f", {pairs({key: values[key] for key in patch})}" * bool(patch)
        versions.append(Side(label, other, values))
    return versions


def _chosen(preset: str | None, options: Mapping[str, Any], settings: Settings) -> str:
    return ", ".join(filter(None, [preset, pairs({key: settings[key] for key in options})]))


def require_of_rulebook(
    built_in: Game, rulebook: Game, preset: str | None, options: Sequence[str], bots: Sequence[str]
) -> None:
    """Names whatever a built-in game was asked for that its rulebook lacks."""
    asked: list[tuple[str, Sequence[str], Mapping[str, Any], Mapping[str, Any]]] = [
        ("preset", [preset or ""], built_in.about.presets, rulebook.about.presets),
        ("option", options, built_in.options, rulebook.options),
        ("bot", [name.partition(":")[0].strip() for name in bots], built_in.bots, rulebook.bots),
    ]
    for noun, names, theirs, ours in asked:
        if lacking := [name for name in dict.fromkeys(names) if name in theirs and name not in ours]:
            raise LabError(
                f"This comparison plays {built_in.about.title} from its rulebook in sentences, which has no "
                f"{noun} {either(lacking)}." + (f" It has {either(list(ours), 'and')}." if ours else "")
            )


def fork_notes(ref: GameRef) -> list[str]:
    """How the rulebook of a built-in game differs from the game that tables play."""
    built_in = built_in_games().get(ref.id)
    rulebook = rulebook_of(built_in) if built_in and is_template(ref) else None
    if not built_in or not rulebook:
        return []
    lacking = [name for name in built_in.bots if name not in rulebook.bots]
    note = f"Every version of {built_in.about.title} here was played from its rulebook in sentences."
    note += f" That rulebook has no bot {either(lacking)}." * bool(lacking)
    if (usual := built_in.about.default_bot) in lacking:
        note += f" So unless you name a bot, {rulebook.about.default_bot} plays, not {usual}."
    differences = [shorten(each.text, 1000) for each in rulebook.said("note")]
    return [
        note,
        *[f"How the rulebook differs from the built-in game: {' '.join(differences)}"] * bool(differences),
    ]
