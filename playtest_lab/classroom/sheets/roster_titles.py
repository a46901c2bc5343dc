"""The titles that class lists and learning systems give their columns."""

from collections.abc import Sequence

from .names import EMAIL
from .rows import words
from .titles import Vocabulary

IDENTIFYING = {"name", "first_name", "last_name", "id", "email", "login"}

TITLES = Vocabulary(
    {
        "name": "identifier, full name,"
        " student name, student full name, student's name, name, student, names, students,"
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
        "matriculation number, matric no, registration number, reg no, roll number, roll no, "
        "class roll no, class roll number, enrollment number, enrolment number, admission number,"
        "user id, id,"
        "id no, matrikelnummer, matrikelnr, id nummer, numéro étudiant, numéro d'étudiant, n° étudiant,"
        "numéro d'identification, matricule, matrícula, matricola, número de id, studentnummer,"
        "学号, 學號, 学籍番号, 학번, identifier, student",
        "email": "email address, email, student email, student email address, school email, campus email,"
        "university email, school email address, university email address, emails, email addresses, mail,"
        "email id, email adresse, adresse email, adresse de courriel, adresse mail, courriel, correo,"
        "correo electrónico, dirección de correo, emailadres, e-post, 邮箱, メールアドレス, 이메일, почта,"
        "dirección de correo electrónico, identifier",
        "group": "team, team name, group name, group, project team, project group, lab group, groups, teams,"
        "team number, group number, team no, group no, équipe, groupe,"
        "groupes, gruppe, gruppen, grupo, grupos, equipo, gruppo, groep, grupp, 小组, 班, группа",
        "login": "sis login id, login id, username, login, net id, anmeldename, nom d'utilisateur",
        "role": "role, roles, course role",
        "status": "enrollment status, enrolment status, registration status, status",
    },
    padding="student students learner official legal primary university college school campus institutional",
    foreign="parent parents guardian advisor adviser tutor teacher instructor professor supervisor emergency "
    "partner teammate course class section term program programme assignment file game github "
    "canvas response submission respondent form",
)


def by_titles(titles: Sequence[str]) -> dict[str, int]:
    """The likeliest column for each role, or nothing if this row cannot be a header."""
    candidates = TITLES.candidates(titles)
    if not candidates.keys() & IDENTIFYING or any(EMAIL.fullmatch(title) for title in titles):
        return {}
    roles = {columns[0]: role for role, columns in candidates.items()}
    return {role: column for column, role in roles.items()}


def system_of(titles: Sequence[str]) -> str | None:
    """The learning system that wrote a header, where its columns give it away."""
    keys = {words(title).replace(" ", "") for title in titles}
    if {"id", "section"} <= keys and (keys & {"sisloginid", "sisuserid"} or _starts_like_canvas(titles)):
        return "Canvas"
    if keys & {"endoflineindicator", "orgdefinedid"}:
        return "Brightspace"
    if {"identifier", "grade"} <= keys or "lastdownloadedfromthiscourse" in keys:
        return "Moodle"
    if any(title.casefold().endswith(" (real)") for title in titles):
        return "Moodle"
    if "username" in keys and (keys & {"lastaccess", "availability"} or "[Total Pts" in "".join(titles)):
        return "Blackboard"
    return None


def _starts_like_canvas(titles: Sequence[str]) -> bool:
    return tuple(titles[:3]) in (("Student", "ID", "Section"), ("LastName", "FirstName", "ID"))
