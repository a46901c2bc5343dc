"""Bots written as plain functions of a view, a memory and the legal actions."""

from playtest_engine.errors import GameFault, LabError
from playtest_engine.game import Action, BotChoice, Json
from playtest_engine.wording import quoted


def ask(bot: BotChoice, view: Json, memory: Json, legal: list[Action]) -> int:
    """The id of the action that the function picks. It may return an Action, its label or its value."""
    assert bot.function
    try:
        answer = bot.function(view, memory, list(legal))
    except LabError:
        raise
    except Exception as error:
        raise GameFault(f"The bot {bot.name} raised {type(error).__name__}: {error}") from error
    for action in legal:
        if answer is action or answer == action.label or (answer is not None and answer == action.value):
            return action.id
    raise GameFault(
        f"The bot {bot.name} must return one of the legal actions it is given, not {quoted(answer)}."
    )
