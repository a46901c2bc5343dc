import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from playtest_lab.classroom.sheets.writer import csv_bytes, xlsx_bytes
from tests.classroom.sheets.samples import SEEDED


def test_csv_keeps_numbers_and_disarms_text():
    data = csv_bytes(["Zoë"], [["=1+1", -2, 1.5, float("nan"), None, "a;=b", date(2026, 1, 2)]])
    assert data == "Zoë\r\n'=1+1,-2,1.5,,,a;'=b,2026-01-02\r\n".encode("utf-8-sig")


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "007", "@SUM(A1)", "雨"])
def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(text):
    sheet = load_workbook(io.BytesIO(xlsx_bytes(["a", "b"], [[text + "\x00", -2]]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [(text, "s"), (-2, "n")]


@SEEDED
@given(st.text() | st.text('=@a;,\t\n\r" '), st.sampled_from(",;\t"))
def test_no_separator_setting_makes_a_formula(text, delimiter):
    written = csv_bytes(["a", "b"], [["x", text]]).decode("utf-8-sig")
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]
