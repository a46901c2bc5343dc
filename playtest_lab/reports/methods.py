"""The closing note on how the figures were made, in plain words."""

import re
from collections import defaultdict

from playtest_engine.wording import either, plural
from playtest_lab.reports.evidence import Showcase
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
    # A method's first sentence says what was played. The rest is for statisticians, and stays on screen.
    played: dict[str, list[str]] = defaultdict(list)
    for source in showcase.sources:
        opening = source.exhibit.method.partition(". ")[0].rstrip(".")
        if opening and not _STATISTICS.search(opening):
            played[opening].append(str(source.number))
    for opening, numbers in played.items():
        blocks += small_print(f"{plural(len(numbers), 'Experiment')} {either(numbers, 'and')}: {opening}.")
    if rows := [list(pair) for pair in showcase.definitions.items()]:
        blocks.append(DataTable(header=["Measure", "What it means"], rows=rows))
    if commands := [
        f"{each.command}  # Experiment {each.number}" for each in showcase.sources if each.command
    ]:
        blocks += small_print(
            "A seed fixes every shuffle and roll, so these commands give the same numbers again."
        )
        blocks += [Command(text=each) for each in commands]
    if any(each.needs_notebook for each in showcase.sources):
        blocks += small_print("The notebook form of this report plays the group's own sentences again.")
    return blocks
