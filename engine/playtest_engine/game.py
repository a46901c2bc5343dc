"""The `Game` protocol: all that the rest of the product sees of a game.

Seats count from 0 in code and stored data, and from 1 wherever a person reads them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeAlias

from playtest_engine.arguments import as_mapping, as_text
from playtest_engine.errors import LabError
from playtest_engine.game_ref import GameRef
from playtest_engine.line_counts import LineCounter
from playtest_engine.options import Option, Options, Settings, read_pairs, read_values, unknown
from playtest_engine.printed_rules import fill_rulebook
from playtest_engine.rows import Rows

PUBLIC = -1
"""The viewer who sits in no seat."""
EVERYTHING = -2
"""The viewer who sees every secret. Only for games that are over."""
MAX_SEED = 2**63 - 1
NO_BOTS = (
    "Bots cannot play this game yet, because its rulebook does not say how to play. People can play it at a "
    "free table. For bots and experiments, add “On your turn:” or “Each round:”, with sentences under it."
)

Json: TypeAlias = dict[str, Any]
Move: TypeAlias = Sequence[int]
"""One action, or the several that compose one move, such as an offer built a loop at a time."""
FREE_MOVE = -1
"""Starts a move that no rule offers, which any seat may make at any time in a game that takes such moves."""


def is_free_move(move: Move) -> bool:
    return len(move) > 0 and move[0] == FREE_MOVE


@dataclass(frozen=True)
class Action:
    id: int
    label: str
    value: Any = None
    """What a plain game's own `actions` listed, given to bots written as functions."""


@dataclass(frozen=True)
class Event:
    """Something that happened. `text` names seats as `{seat:0}`, and is empty if it needs no telling."""

    kind: str
    seat: int
    numbers: tuple[int, ...]
    text: str
    viewers: tuple[int, ...]
    """The seats that learn of it, with PUBLIC and EVERYTHING where they do too."""
    changes: tuple[Json, ...] = field(default=(), hash=False)
    """What it did to the pieces, for a board that acts it out."""


@dataclass(frozen=True)
class Outcome:
    finished: bool
    """False if the game reached its cap or was stopped; it then has no winner."""
    winners: tuple[int, ...]
    length: int
    score: float | None = None


@dataclass(frozen=True)
class Measure:
    """A game's own metric: the counter `count` per game, or as a share of the counter `per`."""

    id: str
    label: str
    definition: str
    count: str
    per: str = ""
    rule: bool = False
    """True if this counts a rule coming into play, so that zero is worth reporting."""
    group: str = ""
    """Measures of one group belong in one chart, under this title."""
    applies: Callable[[Any], bool] | None = None
    """Given the rules, whether the options in force leave this anything to count."""


@dataclass(frozen=True)
class Bot:
    name: str
    help: str
    parameters: Mapping[str, Option] = field(default_factory=dict)
    cost: float = 1e-5
    """Rough seconds for a simulated game with this bot in every seat, at default parameters."""


@dataclass(frozen=True)
class BotChoice:
    """A bot with its parameters, written `distracted:attention=0.7`."""

    name: str
    values: Settings = field(default_factory=dict)
    function: Callable[[Json, Json, list[Action]], Any] | None = None
    """A bot in plain Python: its view, its own memory and the legal actions give an action."""

    def __str__(self) -> str:
        return ":".join([self.name, *(f"{name}={value}" for name, value in self.values.items())])


@dataclass(frozen=True, kw_only=True)
class About:
    """What a game says of itself."""

    id: str
    title: str
    goal: str
    credit: str = ""
    kind: str = ""
    unit: str = "turn"
    """What length is counted in."""
    version: str = "1"
    """Changes whenever the same seed and moves would give another game."""
    bots_version: str = "1"
    """Changes whenever the same seed would give other moves by any of its bots, `search` included."""
    keeps_score: bool = False
    has_positions: bool = False
    presets: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    preset_names: Mapping[str, str] = field(default_factory=dict)
    """What people call a preset whose id would not tell them."""
    opponents: tuple[str, ...] = ("random",)
    """Bots for the other seats of a person's table; the last one repeats."""
    default_bot: str = "random"
    """Plays experiments unless others are named."""
    best_bot: str = "search"
    """The strongest bot, which also gives hints."""
    house_rules: Mapping[str, str] = field(default_factory=dict)
    """The options that switch a house rule on, each with what to call that rule."""
    targets: str = ""
    """What the form for a suggestion starts with. A patch to the default rules must meet them."""


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a game can do, so that no code asks what class it is. Each default is the cautious one."""

    trusted: bool = False
    """No code of a student's runs, and every call returns. Such games may share a worker process."""
    compiled: bool = False
    """`prepare` builds machine code, which `simulate` runs without Python's global lock."""
    own_board: bool = False
    """`Game.folder` holds `board.js` and `board.css`. Other games get the generic board."""
    can_redeal: bool = True
    """`Match.redealt` works. Bots that search and the checks for leaks depend on it."""
    free_text_log: bool = False
    """The log may tell a player something that no view holds, so it cannot be checked for leaks."""
    has_bots: bool = True
    """False for a free table, whose rules only its players know. `Game.bots` is then empty."""


