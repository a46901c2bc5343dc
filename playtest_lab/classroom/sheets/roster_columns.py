"""Which column of a roster holds what: by its title, or failing that by its content."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from .names import EMAIL, split_address
from .reader import Spreadsheet
from .rows import Row, check_shape, tidy, words
from .titles import Vocabulary

ROLES = ("name", "first_name", "last_name", "id", "email", "group", "login", "role", "status")

_TITLES = Vocabulary(
    {
        "name": "full name, student name, student full name, student's name, name, student, names, students,"
        "first and last name, name and surname, sortable name, display name, participant, learner, member,"
        "last name first name, last first, preferred name, nom complet, nom et prénom, étudiant, élève,"
        "nombre completo, nombre y apellidos, apellidos y nombre, alumno, estudiante, nome completo, aluno,"
        "vollständiger name, naam, namn, navn, 姓名, 氏名, 名前, 이름, 성명, фио, имя и фамилия",
        "first_name": "first name, given name, given names, first names, forename, forenames, first, fname,"
        "student first name, preferred first name, prénom, vorname, nombre, nombres, nome, voornaam,"
        "förnamn, fornavn, imię, jméno, имя, 名",
        "last_name": "last name, surname, family name, last, lname, student last name, nom de famille, nom,"
        "nachname, familienname, apellidos, apellido, cognome, sobrenome, achternaam, efternamn, etternavn,"
        "nazwisko, příjmení, фамилия, 姓",
        "id": "sis user id, student id, student number, student id number, student no, student nr,"
        "student num, org defined id, id number, sis id, university id, campus id, banner id, emplid, sid,"
        "matriculation number, matric no, registration number, reg no, roll number, roll no, user id, id,"
        "id no, matrikelnummer, matrikelnr, id nummer, numéro étudiant, numéro d'étudiant, n° étudiant,"
        "numéro d'identification, matricule, matrícula, matricola, número de id, studentnummer,"
        "学号, 學號, 学籍番号, 학번",
        "email": "email address, email, student email, student email address, school email, campus email,"
        "university email, school email address, university email address, emails, email addresses, mail,"
        "email id, email adresse, adresse email, adresse de courriel, adresse mail, courriel, correo,"
        "correo electrónico, dirección de correo, emailadres, e-post, 邮箱, メールアドレス, 이메일, почта",
        "group": "team, team name, group name, group, project team, project group, lab group, groups, teams,"
        "team number, group number, team no, group no, team are you in, group are you in, équipe, groupe,"
        "groupes, gruppe, gruppen, grupo, grupos, equipo, gruppo, groep, grupp, 小组, 班, группа",
        "login": "sis login id, login id, username, login, net id, anmeldename, nom d'utilisateur",
        "role": "role, roles, course role",
        "status": "enrollment status, enrolment status, registration status, status",
    }
)
_SAMPLE = 500
IDENTIFYING = {"name", "first_name", "last_name", "id", "email", "login"}
_TEAM = re.compile(r"(team|group|table|equipe|groupe|gruppe|grupo|equipo)\b|(team|group)\d")


def is_team_name(text: str) -> bool:
    return bool(_TEAM.match(words(text))) and "@" not in text


def system_of(titles: Sequence[str]) -> str | None:
    """The learning system that wrote a header, where its columns give it away."""
    keys = {words(title).replace(" ", "") for title in titles}
    if {"id", "section"} <= keys and (keys & {"sisloginid", "sisuserid"} or _starts_like_canvas(titles)):
        return "Canvas"
    if keys & {"endoflineindicator", "orgdefinedid"}:
        return "Brightspace"
    if {"identifier", "grade"} <= keys or "lastdownloadedfromthiscourse" in keys:
        return "Moodle"
    if "username" in keys and (keys & {"lastaccess", "availability"} or "[Total Pts" in "".join(titles)):
        return "Blackboard"
    return None


def _starts_like_canvas(titles: Sequence[str]) -> bool:
    return tuple(titles[:3]) in (("Student", "ID", "Section"), ("LastName", "FirstName", "ID"))


def by_titles(titles: Sequence[str], rows: Sequence[Row] = ()) -> dict[str, int]:
    """The columns that a header names. Of several for one role, the likeliest that is not empty."""
    candidates = _TITLES.candidates(titles)
    if not candidates.keys() & IDENTIFYING or any(EMAIL.fullmatch(title) for title in titles):
        return {}
    if system_of(titles) == "Canvas":
        # Canvas's own ID is a number that no student knows.
        candidates["id"] = [column for column in candidates["id"] if words(titles[column]) != "id"]
    found = {
        role: next((c for c in columns if any(row.cell(c) for row in rows[:_SAMPLE])), columns[0])
        for role, columns in candidates.items()
        if columns
    }
    halves = {"first_name", "last_name"} - found.keys()
    if "name" in found and len(halves) == 1 and words(titles[found["name"]]) in ("name", "naam"):
        found[halves.pop()] = found.pop("name")  # "Name, Vorname" and "Name, Surname"
    elif "name" in found and not halves:
        del found["name"]
    if rows and "email" not in found:
        # Only a login or an untitled column: "Advisor's email" is not the student's.
        spare = [c for c in range(len(rows[0].cells)) if c >= len(titles) or not titles[c]]
        spare += [c for c, title in enumerate(titles) if re.search(r"\byour\b.*\be ?mail", words(title))]
        if (column := next((c for c in spare if _mostly(rows, c, EMAIL.fullmatch)), None)) is not None:
            found["email"] = column
    return found


def as_list(table: Spreadsheet) -> Spreadsheet:
    """Text with no header may be a list and no table: then each entry becomes one name and one address."""
    if table.source is None:
        return table
    text = table.source.text
    lines = [(row.number, text[slice(*row.span)].strip()) for row in table.rows]
    run_on = any(len(EMAIL.findall(line)) > 1 for _, line in lines) and (
        len(lines) == 1
        or all(
            EMAIL.search(cell) or "<" in line
            for row, (_, line) in zip(table.rows, lines, strict=True)
            for cell in row.cells
            if cell
        )
    )
    if run_on:
        entries = [(number, entry) for number, line in lines for entry in _addresses(line)]
    elif len(lines) == 1 and _is_row_of_names(table):
        entries = [(lines[0][0], cell) for cell in table.rows[0].cells]
    elif table.delimiter == "," and not _is_table(table.rows, text):
        entries = [(row.number, ", ".join(filter(None, row.cells))) for row in table.rows]
    else:
        return table
    check_shape(len(entries), 0, 0)
    return replace(table, rows=[Row(n, (tidy(entry),)) for n, entry in entries if tidy(entry)])


def _addresses(line: str) -> list[str]:
    ends = [found.end() for found in EMAIL.finditer(line)]
    starts = [0, *ends]
    return [line[a:b].strip(" >),;\t") for a, b in zip(starts, [*ends, len(line)], strict=True)]


def _is_row_of_names(table: Spreadsheet) -> bool:
    cells = table.rows[0].cells
    if any(re.search(r"[\d@]", cell) for cell in cells):
        return False
    return len(cells) > 2 or all(" " in cell for cell in cells)


def _is_table(rows: Sequence[Row], text: str) -> bool:
    """Whether the commas are a program's, or set off more than the halves of a name and an address."""
    regular = ", " not in text and all(len(row.cells) > 1 for row in rows)
    return regular or bool(by_content(rows).keys() & {"id", "group"})


