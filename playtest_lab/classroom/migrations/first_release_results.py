"""Corrects the results of release 1.0, in a database or an archive, where they would mislead.

They did not say which rules in words the bots had played without, they judged a patch by playing the same
rules twice, they did not say when games were too few, and their suggestions were not checked for new flaws.
No figure is changed.
"""

from collections.abc import Sequence
from copy import deepcopy

from playtest_engine.experiments import qualifiers
from playtest_engine.game import Json

UNCHECKED = "These patches were not checked for new problems; run this again before you use one."


def corrected(experiment: Json, worded_rules: Sequence[list[str]]) -> Json:
    """The `request`, `summary` and `exhibit`. `worded_rules` has those of each version that it names."""
    parts = deepcopy({name: experiment.get(name) for name in ("request", "summary", "exhibit")})
    request, summary, exhibit = (part or {} for part in parts.values())
    variants = request["variants"]
    if exhibit and request["kind"] == "compare":
        _withdraw_verdicts(variants, summary, exhibit)
    if exhibit and summary.get("suggestions"):
        exhibit["headline"] += f" {UNCHECKED}"
    if exhibit and (few := qualifiers.too_few_games(request.get("games"))):
        summary["too_few_games"] = few
        exhibit["headline"] = f"{few} {exhibit['headline']}"
    if len(worded_rules) == len(variants) and (sentence := qualifiers.played_without(worded_rules)):
        names = [each["label"] for each, rules in zip(variants, worded_rules, strict=True) if rules]
        for variant, rules in zip(variants, worded_rules, strict=True):
            variant |= {"label": qualifiers.marked(variant["label"], rules), "worded_rules": rules}
        if exhibit:
            summary["played_without"] = sentence
            exhibit["title"] = _marked_title(exhibit["title"], names)
            exhibit["headline"] = f"{sentence} {exhibit['headline']}"
    return parts


def _marked_title(title: str, names: list[str]) -> str:
    """A comparison's title quotes its versions, and the mark must follow the right one."""
    marked = title
    for name in names:
        marked = marked.replace(f"“{name}”", f"“{name}{qualifiers.MARK}”")
    return marked if marked != title else title + qualifiers.MARK


def _withdraw_verdicts(variants: list[Json], summary: Json, exhibit: Json) -> None:
    base, *others = variants
    for n, variant in enumerate(others, 1):
        if variant["settings"] != base["settings"]:
            continue
        label, alone = variant["label"], len(others) == 1
        lines = exhibit["headline"].split("\n")
        lines = [f"{label}: {qualifiers.SAME_RULES}" if x.startswith(f"{label}: ") else x for x in lines]
        exhibit["headline"] = qualifiers.SAME_RULES if alone else "\n".join(lines)
        for grid in exhibit.get("grids", []):
            if grid["header"][-1:] == ["Verdict"] and (alone or grid["title"] == f"What changed in {label}"):
                grid["rows"] = [[*row[:-1], "no game differed"] for row in grid["rows"]]
        played = [*summary.get("versions", [])[n : n + 1], *([summary.get("patched", {})] if n == 1 else [])]
        for change in (change for each in played for change in each.get("changes", {}).values()):
            change |= {"verdict": "identical", "more_games": 0}