class Match(ABC):
    """One game in progress."""

    use_compiled: bool = True
    """Whether bots may use compiled code. The conformance checks turn it off, to compare the two forms."""

    @abstractmethod
    def due(self) -> list[int]:
        """The seats that may move now; none once the game is over."""

    @abstractmethod
    def actions(self, seat: int) -> list[Action]:
        """What `seat` may do next. For a composed move, these are its first steps."""

    @abstractmethod
    def play(self, seat: int, move: Move) -> None:
        """Make one whole move, or raise IllegalMove and change nothing."""

    @abstractmethod
    def take_events(self) -> list[Event]:
        """What happened since the last call, the set-up included."""

    @abstractmethod
    def view(self, viewer: int) -> Json:
        """What a seat, PUBLIC or EVERYTHING sees."""

    @abstractmethod
    def prompt(self, seat: int) -> str:
        """One sentence telling a seat that is due what to do."""

    @abstractmethod
    def bot_move(self, seat: int, bot: BotChoice) -> list[int]:
        """The whole move that `bot` would make in `seat`, without making it."""

    @abstractmethod
    def length(self) -> int: ...

    @abstractmethod
    def outcome(self) -> Outcome | None: ...

    @abstractmethod
    def standing(self, seat: int) -> float | None:
        """How well `seat` is doing, higher being better; None if the game does not say."""

    @abstractmethod
    def counters(self) -> Mapping[str, float]:
        """The game's own counters so far, named as in `Game.counter_names`."""

    @abstractmethod
    def components(self) -> object:
        """Something that no move changes, such as the sorted cards; None if the game does not say."""

    @abstractmethod
    def copied(self) -> Self:
        """The same position, with no events waiting and bots that remember nothing."""

    @abstractmethod
    def redealt(self, seat: int, seed: int) -> Self:
        """A copy in which what `seat` cannot know is guessed afresh."""

    def scene(self, viewer: int) -> Json:
        """What the board draws for a viewer. It is stored with each move."""
        return self.view(viewer)

    def passing_move(self, seat: int) -> list[int] | None:
        """The move that declines, if `seat` is due only to react to another player."""
        return None

    def known_to(self, seat: int) -> object:
        """All that `seat` knows, as a value that can be compared. A redeal must leave it equal."""
        return self.view(seat)

    def with_one_secret_changed(self, seat: int, seed: int) -> list[tuple[str, Self]]:
        """Copies that differ in a secret which `redealt` leaves alone, each with that secret's name."""
        return []

    def choices(self, seat: int) -> int:
        """How many actions a seat that is due has."""
        return len(self.actions(seat))

    def score(self) -> float | None:
        return None

    def is_one_side(self) -> bool:
        """Whether its winners are one team, and so not tied."""
        return False

    def is_endless(self) -> bool:
        """Whether it was stopped in a chain of rules that never ends."""
        return False

    def position(self) -> str | None:
        """The position as text, for games that have such a form."""
        return None