def by_content(rows: Sequence[Row]) -> dict[str, int]:
    """A guess at the columns of a table that has no header."""
    rows = rows[:_SAMPLE]
    width = max((len(row.cells) for row in rows), default=0)
    if width == 1:
        return {"name": 0}
    found: dict[str, int] = {}
    texts: list[int] = []
    for column in range(width):
        values = [row.cell(column) for row in rows if row.cell(column)]
        if _mostly(rows, column, EMAIL.fullmatch):
            found.setdefault("email", column)
        elif _mostly(rows, column, is_team_name):
            found.setdefault("group", column)
        elif _mostly(rows, column, re.compile(r"#?[A-Za-z]{0,4}\d[\w+-]{3,}|\d[.,]\d+E\+\d+").fullmatch):
            found.setdefault("id", column)
        elif texts and len(values) >= 4 and len(set(values)) * 2 <= len(values):
            found.setdefault("group", column)
        elif _mostly(rows, column, lambda cell: re.search(r"[^\W\d]", split_address(cell)[0])):
            texts.append(column)
    if len(texts) > 1 and texts[1] == texts[0] + 1:
        return found | {"first_name": texts[0], "last_name": texts[1]}
    return found | ({"name": texts[0]} if texts else {})


def _mostly(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    values = [row.cell(column) for row in rows[:_SAMPLE] if row.cell(column)]
    return sum(bool(test(value)) for value in values) * 2 > len(values)
