"""Rulebooks in a report: what each version changed, and the gaps that were found and closed."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache

from playtest_engine.catalog import built_in_games, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.line_counts import LineCounts
from playtest_engine.options import Value
from playtest_engine.printed_rules import read_rulebook
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.loop import lineage
from playtest_lab.classroom.journal.rules import RulesVersion, as_rulebook, is_own_game, still_declared
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.reports.model import Block, DataTable, Heading, Paragraph
from playtest_lab.reports.text import diff_blocks, rulebook_blocks, shortened
from playtest_lab.reports.voice import APP, small_print

GAMES = 500
CHUNK = 25
SEED = 1
SECONDS = 3.0
"""For one version. A slow game is played fewer times."""
MAX_VERSIONS = 20
COMMON = 10
"""A gap that fewer games met may be missed by chance, so its absence does not show that it was closed."""
_RULINGS = re.compile(r"#+ Rulings")


@dataclass(frozen=True)
class _Found:
    games: int
    met: dict[tuple[str, str], int]
    """For each gap, as its sentence and what happened, the games that met it."""
    possible: frozenset[tuple[str, str]]


def current_rules(version: RulesVersion) -> list[Block]:
    """A prototype's rulings say "we", meaning the app's makers. So they are set apart from its rules."""
    shipped = None if is_own_game(version.game_id) else built_in_games().get(version.game_id or "")
    if shipped is None:
        return [*small_print(f"As they stand in v{version.number}."), *rulebook_blocks(version.rulebook)]
    as_shipped = rulebook_of(shipped) if version.has_sentences else None
    ours = set(_rulings(as_shipped.rulebook(as_shipped.settings()) if as_shipped else version.rulebook))
    rulings = [each for each in _rulings(version.rulebook) if each in ours]
    is_all = rulings == _rulings(version.rulebook)
    lines = [
        line
        for line in version.rulebook.splitlines()
        if line not in rulings and not (is_all and _RULINGS.match(line))
    ]
    changed = ", with the group's changes" * bool(version.parent_id)
    blocks: list[Block] = [
        *small_print(f"This is v{version.number}: the text that comes with {APP}{changed}.")
    ]
    blocks += rulebook_blocks("\n".join(lines))
    if rulings:
        said = "Where the designers' rules were silent, the makers of this app decided, and wrote:"
        listed = (f"“{line.text}”" for line in read_rulebook("\n".join(rulings)))
        blocks.append(Paragraph(text="\n".join([said, *listed]), style="lead", label=f"Rulings by {APP}"))
    return blocks


def _rulings(rulebook: str) -> list[str]:
    found, is_under = [], False
    for line in filter(str.strip, rulebook.splitlines()):
        if line.startswith("#"):
            is_under = bool(_RULINGS.match(line))
        elif is_under:
            found.append(line)
    return found


def version_diff(before: RulesVersion, after: RulesVersion) -> list[Block]:
    return diff_blocks(*comparable(before, after))


def gap_blocks(snapshot: JournalSnapshot) -> list[Block]:
    """From the first version to the current one. Nothing for a game that has never had sentences."""
    versions = [snapshot.version(each) for each in lineage(snapshot, snapshot.current_version_id)[::-1]]
    if not any(each.has_sentences for each in versions):
        return []
    played = [(each, found) for each in versions[-MAX_VERSIONS:] if (found := _gaps_of(each))]
    if not played:
        return []
    fewest, most = (pick(found.games for _, found in played) for pick in (min, max))
    games = counted(most, "game") if fewest == most else f"{fewest:,} to {most:,} games"
    span = " to ".join(dict.fromkeys(f"v{played[at][0].number}" for at in (0, -1)))
    method = f"A gap is a moment when the rules do not say what happens. Random bots played {games} of {span}"
    method += ", each on the same deals." if played[1:] else "."
    rows = [_row(gap, played) for gap in dict.fromkeys(gap for _, found in played for gap in found.met)]
    header = ["What happened", "At the sentence", "Found in", "Now"]
    return [
        Heading(text="Gaps found and closed", level=3),
        *small_print(method + " They met no gap." * (not rows)),
        *[DataTable(header=header, rows=rows)] * bool(rows),
    ]


def _row(gap: tuple[str, str], played: list[tuple[RulesVersion, _Found]]) -> list[str]:
    seen = [at for at, (_, found) in enumerate(played) if gap in found.met]
    (first, at_first), (_, at_last) = played[seen[0]], played[seen[-1]]
    if seen[-1] == len(played) - 1:
        now = f"Open: {_share(at_last, gap)}"
    else:
        after, found = played[seen[-1] + 1]
        is_sure = gap not in found.possible or at_last.met[gap] * found.games >= COMMON * at_last.games
        now = f"Closed in v{after.number}" if is_sure else f"Rare, and not met since v{after.number}"
    sentence, what = gap
    return [
        what[:1].upper() + what[1:],
        shortened(sentence, 120),
        f"v{first.number}: {_share(at_first, gap)}",
        now,
    ]


def _share(found: _Found, gap: tuple[str, str]) -> str:
    return f"{found.met[gap]:,} of {counted(found.games, 'game')}"


def _gaps_of(version: RulesVersion) -> _Found | None:
    game = as_rulebook(version.game)
    if game is None or not game.capabilities.has_bots:
        return None
    try:
        return _play(game.ref, tuple(still_declared(game, version.settings).items()))
    except LabError:  # An imported version may hold settings that its text refuses.
        return None


@lru_cache(maxsize=256)
def _play(ref: GameRef, values: tuple[tuple[str, Value], ...]) -> _Found:
    game = as_rulebook(ref)
    assert game
    game.prepare()
    settings = game.settings(options=dict(values))
    bots, counts = game.lineup(settings, ["random"]), LineCounts(game.line_counters(settings))
    deadline = time.process_time() + SECONDS
    while counts.games < GAMES and not counts.is_endless and time.process_time() < deadline:
        counts = counts.plus(game.play_out(settings, bots, SEED, counts.games, CHUNK, False)[0])
    sentences = {each.line: each.text for each in reversed(game.parsed.sentences)}
    met: dict[tuple[str, str], int] = {}
    for gap in counts.gaps():
        met.setdefault((sentences.get(gap.line, ""), gap.what), round(gap.share * counts.games))
    possible = {
        (sentences.get(each.line, ""), each.text) for each in counts.counters if each.kind != "sentence"
    }
    return _Found(counts.games, met, frozenset(possible))
