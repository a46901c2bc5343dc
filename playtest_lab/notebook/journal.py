"""`lab.open_journal`: an exported journal, read with no database. Things go by their numbers in the app."""

import os
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import Request, Result
from playtest_engine.experiments.result import display_exhibit
from playtest_engine.forks import Rules
from playtest_engine.game import Json
from playtest_engine.game_ref import GameRef
from playtest_engine.local_table import replay_of
from playtest_engine.options import Settings
from playtest_lab.classroom.archives.games import read_game
from playtest_lab.classroom.archives.zip_format import MAX_ARCHIVE_BYTES, Unpacked, unpack
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.rules import RulesVersion, still_declared
from playtest_lab.classroom.journal.snapshot import Experiment
from playtest_lab.experiment_api import GameName, rerun_request
from playtest_lab.notebook import journal_frames
from playtest_lab.notebook.journal_overview import overview

T = TypeVar("T")


def read_journal(path: str | os.PathLike[str]) -> "Journal":
    if not isinstance(path, str | os.PathLike):
        raise LabError("Give open_journal the name of a journal's ZIP file, in quotes.")
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise LabError(f"{file} is a folder; if your browser unzipped the journal, zip it again.")
        with file.open("rb") as opened:
            data = opened.read(MAX_ARCHIVE_BYTES + 1)
    except FileNotFoundError:
        raise LabError(f"There is no file {file.absolute()}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise LabError(f"That file cannot be read: {getattr(error, 'strerror', error)}.") from None
    return Journal(unpack(data))


@dataclass(frozen=True, repr=False)
class StoredExperiment:
    """An experiment as the archive holds it. Anyone can edit an archive, so `rerun` is the check."""

    request: Request
    _stored: Experiment
    _games: dict[tuple[int, int], Json]

    @property
    def code(self) -> str:
        """The `lab.` call for the same numbers, to copy into a cell and change."""
        return self.request.python()

    def summary(self) -> Json:
        return self._stored.model_copy(deep=True).summary

    def exhibit(self) -> Exhibit:
        return self._stored.exhibit

    def rerun(self, game: GameName | None = None) -> Result:
        """Play the same games again. For a game of your own, give its file or class."""
        return rerun_request(self.request, game)

    def recording(self, variant: int, index: int) -> Json | None:
        """A game that the journal cites as evidence, for `replay`."""
        if (game := self._games.get((variant, index))) is None:
            return None
        players = [{"name": f"Bot {n} ({bot})", "bot": True} for n, bot in enumerate(game["bots"], 1)]
        return replay_of(game["steps"], players)

    def __repr__(self) -> str:
        return f"{self.exhibit().title}\n{self.exhibit().headline}"

    def _ipython_display_(self) -> None:
        display_exhibit(self.exhibit())


class Journal:
    """An exported journal. Its tables are DataFrames, indexed by the numbers that the app shows."""

    def __init__(self, archive: Unpacked) -> None:
        self._archive = archive
        self._journal = journal = assemble(archive.record)
        self.title = journal.title
        self.versions = journal_frames.versions(journal)
        self.bugs = journal_frames.bugs(journal)
        self.patches = journal_frames.patches(journal)
        self.playtests = journal_frames.playtests(journal)
        self.surveys = journal_frames.surveys(journal)
        self.paper_results = journal_frames.paper_results(journal)
        self.notes = journal_frames.notes(journal)
        self.reviews = journal_frames.reviews(journal)
        self.experiments = journal_frames.experiments(journal)

    @property
    def game(self) -> str | None:
        """The game's id, or None for a paper prototype."""
        return self._journal.game_id

    def options(self, version: int | None = None) -> Settings:
        """A version's options, by default the current one's, for `options=` or `patch=`."""
        rules = self._version(version)
        if rules.game is None:
            raise LabError("This is a paper prototype, so it has no options for bots to follow.")
        if rules.has_sentences:
            raise LabError(
                f"Version {rules.number} has sentences of its own, which its options would leave out. "
                f"Use .rules({rules.number}) in place of the game: every experiment accepts it."
            )
        return dict(rules.settings)

    def rules(self, version: int | None = None) -> Rules:
        """A version, by default the current one, to give `play` or any experiment in place of a game."""
        rules = self._version(version)
        if rules.game is None:
            raise LabError("This is a paper prototype, so it has no rules for bots to follow.")
        game = load_game(rules.game)
        return Rules(game, still_declared(game, rules.settings), rules.name, rules.house_rules)

    def rulebook(self, version: int | None = None) -> str:
        """A version's rules in words, to print."""
        return self._version(version).rulebook

    def experiment(self, number: int) -> StoredExperiment:
        """A row of `experiments`, with its charts and tables."""
        found = _numbered(dict(enumerate(self._journal.experiments, 1)), number, "experiment")
        games = {
            (game["variant"], game["game_index"]): game
            for game in self._archive.simulated
            if game["experiment_id"] == found.id
        }
        return StoredExperiment(Request.model_validate(found.request), found, games)

    def recording(self, number: int) -> tuple[GameRef, Json]:
        """A playtest's game and moves, for `replay`."""
        playtest = _numbered({each.number: each for each in self._journal.playtests}, number, "playtest")
        for place, table in enumerate(self._archive.tables, 1):
            if isinstance(table, dict) and table.get("id") == playtest.table_id:
                game, _, _ = read_game(table, place)
                players = [{"name": seat.name, "bot": seat.kind != "person"} for seat in game.seats]
                ref = self._journal.version(playtest.version_id).game or GameRef(game.game_id)
                return ref, replay_of(table["steps"], players)
        raise LabError(f"The archive does not hold the moves of playtest {number}.")

    def _version(self, number: int | None) -> RulesVersion:
        if number is None:
            return self._journal.current
        return _numbered({each.number: each for each in self._journal.versions}, number, "version")

    def __repr__(self) -> str:
        return f"{self.title}\n{overview(self._journal).headline}"

    def _ipython_display_(self) -> None:
        display_exhibit(overview(self._journal))


def _numbered(things: dict[int, T], number: Any, what: str) -> T:
    if isinstance(number, Integral) and not isinstance(number, bool) and int(number) in things:
        return things[int(number)]
    if not things:
        raise LabError(f"This journal has no {what}s.")
    raise LabError(f"This journal has no {what} {number!r}; they run from {min(things)} to {max(things)}.")