class Game(ABC):
    """A game's rules, options and bots."""

    about: About
    capabilities = Capabilities()
    rules_type: type[Options]
    rulebook_template: str
    bots: Mapping[str, Bot]
    measures: Sequence[Measure] = ()
    counter_names: Sequence[str] = ()
    has_standing: bool = True
    outside_luck: str = ""
    """Where its code takes luck that the seed does not fix, if it does."""
    folder: Path | None = None
    """Holds its cover, its `example.yaml` and any board of its own."""

    @abstractmethod
    def start(self, settings: Settings, seed: int, index: int = 0, position: str | None = None) -> Match:
        """Game `index` of `seed`, from its set-up or from a position written as text."""

    @abstractmethod
    def simulate(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, first: int, count: int, rotate: bool
    ) -> Rows:
        """Bots play games `first` to `first + count - 1`. The call cannot be interrupted."""

    @abstractmethod
    def trace(
        self, settings: Settings, bots: Sequence[BotChoice], seed: int, index: int, rotate: bool
    ) -> list[tuple[int, list[int]]]:
        """Each seat and move of simulated game `index`."""

    @property
    def ref(self) -> GameRef:
        """What `catalog.load_game` needs to give this game again, in any process."""
        return GameRef(self.about.id, self.about.version)

    @property
    def build_name(self) -> str:
        """Names what `prepare` compiles. Games that share their compiled code share this name."""
        return self.about.id

    def is_ready(self) -> bool:
        """False while `simulate` would first have to compile."""
        return True

    def prepare(self) -> None:  # noqa: B027 (most games have nothing to prepare)
        """Compile, or load what was compiled. Afterwards bots at tables use the compiled code too."""

    @property
    def options(self) -> dict[str, Option]:
        return self.rules_type.declared()

    @property
    def defaults(self) -> Settings:
        return {name: option.default for name, option in self.options.items()}

    def settings(self, preset: str | None = None, options: Mapping[str, object] | None = None) -> Settings:
        """Every option's value: the defaults, then `preset`, then `options`. Refuses impossible ones."""
        title, declared = self.about.title, self.options
        if as_text(preset, "preset") is not None and preset not in self.about.presets:
            raise unknown(f"{title} has no preset", preset, self.about.presets)
        given = {**(self.about.presets[preset] if preset else {}), **as_mapping(options, "options")}
        values = self.defaults | read_values(declared, given, title, "option")
        if conflict := self.rules_type.of(values).conflict():
            raise LabError(conflict)
        return values

    def seats(self, settings: Settings) -> int:
        return int(getattr(self.rules_type.of(settings), "players", 1))

    def rulebook(self, settings: Settings) -> str:
        """The rules for these settings, as text for `read_rulebook`."""
        values = self.settings(options=settings)
        return fill_rulebook(self.rulebook_template, self.rules_type.of(values), values)

    def fair_shares(self, settings: Settings) -> list[float]:
        """Each seat's share of the wins, if every side has the same chance."""
        return [1 / self.seats(settings)] * self.seats(settings)

    def worded_rules(self, settings: Settings) -> list[str]:
        """Its rules that only people can follow. Every result says that bots played without them."""
        return []

    def bot_cost(self, name: str) -> float:
        """`Bot.cost`, or a better figure where the game can work one out. It never comes from a clock."""
        return self.bots[name].cost

    def line_counters(self, settings: Settings) -> list[LineCounter]:
        """For a game written as sentences: its possible gaps, and the sentences in force."""
        return []

    def require_bots(self) -> None:
        if not self.capabilities.has_bots:
            raise LabError(NO_BOTS)

    def bot(self, written: str | BotChoice | Callable[..., Any]) -> BotChoice:
        self.require_bots()
        if isinstance(written, BotChoice):
            return written
        if callable(written):
            return BotChoice(getattr(written, "__name__", "bot"), function=written)
        name, *pairs = (part.strip() for part in str(written).split(":"))
        if name not in self.bots:
            raise unknown(f"{self.about.title} has no bot", name, self.bots)
        parameters = self.bots[name].parameters
        return BotChoice(name, read_values(parameters, read_pairs(pairs), f"The {name} bot", "parameter"))

    def lineup(self, settings: Settings, written: Sequence[Any] | None = None) -> list[BotChoice]:
        """A bot for each seat, from one for each seat or one for all."""
        seats = self.seats(settings)
        bots = [self.bot(each) for each in written or [self.about.default_bot]]
        if len(bots) not in (1, seats):
            raise LabError(f"Name one bot for all seats or one for each of the {seats}, not {len(bots)}.")
        return bots * seats if len(bots) == 1 else bots


def cap_option(unit: str, options: Container[str]) -> str | None:
    """The name of the option that limits a game's length."""
    return next((name for name in (f"max_{unit}s", "max_turns", "max_actions") if name in options), None)


def check_seed(seed: int) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed <= MAX_SEED:
        raise LabError(f"The seed must be a whole number from 0 to {MAX_SEED}.")
    return seed
