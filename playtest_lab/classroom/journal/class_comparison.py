"""The groups' published versions of one game, as one comparison on the same seeds and bots."""

from collections.abc import Sequence

from playtest_engine.catalog import all_games
from playtest_engine.errors import LabError
from playtest_engine.exhibits import Chart, Exhibit, Grid
from playtest_engine.experiments import Request, Result, Target, make_request, qualifiers
from playtest_engine.experiments.charts import WHISKERS, series
from playtest_engine.experiments.estimates import Estimate
from playtest_engine.experiments.request import MAX_VARIANTS
from playtest_engine.game import Game, Json
from playtest_engine.option_words import changes_in_words
from playtest_engine.options import Settings
from playtest_engine.wording import counted, shorten
from playtest_lab.classroom.journal.publication import Published
from playtest_lab.classroom.journal.rules import (
    RulesVersion,
    available_game,
    games_of,
    lost_in_a_fork,
    variants_of,
)
from playtest_lab.classroom.journal.sentences import sentence_changes

MAX_COMPARED = MAX_VARIANTS - 1
MAX_OVERLAID = 4
MAX_QUOTED = 3
STANDARD = "Standard rules"


def comparable_games(published: Sequence[Published]) -> dict[str, Game]:
    """By id, each game that has a version to compare. For a group's own game, that is as first published."""
    games = all_games()
    for each in reversed(published):
        if each.version.game_id not in games and each.version.has_sentences and each.version.has_bots:
            games[each.version.game_id or ""] = games_of([each.version])[0]
    return {name: game for name, game in games.items() if any(is_rival(game, e.version) for e in published)}


def is_rival(game: Game, version: RulesVersion) -> bool:
    """Whether it is a version of this game that bots can compare with it."""
    is_itself = version.has_sentences and version.game == game.ref and version.settings == game.settings()
    return version.game_id == game.about.id and version.has_bots and not is_itself


def usual_rivals(latest: Sequence[Published]) -> list[Published]:
    """Versions with sentences wait to be chosen, if playing with them would undo another group's patch."""
    if any(lost_in_a_fork(each.version) for each in latest):
        return [each for each in latest if not each.version.has_sentences]
    return list(latest)


def starting_preset(game: Game, published: Sequence[Published]) -> str | None:
    """The preset that all of these were patched from, unless that is the standard rules."""
    presets = (name for name in game.about.presets if game.settings(name) != game.settings())
    return next(
        (name for name in presets if all(each.start == game.settings(name) for each in published)), None
    )


def changes_from(game: Game, base: Settings, version: RulesVersion) -> str:
    sentences = sentence_changes(RulesVersion(game=game.ref, rulebook=""), version)
    changes = [shorten(each, 100) for each in sentences[:MAX_QUOTED]]
    changes += [counted(len(sentences) - MAX_QUOTED, "more sentence")] * (len(sentences) > MAX_QUOTED)
    changes += changes_in_words(available_game(version.game), base, version.settings)
    changes += [f"{shorten(rule)} (in words, not simulated)" for rule in version.worded_rules]
    return "; ".join(changes) or "None"


def short_name(published: Published) -> str:
    return f"{shorten(published.group, 24)} v{published.version.number}"


def class_request(
    game: Game, chosen: Sequence[Published], preset: str | None, bot: str, targets: Sequence[Target]
) -> Request:
    if not 1 <= len(chosen) <= MAX_COMPARED:
        raise LabError(f"Choose from 1 to {MAX_COMPARED} versions to compare.")
    versions = {preset or STANDARD: RulesVersion(game=game.ref, settings=game.settings(preset), rulebook="")}
    for each in chosen:
        label = short_name(each)
        label = f"{label} ({len(versions)})" if label in versions else label
        versions[label] = each.version
    return make_request(
        kind="compare",
        game=game.about.id,
        variants=variants_of(list(versions.values()), list(versions)),
        bots=[bot],
        targets=list(targets),
        explain=False,
    )


def class_exhibit(game: Game, chosen: Sequence[Published], result: Result) -> Exhibit:
    """A row for each group, which stays readable where fifteen overlaid histograms would not."""
    whole, versions = result.exhibit(), result.summary()["versions"]
    measure = "score" if game.about.keeps_score else "length"
    title = "Mean score" if game.about.keeps_score else f"Mean length in {game.about.unit}s"
    base = game.settings(None, result.request.variants[0].settings)
    changes = ["–", *(changes_from(game, base, each.version) for each in chosen)]
    header = ["Version", "Changes", title, "Best seat wins", "Unfinished"]
    rows = [
        [each["label"], changed, *_figures(each, measure)]
        for each, changed in zip(versions, changes, strict=True)
    ]
    grids = [Grid(title="Side by side", header=header, rows=rows)]
    headline = (
        whole.headline
        if len(chosen) == 1
        else qualifiers.headline(result.summary(), _range(versions[1:], measure, title))
    )
    if result.request.targets:
        grids.append(_target_grid(versions))
        met = sum(all(check["met"] for check in each["targets"]) for each in versions[1:])
        headline += f" Versions that meet every target: {met} of {len(chosen)}."
    means = series(title, [Estimate(**each[measure]) for each in versions])
    chart = Chart(
        id="class",
        kind="bars",
        title=title,
        caption=WHISKERS,
        x=[each["label"] for each in versions],
        series=[means],
    )
    charts = [chart, *(whole.charts if len(versions) <= MAX_OVERLAID else [])]
    return whole.model_copy(
        update={"headline": headline, "charts": charts, "grids": grids, "picture": None, "tables_open": True}
    )


def _figures(version: Json, measure: str) -> list[str]:
    shares = version["win_share"]
    best = max(range(len(shares)), key=lambda seat: shares[seat]["mean"], default=0)
    wins = f"Seat {best + 1}: {Estimate(**shares[best]).text(percent=True)}" if len(shares) > 1 else "–"
    return [Estimate(**version[measure]).text(), wins, Estimate(**version["unfinished"]).text(percent=True)]


def _range(versions: Sequence[Json], measure: str, title: str) -> str:
    least, *_, most = sorted(versions, key=lambda each: each[measure]["mean"])
    ends = [f"{Estimate(**each[measure]).parts()[0]} ({each['label']})" for each in (least, most)]
    return f"{title} runs from {ends[0]} to {ends[1]}."


def _target_grid(versions: Sequence[Json]) -> Grid:
    def cell(check: Json) -> str:
        verdict = ("✓ met" if check["met"] else "✗ missed") + ("" if check["sure"] else ", narrowly")
        return f"{verdict}: {check['value']}"

    return Grid(
        title="Against the targets",
        header=["Version", *(check["text"] for check in versions[0]["targets"])],
        rows=[[each["label"], *map(cell, each["targets"])] for each in versions],
    )
