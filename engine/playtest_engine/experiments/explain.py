"""The follow-ups to a comparison of two versions: each option's part in it, and other bots' opinion."""

from collections.abc import Sequence

from playtest_engine.errors import LabError
from playtest_engine.exhibits import Grid
from playtest_engine.experiments.batch_runner import Tallies
from playtest_engine.experiments.differences import Difference, change
from playtest_engine.experiments.estimates import ALPHA
from playtest_engine.experiments.estimates import MIN_GAMES as TOO_FEW_GAMES
from playtest_engine.experiments.metrics import SEAT
from playtest_engine.experiments.study import Arm, Batch, Study
from playtest_engine.game import Json
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.house_rules import added_house_rules
from playtest_engine.option_words import patch_in_words
from playtest_engine.options import Settings, changes
from playtest_engine.wording import counted, either

OPTIONS = "Trying each option of the patch"
OTHER_BOTS = "Trying other bots"
PARTS = "The bots played again with only a part of the patch, to show what that part does."
BOTS = "People play in many ways, so other kinds of bot played both versions too."
MAX_OPTIONS = 8
MAX_HOUSE_RULES = 30
MAX_OTHER_BOTS = 4
MAX_GAMES = 2_000
MANY_GAMES = 1_000
"""As `tally.MANY_GAMES`, but within the number that a follow-up plays."""
MIN_GAMES = 50
OPTION_SECONDS = 10.0
BOT_SECONDS = 1.0


def batches(study: Study, main: Batch) -> list[Batch]:
    base, patched = main.arms
    found: list[Batch] = []
    if main.games < TOO_FEW_GAMES:
        return found
    if parts := _parts(study, base, patched):
        arms = [base]
        for label, settings in (parts | {"The whole patch": patched.settings}).items():
            try:
                arms.append(study.arm(label, study.game_of(patched).settings(options=settings), variant=1))
            except LabError:
                continue  # This option cannot work without the others.
        games = min(main.games, MAX_GAMES, study.games_for(*arms, seconds=OPTION_SECONDS))
        found.append(Batch(arms, games, OPTIONS))
    shared = [name for name in study.game.bots if name in study.game_of(patched).bots]
    differ = not base.has_rules_of(patched)
    others = [name for name in shared if differ and (base.mixed or name != base.names[0])]
    for name in sorted(others, key=lambda name: study.game.bots[name].cost)[:MAX_OTHER_BOTS]:
        arms = study.variant_arms([name])
        games = study.games_for(*arms, seconds=BOT_SECONDS)
        if games >= MIN_GAMES:
            found.append(Batch(arms, min(main.games, MAX_GAMES, games), OTHER_BOTS))
    return found


def _parts(study: Study, base: Arm, patched: Arm) -> dict[str, Settings]:
    """Settings of the patched game that hold part of the patch. A house rule that is new counts as off."""
    game, new = study.game_of(patched), patched.settings
    rules = game.about.house_rules
    before = dict.fromkeys(rules, "no") | base.settings
    old = {name: value for name, (value, _) in changes(before, new).items()}
    was = study.game
    is_rewritten = base.game != patched.game and not (
        isinstance(was, RulebookGame) and added_house_rules(was, patched.game)
    )
    most = MAX_HOUSE_RULES if old.keys() <= rules.keys() else MAX_OPTIONS
    if (is_rewritten and not patched.game.language) or not 2 - is_rewritten <= len(old) <= most:
        return {}

    def called(name: str) -> str:
        return f"“{rules[name]}”" if name in rules and new[name] == "yes" else f"{name}={new[name]}"

    names = {name: called(name) for name in old}
    if len(set(names.values())) < len(names):
        names = {name: f"{name}={new[name]}" for name in old}
    parts = {"The new text, with none of the changes below": new | old} if is_rewritten else {}
    if len(old) > 1:
        parts |= {f"Only {names[name]}": new | old | {name: new[name]} for name in old}
    if 2 < len(old) <= MAX_OPTIONS:
        parts |= {f"All but {names[name]}": new | {name: old[name]} for name in old}
    return parts


