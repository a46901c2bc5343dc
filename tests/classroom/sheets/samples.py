"""Invented people, in the shapes of files that learning systems export."""

import io
import zipfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from openpyxl import Workbook

SEEDED = settings(
    derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71),Final Score essay (72),Current Score,Final Score
,,,,,Manual Posting,,,
    Points Possible,,,,,20.00,5.00,(read only),(read only)
"Núñez, Inés",901,00120,inunez,A,,,,
"Vale, Jr., Tom",902,00345,tvale,A,EX,,,
"Student, Test",999,,ab12,A,,,,
"""
MOODLE = """\
Identifier,"Full name","Email address",Grade,"Maximum grade","Grade can be changed","Feedback comments"
"Participant 11","Inés Núñez",inunez@example.edu,,10.00,Yes,
"Participant 12","Tom Vale, Jr.",tvale@example.edu,4.00,10.00,No,"Kept,
as it was"
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lab 1 [Total Pts: 10 Score] |55"\r
"Núñez"\t"Inés"\t"inunez"\t"00120"\t""\r
"Vale, Jr."\t"Tom"\t"tvale"\t"00345"\t"3"\r
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\r
#00120,#inunez,Núñez,Inés,,#\r
#00345,#tvale,"Vale, Jr.",Tom,,#\r
"""
GRADEBOOKS = [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE]


def sample(name):
    return (Path(__file__).with_name("files") / f"{name}.csv").read_bytes()


def workbook(rows, prepare=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if prepare:
        prepare(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_part(data, change, name="xl/worksheets/sheet1.xml"):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return out.getvalue()


@st.composite
def damaged(draw, originals):
    """One of the files, with a few stretches overwritten."""
    data = draw(st.sampled_from(originals))
    marks = st.sampled_from([b'"', b",", b"\n", b";", b"\t", b"9", b"-", b"@", b"<", b":", b"."])
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(marks | st.binary(max_size=4)) + data[at + draw(st.integers(0, 12)) :]
    return data
