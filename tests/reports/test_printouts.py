import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from playtest_engine.catalog import built_in_games, template_ref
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
