"""The sample class's own game: made, played, patched and reviewed. The people's words are made up."""

from collections.abc import Sequence

from playtest_engine.experiments import Request
from playtest_engine.experiments.forecasts import Forecast
from playtest_lab.classroom import experiments, journal, tables
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.predictions import Prediction
from playtest_lab.classroom.store import Store

RULEBOOK = """Game: Pearl Divers
Goal: Bring up 25 points of treasure. Dive on for more, or come up before a shark finds you.
Players: 2 to 4, usually 3

Pieces:
  A deck with these cards:
    16 "Shell" cards with value 1.
    10 "Pearl" cards with value 3.
    4 "Chest" cards with value 6.
    10 "Shark" cards with value 0.
  "Shell" cards show the color "teal" and the icon "wave".
  "Pearl" cards show the color "purple" and the icon "gem".
  "Chest" cards show the color "orange" and the icon "chest".
  "Shark" cards show the color "red", the icon "fish" and the text "Lose your net.".
  A discard pile, face up.
  Each player has a face-up pile called their net.
  Each player has a score, starting at 0.

On your turn:
  Repeat:
    Draw a card into your net.
    If the number of Shark cards in your net is at least 1:
      Move your net to the discard pile.
      End your turn.
    Choose one:
      "Dive deeper"
      "Come up":
        Add the total value of your net to your score.
        Move your net to the discard pile.
        End your turn.

When the deck runs out, shuffle the discard pile into it.
When your score is at least 25, you win.
"""
REVIEW = {
    "understood": "Draw until you are afraid, then come up.",
    "confused": "We did not know whether we may count the sharks in the discard pile.",
    "enjoyed": "Diving on with a chest and one shark already in the net.",
    "suggestion": "Give the player in last place a reason to take a bigger risk.",
}


def make_own_game(store: Store, makers: Sequence[Actor], visitor: Actor) -> None:
    author = makers[0]
    first = journal.start_game(store, author, RULEBOOK)
    moment = {"kind": "moment", "table_id": tables.play_out(store, makers, first.id, 1), "move": 2}
    happened = "A shark on the first card ends the turn before I have chosen anything."
    bug = journal.log_bug(
        store, author, first.id, happened, "A choice in every turn.", "pacing", evidence=[moment]
    )
    prediction = Prediction(
        "Fewer dives are lost, so scores grow faster.",
        Forecast(metric="length", direction="down", size=10, unit="turn"),
    )
    text = RULEBOOK.replace("net is at least 1", "net is at least 2").replace(
        "Lose your net.", "With two sharks, lose your net."
    )
    patch = journal.add_patch(
        store, author, first.id, {}, prediction, [bug], "The first shark only warns", text=text
    )
    # On a first start the rules are still to be compiled, and the demo should not wait for that.
    if tables.playable(first).is_ready():
        compare(store, author, first, patch, "random")
    journal.publish(store, author, patch.version.id, "Our own game. Is coming up ever a hard choice?")
    journal.add_review(store, visitor, patch.version.id, REVIEW)


def compare(
    store: Store, author: Actor, base: journal.RulesVersion, patch: journal.NewPatch, bot: str
) -> str:
    """A short test of a patch, attached to it. Gives the result's headline."""
    both = [base, patch.version]
    variants = [each.variant() for each in both]
    request = Request(
        kind="compare",
        game=base.game_id or "",
        variants=variants,
        bots=[bot],
        games=2000,
        explain=False,
    )
    run = experiments.run_now(store, author, base.journal_id, request, [each.id for each in both])
    journal.attach(store, author, patch.entry_id, {"kind": "experiment", "experiment_id": run.id})
    return run.exhibit.headline if run.exhibit else ""
