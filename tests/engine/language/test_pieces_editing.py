"""The table of cards, the painted boards and renaming, as changes to a text."""

import difflib
from pathlib import Path

import pytest

from playtest_engine import language
from playtest_engine.errors import LabError
from playtest_engine.language.editing.operations import OPERATIONS
from playtest_engine.language.editing.rename import name_at
from playtest_engine.language.faces import face_of
from playtest_engine.language.files import template_ref
from playtest_engine.language.game import rulebook_game
from playtest_engine.language.materials import materials_of
from playtest_engine.language.problems import RulebookError
from playtest_engine.language.text.reader import read

DIVE = """Game: Treasure Dive
Goal: Bring up gold, and mind the sharks.
Players: 2 to 4, usually 3

Pieces:
  A deck with these cards:  # the sea
    20 "Coin" cards with value 1.  # common
    8 "Shark" cards:
      Lose 1 gem.
    2 "Wave" cards with cost 2, gain 1 gem.
  A discard pile, face up.
  Each player has a face-up pile called their net.
  Each player has 3 gems and a turn count, starting at 0.

On your turn:
  Draw a card to your net.
  If it is a Shark:
    Discard all Sharks in your net.
    End your turn.
  If it is a Coin, gain 2 gems.
  Choose one:
    "Shark"
    "Rest": Take an extra turn.

When you have 30 gems, you win.
""".replace(" and a turn count, starting at 0", "")
RACE = """Players: 2
Pieces:
  A die.
  A track of 12 spaces.  # short
  Spaces 3 and 4 are "mud" spaces.
  Each player has a pawn on space 1.
On your turn:
  Roll the die.
  Move your pawn forward by the die.
When your pawn lands on the last space, you win.
"""
NAMES = [
    'The "Big" One',
    "#1, really.",
    "🐉 龍",
    "Extra turn",
    "card",
    "if",
    "<b>&amp;</b>",
    "a\\",
    "O'Neil: 2",
]


def run(operation, text, **args):
    return OPERATIONS[operation](text, **args)["text"]


def listing(text):
    return OPERATIONS["pieces"](text)


def changed(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line[0] + line[1:].strip() for line in lines if line[0] in "+-"]


def faces(text):
    inventory = rulebook_game(text).program({}).inventory
    return {face.name: face for face in (face_of(inventory, card) for card in inventory.ids("card"))}


def rules_as_read(text):
    sections = [each for each in read(text).sections if each.text != "Pieces"]
    return [line.node.shape() for each in sections for line in (each, *each.children) if line.node]


def test_a_face_has_the_looks_of_its_name_and_words_and_else_says_what_the_card_does():
    looks = """  "Coin" cards show the color "Yellow", the icon "coin" and the text "Shiny. #1!".
  Coin cards show the color "#102030".
  A discard"""
    shown = faces(DIVE.replace("  A discard", looks))
    coin = shown["Coin"]
    assert (coin.color, coin.icon, coin.text) == ("#102030", "coin", "Shiny. #1!")
    assert coin.properties == (("value", 1),)
    assert coin.as_json()["ink"] == "#ffffff"
    assert (shown["Shark"].text, shown["Wave"].text) == ("Lose 1 gem.", "Gain 1 gem.")
    with pytest.raises(RulebookError, match="no icon called “cion”"):
        faces(DIVE.replace("  A discard", looks.replace('"coin"', '"cion"')))


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_text_and_changes_no_rule(name):
    card = {"name": name, "count": 2, "text": name, "properties": [[f"{name} 2", name]]}
    text = run("add_cards", DIVE, cards=[card], deck=listing(DIVE)["decks"][0]["at"])
    row = listing(text)["decks"][0]["cards"][-1]
    assert {key: row[key] for key in card} == card
    assert (faces(text)[name].text, faces(text)[name].properties) == (name, ((f"{name} 2", name),))
    assert rules_as_read(text) == rules_as_read(DIVE)
    assert run("remove_card", text, at=row["at"]) == DIVE


