import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from playtest_engine.catalog import built_in_games, template_ref
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.materials import materials_of
from playtest_lab.classroom import journal
from playtest_lab.reports.printouts import print_and_play, sheet_rules


def sections(store, actor, version):
    parts = re.split(r"(?m)^# (.*)\n", sheet_rules(journal.printable(store, actor, version.id)))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@pytest.mark.parametrize("game_id", built_in_games())
def test_the_sheet_of_a_built_in_game_opens_with_goal_players_and_materials(store, room, game_id):
    version = journal.version_for(store, room.ana, game_id)
    sheet = sections(store, room.ana, version)
    assert list(sheet)[:3] == ["Goal", "Players", "Materials"]
    assert sheet["Players"].startswith(f"{version.settings.get('players', 1)} player")
    assert all(
        line in "# " + "\n# ".join(map("\n".join, sheet.items())) for line in version.rulebook.splitlines()
    )


def test_the_sheet_of_a_paper_game_has_its_details(store, room):
    details = {"goal": "Be last.", "players": "3 to 5", "materials": "# 2 spoons"}
    version = journal.start_paper_prototype(store, room.ana, "Spoons", "Grab one.", **details)
    sheet = sections(store, room.ana, version)
    assert sheet == {
        "Goal": "Be last.\n",
        "Players": "3 to 5\n",
        "Materials": "2 spoons\n",
        "Rules": "Grab one.",
    }
    assert len(PdfReader(io.BytesIO(print_and_play(store, room.ana, version.id, "a4")[1].data)).pages) == 1


def test_cards_are_printed_with_their_photo_and_all_of_a_long_text(store, room):
    text, out = template_ref("draft").source, io.BytesIO()
    first = journal.start_game(store, room.ana, text)
    Image.new("RGB", (90, 60), "red").save(out, "PNG")
    name, long = journal.add_card_photo(store, room.ana, first.id, out.getvalue()), "Take #one. " * 35 + "End"
    looks = f"""  "Apple" cards show the photo "{name}" and the text "{long}".
  "Melon" cards show the icon "star" and the photo "{"0" * 16}".
  Each player has a hand"""
    journal.add_patch(
        store,
        room.ana,
        first.id,
        {},
        "Nicer.",
        title="looks",
        text=text.replace("  Each player has a hand", looks),
    )
    version = journal.list_versions(store, room.ana, first.journal_id)[-1]
    file, printed = print_and_play(store, room.ana, version.id, "letter")
    rules, apples, *_, last = PdfReader(io.BytesIO(printed.data)).pages
    assert file == "market-day-v2-print-and-play.pdf" and rules.mediabox.height == 792
    assert "60 cards for the deck" in rules.extract_text() and name not in rules.extract_text()
    assert " ".join(apples.extract_text().split()).count(long) == 9
    assert (bool(apples.images), bool(last.images)) == (True, False)
    assert printed.warnings[0].startswith("Left out 1 photo")


def test_a_race_with_no_goal_line_prints_its_goal_and_its_finish(store, room):
    version = journal.start_game(store, room.ana, template_ref("ladders").source)
    assert (
        sections(store, room.ana, version)["Goal"] == "- When your pawn lands on the last space, you win.\n"
    )
    track = PdfReader(io.BytesIO(print_and_play(store, room.ana, version.id, "a4")[1].data)).pages[-1]
    assert "You win" in track.extract_text()


FARM = """Game: Farm
Players: 2
Pieces:
  A track of 12 spaces.
  A die called the sky with the faces sun, sun, "#rain *x*" and snow.
  A die called the market with the faces 0, 0, 1, 1, 2, 3, 5 and 8.
  Each player has a pawn on space 1.
  Each pawn has a health, starting at 3.
  Each player has 125 coins.
  Each player has a secret bid, from 0 to 5.
  A season (summer or thunderstorms).
  A player called the judge.
  A card called the prize.
On your turn:
  Move your pawn forward 1 space.
When your pawn lands on space 3, 5 or 7, gain 1 coin.
When your pawn passes space 9, gain 2 coins.
When your pawn lands on the last space, you win.
"""


def test_a_rule_about_several_spaces_is_printed_on_each():
    [track] = materials_of(rulebook_game(FARM), {}).tracks
    assert {each.label: each.notes for each in track.spaces[1:] if each.notes} == {
        **dict.fromkeys("357", ("Gain 1 coin",)),
        "9": ("See the rules",),
        "12": ("You win",),
    }


def test_counters_get_tracks_and_custom_dice_a_table(store, room):
    box = materials_of(rulebook_game(FARM), {})
    starts = {(each.name, each.seat): [s.boxes[s.start] for s in each.scales] for each in box.counters}
    assert starts == {
        **{("coins", seat): ["5", "20", "100"] for seat in (1, 2)},
        **{("bid", seat): ["0"] for seat in (1, 2)},
        ("season", 0): ["summer"],
        ("judge", 0): ["nobody"],
    }
    assert {chip.name for chip in box.chips} == {"health"}
    assert [each.faces for each in box.dice] == [
        ("sun", "sun", "#rain *x*", "snow", "Roll again", "Roll again"),
        tuple("00112358"),
    ]
    printed = print_and_play(store, room.ana, journal.start_game(store, room.ana, FARM).id, "letter")[1]
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(printed.data)).pages]
    sheet = next(page for page in pages if "cut out the round chips" in page)
    assert all(words in sheet for words in ("#rain *x*", "Seat 2: coins", "Hide this"))
