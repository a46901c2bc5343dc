"""Numbers as a sentence gives them: no range, and no more digits than it takes to tell them apart."""

from collections.abc import Sequence


def figures(values: Sequence[float], percent: bool = False) -> list[str]:
    """Different values read differently, and only none and all read as 0% and 100%."""
    scale, largest = 100 if percent else 1, max(map(abs, values))
    fewest = 0 if percent or largest >= 100 else 1 if largest >= 1 else 2
    exact = (0, 1) if percent else (0,)
    for decimals in range(fewest, 4):
        rounded = [round(value * scale, decimals) + 0.0 for value in values]
        is_false = any(r / scale in exact and v not in exact for r, v in zip(rounded, values, strict=True))
        if not is_false and (len(set(rounded)) == len(set(values)) or decimals > fewest):
            break
    texts = (f"{each:,.{decimals}f}" if each else "0" for each in rounded)
    return [text.replace("-", "−") + "%" * percent for text in texts]


def figure(value: float, percent: bool = False) -> str:
    return figures([value], percent)[0]


def out_of(hits: float, games: int) -> str:
    """`2 of 3`, for when the games are too few for a percentage."""
    return f"{round(hits, 1):g} of {games:,}"