@pytest.mark.parametrize("name", [each for each in NAMES if each != "card"])
@pytest.mark.parametrize("old", ["Shark", "gems", "net", "cost"])
def test_anything_can_be_renamed_to_any_name(old, name):
    text = run("rename", DIVE, old=old, new=name)
    assert name in (
        part.words for line in rulebook_game(text).parsed.sentences if line.node for part in line.node.walk()
    )
    assert rulebook_game(run("rename", text, old=name, new=old))


def test_renaming_follows_plurals_and_articles_and_leaves_other_words():
    answer = OPERATIONS["rename"](DIVE, old="Shark", new="Elf")
    assert [line for line in changed(DIVE, answer["text"]) if line[0] == "+"] == [
        '+8 "Elf" cards:',
        "+If it is an Elf:",
        "+Discard all Elves in your net.",
    ]
    assert '“Bring up gold, and mind the sharks” and “"Shark"”' in answer["note"]
    text = run("rename", DIVE, old="gems", new="rubies")
    assert "Lose 1 ruby." in text and "gain 2 rubies" in text and "gem" not in text


def test_renaming_leaves_the_word_of_the_language_that_is_spelled_alike():
    before = DIVE.replace("gem", "draw")
    assert run("rename", before, old="draws", new="gems") == DIVE


def test_renaming_reaches_lines_that_are_switched_off():
    off = DIVE.replace("If it is a Coin", "# off: If it is a Coin") + (
        "# off: When you draw a Coin:\n  # off: Gain 1 gem.  # gem\n"
    )
    text = run("rename", run("rename", off, old="Coin", new="Opal"), old="gems", new="rubies")
    assert "  # off: If it is an Opal, gain 2 rubies.\n" in text
    assert text.endswith("# off: When you draw an Opal:\n  # off: Gain 1 ruby.  # gem\n")


def test_renaming_a_deck_renames_its_cards():
    text = DIVE.replace("A deck", "An event deck").replace("Draw a card", "Draw an event card")
    assert run("rename", text, old="event card", new="storm") == text.replace("n event", " storm")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Shark", "coins", '“Coin” is already a name, in “20 "Coin" cards with value 1”'),
        ("gems", "net", "already a name"),
        ("discard", "bin", "depend on the word “discard”"),
        ("turn", "go", "not a name"),
        ("Shark", " ", "empty"),
    ],
)
def test_a_clash_is_refused(old, new, reason):
    with pytest.raises(LabError, match=reason):
        run("rename", DIVE, old=old, new=new)


def test_a_tapped_word_is_a_name_only_where_it_was_read_as_one():
    assert name_at(DIVE, line=18, column=18) == {"name": "Shark", "kind": "word"}
    assert name_at(DIVE, line=22, column=7) == {"name": None}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_a_card_keeps_comments_effects_and_line_endings(newline):
    before = text = DIVE.replace("\n", newline)
    for index, change in enumerate([{"count": 21}, {"name": "Squid", "icon": "fish"}, {"properties": []}]):
        row = listing(text)["decks"][0]["cards"][index]
        text = run("save_card", text, at=row["at"], card=row | change)
    wanted = before.replace("20 ", "21 ").replace(" with cost 2", "").replace("Sharks", "Squids")
    wanted = wanted.replace('"Shark" c', '"Squid" c').replace("a Shark", "a Squid")
    assert text == wanted.replace("  A disc", f'  "Squid" cards show the icon "fish".{newline}  A disc')


def test_saving_any_card_or_board_as_it_is_changes_nothing():
    folders = [
        Path(language.__file__).with_name("templates"),
        Path(__file__).parents[3] / "examples/rulebooks",
    ]
    saved = 0
    for text in (path.read_text("utf-8") for folder in folders for path in folder.glob("*.rules")):
        found = listing(text)
        for row in (deck["cards"][0] for deck in found["decks"]):
            assert run("save_card", text, at=row["at"], card=row) == text
            saved += 1
        for board in (each for each in found["boards"] if each["spaces"]):
            args = {"at": board["at"], "spaces": board["spaces"], "columns": board.get("columns")}
            assert run("paint_board", text, **args) == text
            saved += 1
    assert saved > 15


