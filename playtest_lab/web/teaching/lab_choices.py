"""What the lab form offers: games and rulebooks, a game's options and bots, and the classes to change."""

from typing import Any

from playtest_engine.catalog import all_games, load_game, rulebook_of
from playtest_engine.errors import LabError
from playtest_engine.experiments.target_checks import target_names
from playtest_engine.game import Game
from playtest_engine.language.files import ref_of_text, template_ref
from playtest_lab.classroom import journal, people, teaching
from playtest_lab.classroom.journal.card_photos import names_in
from playtest_lab.classroom.journal.rules import is_own_game
from playtest_lab.classroom.journal.templates import TEMPLATES
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.teaching import LabFile, lab_rulebooks
from playtest_lab.classroom.teaching.lab import ANY_GAME, LAB_GAME, PAPER
from playtest_lab.web.context import actor, store

PHOTOS = (
    "This rulebook has photos, and a lab does not carry them. Students get those cards and spaces with their "
    "names, colors, icons and text, but no photo."
)


def games_on_offer() -> list[dict[str, Any]]:
    """A value with a colon is a rulebook, which `chosen_rulebook` fetches."""
    mine = [
        each for each in journal.list_journals(store(), actor()) if each.game_id and is_own_game(each.game_id)
    ]
    groups = {
        "Games on this server": [(key, game.about.title) for key, game in all_games().items()],
        "Each group's own game": [
            (PAPER, "A game that they make, with no code"),
            (ANY_GAME, "Any game that plays on a screen"),
        ],
        "Your games from Make a game": [(f"version:{each.current_version_id}", each.title) for each in mine],
        "Templates": [
            (f"template:{key}", each.title) for key, each in TEMPLATES.items() if key not in all_games()
        ],
    }
    return [{"label": label, "choices": choices} for label, choices in groups.items() if choices]


def chosen_rulebook(source: str) -> lab_rulebooks.LabRulebook:
    kind, _, name = source.partition(":")
    if kind == "template":
        return lab_rulebooks.from_template(name)
    return lab_rulebooks.from_version(journal.get_version(store(), actor(), name))


def about_game(name: str, rulebook: str) -> dict[str, Any]:
    """The lists behind `FormField.from_game`. A rulebook with a fault has none, and a note."""
    notes = [PHOTOS] if names_in(rulebook) else []
    try:
        game = (
            load_game(ref_of_text(rulebook, LAB_GAME + name)) if rulebook.strip() else all_games().get(name)
        )
    except LabError as error:
        game, notes = None, [f"This rulebook cannot be played yet. {str(error).splitlines()[0]}", *notes]
    players = game or load_game(template_ref("blank"))
    in_sentences = rulebook_of(players)
    bots = dict.fromkeys([*players.bots, *(in_sentences.bots if in_sentences else ())])
    return {"notes": notes, "bots": [(bot, bot) for bot in bots], **(_lists(game) if game else {})}


def _lists(game: Game) -> dict[str, Any]:
    unit = game.about.unit
    measures = target_names(game, game.settings())
    return {
        "title": game.about.title,
        "presets": [(name, name) for name in game.about.presets],
        "options": [(name, each.label) for name, each in game.options.items()],
        "values": {
            name: {
                "usual": str(each.default),
                "choices": each.choices,
                "hint": each.help if each.choices else f"{each.help} From {each.low:g} to {each.high:g}.",
            }
            for name, each in game.options.items()
        },
        "measures": f"This game's length is counted in {unit}s. Bots measure: {', '.join(measures)}.",
    }


def other_copies(course: people.ClassInfo, file: LabFile) -> list[dict[str, Any]]:
    """Assignments of the same lab. One that was edited apart, or is over in another class, is not ticked."""
    me, found = actor(), []
    lab_id = teaching.get_assignment(store(), me, file.id).lab_id if file.kind == "assigned" else file.id
    for each in people.list_classes(store(), me):
        for info in teaching.list_assignments(store(), me, each.id):
            if info.lab_id == lab_id and info.id != file.id:
                differs = teaching.get_lab(store(), me, info.id).source != file.source
                over = info.released or info.withdrawn or info.is_late("", now())
                label = f"Also change it for {each.name}" + " (this replaces a copy that differs)" * differs
                usual = not differs and (not over or (each.id == course.id and file.kind == "own"))
                found.append({"id": info.id, "label": label, "ticked": usual})
    return found
