"""What a bug can say would show it, and so what a prediction can be about, in a student's words."""

from dataclasses import dataclass

from playtest_engine.experiments.metrics import GAP, WAIT, Metric, metrics_for
from playtest_engine.game import Game
from playtest_engine.options import Settings
from playtest_engine.wording import in_words

OWN = "count:"
"""Before the id of one of a game's own metrics."""
POINTS = (2, 5, 10, 20, 40)


@dataclass(frozen=True)
class Concern:
    id: str
    name: str
    meaning: str
    metric: str
    """Its id in a summary's `metrics`. Empty for those worked out from several, or from other games."""
    down: str
    up: str
    """What to call a fall and a rise of its figure."""
    sizes: tuple[float, ...] = POINTS
    """The rough sizes that a prediction may pick. For a share, they are percentage points."""
    percent: bool = True


# fmt: off
STANDARD = {each.id: each for each in (
    Concern("length", "Length", "How long a game lasts.",
            "length", "Shorter", "Longer", (1, 2, 3, 5, 10, 25, 100), False),
    Concern("fairness", "Fairness", "How much more than a fair share of the wins the best seat takes.",
            "", "Fairer", "Less fair"),
    Concern("choices", "Choices", "How many things a player can choose from in one move.",
            "choices", "Fewer choices", "More choices", (0.5, 1, 2, 3, 5, 10), False),
    Concern("luck", "Luck", "How little careful play helps. At 100% it does no better than random play. "
            "At 0% it always does better.", "", "Less luck", "More luck"),
    Concern("comebacks", "Comebacks", "How often the player who leads at half-time loses.",
            "comebacks", "Fewer comebacks", "More comebacks"),
    Concern("waiting", "Waiting", "How many moves go by before a player has something to decide again.",
            WAIT, "Less waiting", "More waiting", (0.5, 1, 2, 3, 5, 10), False),
    Concern("gaps", "A gap in the rules", "How often a game reaches a point where the rules do not say what "
            "happens.", GAP, "Fewer gaps", "More gaps", (*POINTS, 80)),
    Concern("unfinished", "Unfinished games", "How often a game goes on until it is stopped, with no winner.",
            "unfinished", "Fewer unfinished", "More unfinished", (*POINTS, 80)),
    Concern("ties", "Ties", "How often more than one player wins.", "ties", "Fewer ties", "More ties"),
    Concern("score", "Score", "The score at the end of a game.",
            "score", "Lower", "Higher", (1, 3, 10, 30, 100, 300, 1000), False),
)}
# fmt: on
ON_PAPER = ("length", "fairness", "unfinished", "ties", "score")
"""What the records of games at a real table can show."""


def concerns_for(game: Game | None, settings: Settings) -> dict[str, Concern]:
    """Those that can be measured for these rules, by id. Without bots, only people's records measure."""
    if game is None or not game.capabilities.has_bots:
        return {name: STANDARD[name] for name in ON_PAPER}
    metrics = metrics_for(game, settings)
    ids = {metric.id for metric in metrics}
    derived = {"luck": True, "fairness": game.seats(settings) > 1}
    found = [each for each in STANDARD.values() if derived.get(each.id, each.metric in ids)]
    return {each.id: each for each in (*found, *(own_concern(metric) for metric in metrics if metric.own))}


def own_concern(metric: Metric) -> Concern:
    return _count(metric.id, metric.label, metric.definition, metric.kind == "share")


def concern_named(concern_id: str, name: str = "", percent: bool = False) -> Concern:
    """From what was stored, when the game may have changed or gone."""
    metric = concern_id.removeprefix(OWN)
    return STANDARD.get(concern_id) or _count(metric, name or in_words(metric), "", percent)


def _count(metric: str, name: str, meaning: str, percent: bool) -> Concern:
    sizes = POINTS if percent else (0.5, 1, 2, 5, 10, 25)
    return Concern(OWN + metric, name, meaning, metric, "Lower", "Higher", sizes, percent)