def test_a_line_that_takes_the_name_of_other_cards_does_not_change_how_they_look():
    text = DIVE.replace(
        "  A discard", '    1 "Coin" card.\n  "Shark" cards show the icon "fish".\n  A discard'
    )
    row = listing(text)["decks"][0]["cards"][-1] | {"name": "Shark"}
    assert faces(run("save_card", text, at=row["at"], card=row))["Shark"].icon == "fish"
    with pytest.raises(LabError, match="look different"):
        run("save_card", text, at=row["at"], card=row | {"icon": "coin"})


@pytest.mark.parametrize(("one", "other"), [("King", "Kings"), ("10", "Ten"), ("Wolf", "wolf")])
def test_two_spellings_of_one_name_are_refused_before_one_card_takes_the_face_of_the_other(one, other):
    cards, reason = [{"name": one, "text": "Hello"}, {"name": other}], f"“{one}” and “{other}” as the same"
    with pytest.raises(LabError, match=reason):
        run("add_cards", DIVE, cards=cards, deck=listing(DIVE)["decks"][0]["at"])
    text = run("add_cards", DIVE, cards=cards[:1], deck=listing(DIVE)["decks"][0]["at"])
    deck = listing(text)["decks"][0]
    with pytest.raises(LabError, match=reason):
        run("add_cards", text, cards=cards[1:], deck=deck["at"])
    with pytest.raises(LabError, match=reason):
        run("save_card", text, at=deck["cards"][0]["at"], card=deck["cards"][0] | {"name": other})


def test_pasting_over_a_deck_may_spell_a_name_anew():
    cards = [{"name": "Sharks", "count": 3}, {"name": "Coin", "count": 5}]
    text = run("add_cards", DIVE, cards=cards, deck=listing(DIVE)["decks"][0]["at"], replace=True)
    assert faces(text)["Sharks"].text == "Lose 1 gem."


