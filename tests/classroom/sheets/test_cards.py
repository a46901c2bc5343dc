import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.cards import read_cards

COIN = {"name": "Coin", "count": 20, "properties": [["value", "1"]]}
SHARK = {"name": "Shark", "count": 8, "properties": [], "text": "Lose, your net."}


@pytest.mark.parametrize(
    "pasted",
    [
        "Name\tCount\tValue\tText\nCoin\t20\t1\nShark\t8\t\tLose, your net.",
        'Deck\n\nCARD NAME,Qty,Value,Ability\r\nCoin,20.0,1,\r\nShark,x8,,"Lose,\nyour net."\r\nTotal,28',
        "Card;# of cards;Value;Effect;Image\nCoin;20;+1;;a.png\nShark;8;;Lose, your net.",
        "Description|Value|Copies (total)|Title\n|1|20|Coin\nLose, your net.||8|Shark",
    ],
)
def test_titles_are_read_as_people_write_them(pasted):
    assert read_cards(pasted).cards == [COIN, SHARK]


@pytest.mark.parametrize("pasted", ["Coin\t20\nShark\t8", "20,Coin\n8,Shark", "20 x Coin\nShark x8"])
def test_a_list_needs_no_titles(pasted):
    assert [(card["name"], card["count"]) for card in read_cards(pasted).cards] == [
        ("Coin", 20),
        ("Shark", 8),
    ]


def test_what_is_guessed_or_left_out_is_said():
    sheet = read_cards("#,Name,Colour,Icon,Rank,Art\n1,A,Red,Star,2,a.png\n2,B,#FF8800,unicorn,3,\n3,C,,,4,")
    assert sheet.cards[:2] == [
        {"name": "A", "count": 1, "properties": [["card rank", "2"], ["color", "red"]], "icon": "star"},
        {"name": "B", "count": 1, "properties": [["card rank", "3"]], "color": "#ff8800"},
    ]
    for words in ("numbers the rows", "column “Art”", "one of each", "no icon called “unicorn”"):
        assert words in " ".join(sheet.notes)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("Name,Count\nCoin,lots", "Line 2: the count “lots” is not a whole number"),
        ("Name;Count\nCoin;2,5", "Line 2: the count “2,5”"),
        ("Name,Count\n,3", "Line 2 has no name"),
        ("Coin,20,1\nShark,8,0", "row of titles"),
        ("Name,Count", "no cards under them"),
        ("Name\n" + "A\n" * 301, "300 rows at most"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused(pasted, reason):
    with pytest.raises(LabError, match=reason):
        read_cards(pasted)


@pytest.mark.parametrize(
    "pasted",
    [
        "```csv\nName,Count,Value\nCoin,20,1\nShark,8,-2\n```",
        "| Name | Count | Value |\n|---|--:|:-:|\n| Coin | 20 | 1 |\n| Shark | 8 | -2 |",
        "NAME\tCOUNT\tVALUE\nCoin\t2.0E+01\t1.0E+00\nShark\t8\t(2)",
        "Name\tCount\tValue\tCost\nCoin\t２０\t１\t-\nShark\t8\t2-\tn/a",
    ],
)
def test_other_ways_to_write_the_same_cards(pasted):
    assert read_cards(pasted).cards == [
        {"name": "Coin", "count": 20, "properties": [["value", "1"]]},
        {"name": "Shark", "count": 8, "properties": [["value", "-2"]]},
    ]


def test_a_word_among_numbers_is_pointed_out():
    notes = read_cards("Name\tCost\nCoin\t1\nShark\t1.5").notes
    assert "Line 3: “1.5” is not a whole number, so rules cannot add up “Cost”." in notes
