"""The closing note on how the figures were made, in plain words."""

import re
from collections import defaultdict
from collections.abc import Sequence

from playtest_engine.wording import either, plural
from playtest_lab.reports.evidence import Showcase, Source
from playtest_lab.reports.model import Block, Command, DataTable
from playtest_lab.reports.voice import remark, small_print

BOTS = (
    "Bots are programs that play by the rules, thousands of times if need be. They show how long a game is, "
    "how fair it is and how many choices it has. They cannot show whether it is fun."
)
RANGES = (
    "Two numbers in brackets, or a thin line on a bar, are a range. Other games would give a slightly "
    "different figure, and 19 times in 20 such a range holds the true one."
)
_STATISTICS = re.compile(r"Student's|Welch|Clopper|interval")


def methods(showcase: Showcase) -> list[Block]:
    said = [BOTS] * bool(showcase.sources) + [RANGES] * showcase.has_ranges
    if not said:
        return []
    blocks: list[Block] = [remark(" ".join(said))]
    if rows := [list(pair) for pair in showcase.definitions.items()]:
        blocks.append(DataTable(header=["Measure", "What it means"], rows=rows))
    alike: dict[str, list[Source]] = defaultdict(list)
    for source in showcase.sources:
        # A method's first sentence says what was played. The rest is for statisticians, and stays on screen.
        opening = source.exhibit.method.partition(". ")[0].rstrip(".")
        alike["" if _STATISTICS.search(opening) else opening].append(source)
    for opening, sources in alike.items():
        blocks += _how_to_repeat(opening, sources)
    return blocks


def _how_to_repeat(opening: str, sources: Sequence[Source]) -> list[Block]:
    def named(some: Sequence[Source]) -> str:
        return f"{plural(len(some), 'experiment')} {either([str(each.number) for each in some], 'and')}"

    commands = [each for each in sources if each.command]
    said = [f"{named(sources).capitalize()}: {opening}."] * bool(opening)
    if in_notebook := [each for each in sources if each.needs_notebook]:
        said.append(f"The notebook form of this report repeats {named(in_notebook)}.")
    if commands:
        these = "This command repeats" if len(commands) == 1 else "These commands repeat"
        said.append(f"{these} {named(commands)}, with the same shuffles and rolls:")
    return [*small_print(" ".join(said)), *(Command(text=each.command) for each in commands)]