def test_pasting_over_a_deck_keeps_what_its_cards_do():
    cards = [{"name": "Shark", "count": 3, "color": "blue"}, {"name": "Coin", "count": 5}]
    text = run("add_cards", DIVE, cards=cards, deck=listing(DIVE)["decks"][0]["at"], replace=True)
    assert {name: face.text for name, face in faces(text).items()} == {"Coin": "", "Shark": "Lose 1 gem."}
    assert '5 "Coin" cards.  # common' in text


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ({"name": "A", "count": "many"}, "count of “A” must be a whole number"),
        ({"name": "A", "count": 990}, "1,000 cards, dice and pawns at most"),
        ({"name": "A", "properties": [["value", "high"]]}, "value of “A” must be a whole number"),
        ({"name": "A", "properties": [["cost", "high"]]}, "is a number elsewhere"),
        ({"name": "A", "color": "plaid"}, "no color called"),
        ({"name": ""}, "name is empty"),
        ("Shark", "needs a name"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(card, reason):
    with pytest.raises(LabError, match=reason):
        run("add_cards", DIVE, cards=[card], deck=listing(DIVE)["decks"][0]["at"])


def test_every_piece_can_be_added_to_a_text_that_has_none():
    text = "Game: New\nPlayers: 2\n\nOn your turn:\n  Do nothing.\n"
    text = run("add_cards", text, cards=[{"name": "Sun", "count": 4}])
    for kind, values in [
        ("standard deck", {"name": "extras", "jokers": 2}),
        ("hand", {}),
        ("pile", {"name": "discard"}),
        ("pile", {"name": "my stuff!", "owned": True, "sight": "owner"}),
        ("dice", {"count": 2, "sides": 8}),
        ("dice", {"name": "sky", "faces": ["sun ☀", "rain", "3"]}),
        ("counter", {"name": "gold", "owned": True, "start": 3}),
        ("counter", {"name": "score", "owned": True}),
        ("counter", {"name": "round #", "start": -1}),
        ("track", {"size": 9, "loop": True}),
        ("grid", {"rows": 2, "columns": 3}),
        ("pawns", {"owned": True, "count": 2, "name": "ships"}),
    ]:
        before, text = text, run("add_piece", text, kind=kind, values=values)
        assert len(changed(before, text)) == 1
    box = materials_of(rulebook_game(text), {})
    assert (len(box.cards), len(box.tokens), len(box.tracks[0].spaces), len(box.grid)) == (58, 4, 9, 2)
    assert "gold, score, round #" in box.listed[-1]
    assert run("remove_piece", text, at=listing(text)["others"][-1]["at"]) == before
    with pytest.raises(LabError, match="only one grid"):
        run("add_piece", text, kind="grid", values={})


def test_a_painted_track_is_the_track_that_is_played():
    text = run("save_kind", RACE, kind={"name": 'hot "lava"', "color": "red"})
    board = listing(text)["boards"][0]
    spaces = [[{"kind": 'hot "lava"'}] * (at % 2 == 0 or at < 9) for at in range(60)]
    spaces[1] = [{"kind": "mud"}, {"pawn": "pawn", "seat": 0}]
    text = run("paint_board", text, at=board["at"], spaces=spaces)
    assert listing(text)["boards"][0]["spaces"] == spaces
    assert "A track of 60 spaces.  # short" in text and 'Space 2 is a "mud" space.' in text
    played = materials_of(rulebook_game(text), {}).tracks[0].spaces
    assert [n for n, each in enumerate(played) if 'hot "lava"' in each.notes] == [
        0,
        *range(2, 9),
        *range(10, 60, 2),
    ]
    assert played[1].notes == ("mud", "Start")


def test_a_painted_grid_is_the_grid_that_is_played():
    text = RACE.replace("A track of 12 spaces.", "A grid of 2 by 2.").replace(
        "forward by the die", "1 space up"
    )
    text = text.replace("the last space", "space 2")
    board = listing(text)["boards"][0]
    assert board["spaces"] == [[], [], [{"kind": "mud"}], [{"kind": "mud"}]]
    one, two = ({"pawn": "pawn", "seat": seat} for seat in (1, 2))
    for spaces, columns in [
        ([[one], [], [{"hole": True}], [{"kind": "mud"}, two], [], []], 3),
        ([[two], [{"kind": "ice"}], [one], [], [], [{"kind": "ice"}]], 2),
    ]:
        text = run("paint_board", text, at=listing(text)["boards"][0]["at"], spaces=spaces, columns=columns)
        assert listing(text)["boards"][0]["spaces"] == spaces
    assert "A grid drawn as:  # short" in text and "mud" not in text
    grid = materials_of(rulebook_game(text), {}).grid
    assert [each.notes for each in grid[0]] == [("Start: pawn of seat 2",), ("ice",)]
    with pytest.raises(LabError, match="more start places than pieces"):
        run("paint_board", text, at=listing(text)["boards"][0]["at"], spaces=[[one], [one]], columns=2)


def test_a_name_that_would_change_a_rule_is_refused():
    text = DIVE.replace("If it is a Coin", "If the deck is empty")
    with pytest.raises(LabError, match="would change the meaning of “If the deck is empty"):
        run("add_cards", text, cards=[{"name": "Empty"}], deck=listing(text)["decks"][0]["at"])


@pytest.mark.parametrize(
    "properties", [[["element", "water"]], [["attack type", "cold fire"], ["cost", "-1"]]]
)
def test_new_properties_read_back_as_typed_and_leave_the_effect_alone(properties):
    row = listing(DIVE)["decks"][0]["cards"][2]
    text = run("save_card", DIVE, at=row["at"], card=row | {"properties": properties})
    saved = listing(text)["decks"][0]["cards"][2]
    assert (saved["properties"], saved["effect"].lower()) == (properties, "gain 1 gem.")


@pytest.mark.parametrize(
    ("game", "old", "new", "written"),
    [
        ("pig", "target", "finish line", "is at least the finish line, you win."),
        ("pig", "Hold", "Bank it", 'Choose "Bank it" if your pot'),
        ("war", "fight", "clash", "  Each player clashes.\n"),
        ("war", "go to war", "try again", "Each player tries again."),
        ("crazy-eights", "playable", "legal", "play a legal card."),
        ("liars-dice", "wild sixes rule", "joker rule", "the joker rule is"),
    ],
)
def test_settings_options_and_steps_are_renamed_everywhere_too(game, old, new, written):
    renamed = run("rename", template_ref(game).source, old=old, new=new)
    assert written in renamed and rulebook_game(renamed)
