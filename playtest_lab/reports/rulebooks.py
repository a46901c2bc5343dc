"""Rulebooks in a report: what each version changed, and the gaps that were found and closed."""

import time
from dataclasses import dataclass
from functools import lru_cache

from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.line_counts import LineCounts
from playtest_engine.options import Value
from playtest_engine.wording import counted
from playtest_lab.classroom.journal.loop import lineage
from playtest_lab.classroom.journal.rules import RulesVersion, as_rulebook, still_declared
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.reports.model import Block, DataTable, Heading, Paragraph
from playtest_lab.reports.text import diff_blocks, shortened

GAMES = 500
CHUNK = 25
SEED = 1
SECONDS = 3.0
"""For one version. A slow game is played fewer times."""
MAX_VERSIONS = 20
COMMON = 10
"""A gap that fewer games met may be missed by chance, so its absence does not show that it was closed."""


@dataclass(frozen=True)
class _Found:
    games: int
    met: dict[tuple[str, str], int]
    """For each gap, as its sentence and what happened, the games that met it."""
    possible: frozenset[tuple[str, str]]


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
        Paragraph(text=method, style="note"),
        DataTable(header=header, rows=rows) if rows else Paragraph(text="They met no gap."),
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
