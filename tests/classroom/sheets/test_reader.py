import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets import rows as limits
from playtest_lab.classroom.sheets import workbook as workbook_limits
from playtest_lab.classroom.sheets.reader import read_spreadsheet
from playtest_lab.classroom.sheets.roster_titles import by_titles
from tests.classroom.sheets.samples import SEEDED, damaged, with_part, workbook

BOOK = workbook([["Name", "ID"], ["Ana", 7]])


def cells(data, **options):
    return [row.cells for row in read_spreadsheet(data, by_titles, **options).rows]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(delimiter, encoding, ending):
    lines = ["Class list, autumn", "", "Name~ID", '"Šimon, Zoë"~007', "~", " Ana ~8"]
    data = ending.join(lines).replace("~", delimiter).encode(encoding)
    rows = read_spreadsheet(data, by_titles).rows
    assert [(row.number, row.cells) for row in rows] == [(4, ("Šimon, Zoë", "007")), (6, ("Ana", "8"))]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José Peña", "Zoë Müller", "François Lefèvre"]),
        ("mac-roman", ["José Peña", "Zoë Müller"]),
        ("cp1250", ["Paweł Wiśniewski", "Małgorzata Dąbrowska"]),
        ("cp1251", ["Мария Иванова", "Сергей Петров", "Анна Смирнова"]),
        ("cp932", ["山田 さくら", "佐藤 ひろし", "鈴木 一郎"]),
        ("gb18030", ["王小明", "李文华", "张大中", "刘建国"]),
        ("cp949", ["김민수", "이지은", "박서준", "최하나"]),
    ],
)
def test_an_older_encoding_is_found_and_named(encoding, names):
    table = read_spreadsheet("\n".join(["Name", *names]).encode(encoding), by_titles)
    assert [row.cells[0] for row in table.rows] == names
    assert "encoding" in table.warnings[0]


def test_an_encoding_can_be_chosen():
    data = "Name\nŠimon, Zoë".encode("cp1252")
    assert "was read as" in read_spreadsheet(data, by_titles).warnings[0]
    assert cells(data, encoding="cp1252") == [("Šimon, Zoë",)]
    with pytest.raises(LabError, match="Line 2 is not utf-8"):
        cells(data, encoding="utf-8")
    with pytest.raises(LabError, match="“klingon” is not one of"):
        cells(data, encoding="klingon")


def test_letters_garbled_by_an_earlier_save_are_flagged():
    assert "garbled" in read_spreadsheet("Name\nInÃ©s".encode(), by_titles).warnings[0]


def test_excels_hint_and_text_formulas_are_understood():
    assert cells('sep=;\nName;ID\nAna;="007"') == [("Ana", "007")]


def test_a_web_page_saved_as_a_workbook():
    assert cells(b"<html><table><tr><th>Name<th>ID<tr><td>Zo&euml; <b>Li</b><td>07</table>") == [
        ("Zoë Li", "07")
    ]


def test_workbooks_keep_shown_zeros_and_merged_cells_and_find_their_sheet():
    def prepare(book):
        book.active["B2"].number_format = "00000"
        book.active.merge_cells("C2:C3")
        book.create_sheet("Cover", 0)["A1"] = "Autumn"

    data = workbook([["Name", "ID", "Team"], ["Ana", 42, "Red"], ["Ben", 123456789012.0]], prepare)
    assert cells(data) == [("Ana", "00042", "Red"), ("Ben", "123456789012", "Red")]
    assert cells(data, sheet="Cover") == [("Autumn",)]


def test_formulas_with_no_saved_result_are_flagged():
    assert "Formulas" in read_spreadsheet(workbook([["Name", "ID"], ["Ana", "=1+1"]]), by_titles).warnings[0]


def in_sheet(old, new):
    return with_part(BOOK, lambda xml: xml.replace(old, new))


REFUSED = {
    "empty": lambda: b" \n",
    "larger than 5 MB": lambda: b"a" * (limits.MAX_BYTES + 1),
    "20,000 rows": lambda: "Name\n" + "a\n" * limits.MAX_ROWS,
    "1,000 columns": lambda: "Name,ID\n" + "a," * 1001,
    "Line 3 has a quotation mark": lambda: 'Name,ID\nAna,1\n"Ben,2\nCy,3\n',
    "97–2003": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "PDF": lambda: b"%PDF-1.7",
    "holds bytes that are not text": lambda: b"abc\x01\x02def",
    "workbook is damaged": lambda: BOOK[:-40],
    "too large once unpacked": lambda: with_part(BOOK, lambda xml: xml + b" " * workbook_limits.MAX_UNPACKED),
    "too large": lambda: in_sheet(b"<sheetData>", b"<a/>" * workbook_limits.MAX_ELEMENTS + b"<sheetData>"),
    "is damaged": lambda: in_sheet(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    "500,000 cells": lambda: in_sheet(
        b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(cause):
    with pytest.raises(LabError, match=cause):
        cells(REFUSED[cause]())


@SEEDED
@given(st.data())
def test_a_damaged_workbook_gives_rows_or_a_refusal(data):
    part = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    inside = with_part(BOOK, lambda xml: data.draw(damaged([xml])), part)
    with contextlib.suppress(LabError):
        assert all(any(row) for row in cells(inside))
