"""docs/limits.md states the values that the code holds."""

import importlib
import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = dict(re.findall(r"^\| (.+?) \|(.+)$", PAGE, re.MULTILINE))
CLASSROOM, ENGINE, WEB = "playtest_lab.classroom.", "playtest_engine.", "playtest_lab.web."

# How a row starts, its module, and its figures in their order.
STATED = [
    ("Students in a class", CLASSROOM + "limits", "CLASS_SIZE"),
    ("Students in a group", CLASSROOM + "limits", "GROUP_SIZE"),
    ("A typed name", CLASSROOM + "limits", "NAME_LENGTH"),
    ("A passphrase", CLASSROOM + "limits", "SHORTEST_PASSPHRASE, MAX_PASSPHRASE_LENGTH"),
    ("Wrong codes", CLASSROOM + "limits", "GUESSES_PER_BROWSER"),
    ("Wrong ones", CLASSROOM + "limits", "GUESSES_PER_ADDRESS, MAX_WAIT_SECONDS"),
    ("Waiting for a locked", CLASSROOM + "database", "WAIT_SECONDS"),
    ("Unfinished tables", CLASSROOM + "tables.model", "OPEN_TABLES, OPEN_TABLES_HOURS"),
    ("Windows on", CLASSROOM + "tables.model", "WATCHERS, WINDOWS_PER_PERSON"),
    ("The timer", CLASSROOM + "tables.model", "*TIMER_RANGE"),
    ("Table talk", CLASSROOM + "tables.model", "TALK_LENGTH, TALK_LINES"),
    ("A name in pass", CLASSROOM + "tables.model", "LABEL_LENGTH"),
    ("A position", CLASSROOM + "tables.model", "POSITION_LENGTH"),
    ("A position", ENGINE + "games.shad.positions", "MAX_CHARACTERS"),
    ("Messages from", WEB + "tables.socket", "MESSAGE_BYTES, MESSAGES_A_SECOND, BURST"),
    ("A move in a built", CLASSROOM + "runner.pool", "BUILT_IN_SECONDS, BUILT_IN_SECONDS + SEARCH_SECONDS"),
    ("A move in a game", CLASSROOM + "runner.pool", "ANSWER_SECONDS, ANSWER_SECONDS + SEARCH_SECONDS"),
    ("Journals that", CLASSROOM + "journal.journals", "MAX_JOURNALS"),
    ("Versions in", CLASSROOM + "journal.versions", "MAX_VERSIONS"),
    ("Entries of", CLASSROOM + "journal.entries", "MAX_ENTRIES_OF_A_KIND"),
    ("A text field", CLASSROOM + "journal.fields", "MAX_TEXT, MAX_MERGED_TEXT"),
    ("A title", CLASSROOM + "journal.fields", "MAX_TITLE, MAX_MERGED_LINE"),
    ("A rules text", CLASSROOM + "journal.rules", "MAX_RULES, MAX_RULE_LINES"),
    ("Evidence on", CLASSROOM + "journal.fields", "MAX_EVIDENCE"),
    ("A photo", CLASSROOM + "journal.photos", "MAX_PHOTO_BYTES / 2**20, MAX_PIXELS / 1e6"),
    ("Photos in", CLASSROOM + "journal.photos", "MAX_PHOTOS, MAX_ALBUM_BYTES / 2**20"),
    ("An archive", CLASSROOM + "archives.zip_format", "MAX_ARCHIVE_BYTES / 2**20"),
    ("An archive", CLASSROOM + "archives.zip_format", "MAX_UNPACKED_BYTES / 2**20, MAX_FILES"),
    ("An archive", CLASSROOM + "archives.games", "MAX_TABLES"),
    ("Games", CLASSROOM + "experiments.runs", "MAX_GAMES"),
    ("Games", ENGINE + "experiments.request", "MAX_GAMES"),
    ("Time", CLASSROOM + "experiments.pool", "MAX_RUN_SECONDS / 60"),
    ("Points in", CLASSROOM + "experiments.runs", "MAX_POINTS"),
    ("Points in", ENGINE + "experiments.sweep", "MAX_POINTS"),
    ("Versions compared", ENGINE + "experiments.request", "MAX_VARIANTS, MAX_TARGETS"),
    ("Versions compared", ENGINE + "experiments.tournament", "MAX_ENTRANTS"),
    ("A chunk", ENGINE + "experiments.process", "CALL_SECONDS, MAX_MEGABYTES"),
    ("Runs at once", CLASSROOM + "experiments.records", "MAX_RUNNING, runs.MAX_AT_ONCE"),
    ("Experiments in", CLASSROOM + "experiments.records", "MAX_IN_A_JOURNAL"),
    ("Replays that", CLASSROOM + "experiments.replays", "MAX_KEPT"),
    ("An experiment file", ENGINE + "experiments.saving", "MAX_FILE_BYTES / 1e3"),
    ("Workers", CLASSROOM + "experiments.pool", "WORKERS"),
    ("Workers", ENGINE + "experiments.workers", "MAX_WORKERS"),
    ("A section's", CLASSROOM + "outlines", "PASSAGE_LENGTH, MERGED_LENGTH"),
    ("Reports being", WEB + "reports.preview", "PREVIEW_PATIENCE"),
    ("A lab file", CLASSROOM + "teaching.lab_file", "MAX_BYTES / 1e3"),
    ("A lab file", CLASSROOM + "teaching.lab", "MAX_STEPS, MAX_CRITERIA"),
    ("Targets in", CLASSROOM + "teaching.lab", "MAX_TARGETS"),
    ("An instructor's", CLASSROOM + "teaching.library", "MAX_LABS"),
    ("Assignments in", CLASSROOM + "teaching.terms", "MAX_ASSIGNMENTS"),
    ("Hand-ins", CLASSROOM + "teaching.hand_ins", "MAX_HAND_INS, MAX_REPORT_BYTES / 1e6"),
    ("An answer", CLASSROOM + "teaching.student_work", "MAX_ANSWER_LENGTH, MAX_SAVES"),
    ("A grading", CLASSROOM + "teaching.grades", "MAX_COMMENT_LENGTH"),
    ("A request", CLASSROOM + "teaching.student_work", "MAX_HELP_LENGTH"),
    ("A spreadsheet", CLASSROOM + "sheets.rows", "MAX_BYTES / 1e6"),
    ("A workbook", CLASSROOM + "sheets.workbook", "MAX_UNPACKED / 1e6, MAX_ELEMENTS"),
    ("A sheet", CLASSROOM + "sheets.rows", "MAX_ROWS, MAX_COLUMNS, MAX_CELLS"),
    ("A roster", CLASSROOM + "sheets.roster", "MAX_STUDENTS"),
    ("A roster", CLASSROOM + "sheets.students", "MAX_FIELD"),
    ("Results", CLASSROOM + "sheets.results", "MAX_GAMES, MAX_PLAYERS, MAX_NOTE"),
    ("A game's file", ENGINE + "plain.loading", "MAX_FILE_BYTES / 1e3"),
    ("A game's file", ENGINE + "plain.described", "SECONDS_TO_LOAD"),
    ("Players", ENGINE + "plain.match", "MAX_SEATS"),
    ("A decision", ENGINE + "plain.turns", "MAX_ACTIONS"),
    ("A turn", ENGINE + "plain.turns", "MAX_ASKS"),
]


@pytest.mark.parametrize(("row", "module", "figures"), STATED)
def test_a_stated_limit_is_the_one_in_force(row, module, figures):
    (text,) = [text for title, text in ROWS.items() if title.startswith(row)]
    stated = iter(int(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*", text))
    assert all(value in stated for value in eval(f"[{figures}]", dict(vars(importlib.import_module(module)))))