def _in_words(study: Study, arm: Arm) -> str:
    """A part's label, which a summary keeps as `Only hand_size=7`, as a table shows it."""
    opening, _, name = arm.label.partition("=")[0].rpartition(" ")
    if "“" in arm.label or name not in arm.settings:
        return arm.label
    patched = study.request.variants[1].settings
    return f"{opening} {patch_in_words(study.game_of(arm), patched, {name: patched[name]})}"


def report(
    study: Study, plan: Sequence[Batch], tallies: Tallies, main: dict[str, Difference]
) -> tuple[Json, list[Grid], list[str]]:
    """Additions to the summary, tables and notes, from as many batches as have begun."""
    watched = _watched(main)
    labels = [main[metric].metric.label for metric in watched]
    looks = sum(len(batch.arms) - 1 for batch in plan) * len(watched)
    parts, bots = [], []
    for batch, (base, *others) in zip(plan, tallies, strict=False):
        for arm, other in zip(batch.arms[1:], others, strict=True):
            found = {
                name: each
                for name in watched
                if (each := change(base, other, name, ALPHA / looks, MANY_GAMES))
            }
            row = {"games": other.games, "changes": {name: each.json() for name, each in found.items()}}
            cells = [found[name].text if name in found else "–" for name in watched]
            if batch.purpose == OPTIONS:
                parts.append(({"label": arm.label, **row}, [_in_words(study, arm), *cells]))
            else:
                holds, words = _agreement(main, found)
                cells = [arm.names[0], f"{other.games:,}", *cells, words]
                bots.append(({"bot": arm.names[0], "holds": holds, **row}, cells))
    grids, notes = [], []
    if parts:
        noun = "change" if any("“" in cells[0] for _, cells in parts) else "option"
        title = f"What each {noun} contributes (differences over {counted(tallies[0][0].games, 'game')})"
        grids.append(
            Grid(title=title, header=["Change", *labels], rows=[cells for _, cells in parts], caption=PARTS)
        )
        notes.append(
            f"{noun.capitalize()}s can strengthen or cancel each other, "
            "so their parts need not add up to the whole."
        )
    if bots:
        header = ["Bots", "Games", *labels, "Same conclusion?"]
        grids.append(
            Grid(
                title="Does it hold with other bots?",
                header=header,
                rows=[cells for _, cells in bots],
                caption=BOTS,
            )
        )
        if against := [str(row["bot"]) for row, _ in bots if row["holds"] is False]:
            notes.append(
                f"With {either(against, 'and')} bots the conclusion differs, "
                "so it depends on how people play."
            )
    return {"contributions": [row for row, _ in parts], "other_bots": [row for row, _ in bots]}, grids, notes


def _watched(main: dict[str, Difference]) -> list[str]:
    """Length and score, and up to two more of the main metrics that changed."""
    changed = {name: each for name, each in main.items() if each.verdict == "changed"}
    seats = sorted(
        (name for name in changed if name.startswith(SEAT)),
        key=lambda name: -abs(changed[name].difference.mean),
    )
    solo = f"{SEAT}2" not in main
    more = [name for name in ("unfinished", *([] if solo else seats[:1]), "ties") if name in changed]
    return [name for name in ("length", "score") if name in main] + more[:2]


def _agreement(main: dict[str, Difference], found: dict[str, Difference]) -> tuple[bool | None, str]:
    """Whether other bots reach the same conclusion (None if that is unclear), and the same in words."""
    answers = {main[name].metric.label.lower(): _agrees(main[name], theirs) for name, theirs in found.items()}
    if answers and all(answers.values()):
        return True, "yes"
    parts = [
        f"{word} for {either(labels, 'and')}"
        for answer, word in ((True, "yes"), (False, "no"), (None, "can’t tell"))
        if (labels := [label for label, given in answers.items() if given is answer])
    ]
    return False if False in answers.values() else None, "; ".join(parts)


def _agrees(ours: Difference, theirs: Difference) -> bool | None:
    if ours.verdict == "changed":
        up, ends = ours.difference.mean > 0, theirs.difference
        least, most = (ends.low, ends.high) if up else (-ends.high, -ends.low)
        # A real change the same way agrees. An interval with no room for one that matters does not.
        return False if most < ours.matters else True if least > 0 else None
    return None if "cannot-tell" in (ours.verdict, theirs.verdict) else theirs.verdict != "changed"
