"""Errors whose message is meant for the person who caused them."""


class LabError(Exception):
    """Bad input or a refused request. The message is one plain sentence that names the cause."""


class IllegalMove(LabError):
    """A move that the rules do not allow now. The game is unchanged."""


class GameChanged(LabError):
    """The game that a ref names is installed, but its rules are no longer the same."""


class GameFault(LabError):
    """A game's or bot's own code raised, or never returned."""


class EndlessGames(GameFault):
    """Under these `settings`, game after game was stopped in a chain of rules that never ends."""

    def __init__(self, message: str, settings: object = None) -> None:
        super().__init__(message)
        self.settings = settings
