"""A lab as the values of a form, and the file that those values make.

Every value is text as typed, so a form can hold a lab that is not right yet. The file's reader judges it.
"""

import re
import sys
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import yaml
from pydantic import BaseModel, Field

from playtest_engine.errors import LabError
from playtest_lab.classroom.teaching import form_fields as fields
from playtest_lab.classroom.teaching.form_fields import FormField
from playtest_lab.classroom.teaching.lab import FORMAT, Lab
from playtest_lab.classroom.teaching.lab_checks import read_lab, require_right_units
from playtest_lab.classroom.teaching.lab_fields import LabFault
from playtest_lab.classroom.teaching.lab_file import (
    MAX_BYTES,
    NOTES_HEADING,
    RULEBOOK_HEADING,
    TOO_LARGE,
    names_notes,
    plain_lines,
    structure_in,
)

Value: TypeAlias = str | list[str] | dict[str, str]
Values: TypeAlias = dict[str, Value]
_NOT_SETTINGS = ("introduction", "rulebook", "text")


class LabForm(BaseModel):
    """Steps and criteria carry their `id` unseen, and work and marks go by it."""

    about: Values
    steps: list[Values] = Field(max_length=100)
    rubric: list[Values] = Field(max_length=100)


class Place(NamedTuple):
    part: Literal["about", "steps", "rubric"]
    at: int = 0
    name: str = ""
    """Empty for a whole step or list."""


class FieldFault(LabError):
    def __init__(self, form: LabForm, place: Place, cause: str) -> None:
        # The reader calls a field by its name in the file, which the form never shows.
        self.cause, self.place = re.sub(rf"^['‘]{place.name}['’] ", "This ", cause), place
        super().__init__(f"{_label(form, place)}: {self.cause}")


def form_of(lab: Lab) -> LabForm:
    texts = {"introduction": lab.introduction, "rulebook": lab.rulebook, "notes": lab.notes}
    about = _typed(lab.header.model_dump() | texts, [*fields.ABOUT, fields.NOTES])
    return LabForm(
        about=about | {"format": str(lab.header.format)},
        steps=[
            {"id": step.id, "do": step.task.do}
            | _typed(
                step.task.model_dump() | {"title": step.title, "text": step.text}, fields.STEPS[step.task.do]
            )
            for step in lab.steps
        ],
        rubric=[{"id": each.id} | _typed(each.model_dump(), fields.CRITERION) for each in lab.header.rubric],
    )


def _typed(stored: Mapping[str, Any], wanted: Iterable[FormField]) -> Values:
    typed: Values = {}
    for field in wanted:
        value = stored[field.name]
        if field.kind == "lines":
            value = "\n".join(value)
        elif field.kind == "switch":
            value = "yes" * value
        elif field.kind == "number" and value is not None:
            value = str(value).removesuffix(".0")
        typed[field.name] = "" if value is None else value
    return typed


def file_of(form: LabForm) -> str:
    """A file that can be taught here, or a FieldFault."""
    file = _File(form)
    file.header()
    file.passage(Place("about", 0, "introduction"))
    file.steps()
    file.rulebook()
    if notes := file.text(place := Place("about", 0, "notes")):
        file.add(place, f"\n{NOTES_HEADING}\n\n{notes}")
    text = "\n".join(file.rows) + "\n"
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise LabError(f"{TOO_LARGE} Shorten its texts or its rulebook.")
    try:
        require_right_units(read_lab(text))
    except LabFault as fault:
        raise FieldFault(form, file.places[min(fault.line, len(file.places)) - 1], fault.cause) from None
    return text


class _AsTyped(yaml.SafeDumper):
    """The reader takes every value for text, so `30` and `yes` need no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


class _File:
    """The rows of a file, each with the field that it came from."""

    def __init__(self, form: LabForm) -> None:
        self.form = form
        self.rows: list[str] = []
        self.places: list[Place] = []

    def add(self, place: Place, text: str) -> None:
        rows = text.split("\n")
        self.rows += rows
        self.places += [place] * len(rows)

    def value(self, place: Place) -> Value:
        values = self.form.about if place.part == "about" else getattr(self.form, place.part)[place.at]
        return values.get(place.name, "")

    def text(self, place: Place) -> str:
        return plain_lines(str(self.value(place))).rstrip().lstrip("\n")

    def setting(self, place: Place, value: Value, indent: str = "") -> None:
        text = yaml.dump(
            {place.name: value}, Dumper=_AsTyped, allow_unicode=True, width=sys.maxsize, sort_keys=False
        )
        self.add(place, indent + text.rstrip("\n").replace("\n- ", "\n  - "))

    def settings(
        self, where: Place, wanted: Iterable[FormField], needed: Iterable[str], indent: str = ""
    ) -> None:
        for field in wanted:
            place = where._replace(name=field.name)
            value = _tidy(self.text(place).split("\n") if field.kind == "lines" else self.value(place))
            if field.name in needed or (value and value != field.usual and field.name not in _NOT_SETTINGS):
                self.setting(place, value, indent)

    def header(self) -> None:
        about, rubric = Place("about"), Place("rubric")
        is_new = self.form.about.get("rulebook") or any(step.get("sentences") for step in self.form.steps)
        self.add(about, "---")
        self.setting(
            about._replace(name="format"), str(FORMAT if is_new else self.form.about.get("format", FORMAT))
        )
        self.settings(about, fields.ABOUT, ("title", "game", "minutes", "aims"))
        if not self.form.rubric:
            raise FieldFault(self.form, rubric, "Add at least one criterion.")
        self.add(rubric, "rubric:")
        for at, criterion in enumerate(self.form.rubric):
            self.setting(Place("rubric", at, "id"), criterion.get("id", ""), "  - ")
            self.settings(Place("rubric", at), fields.CRITERION, ("name", "points"), "    ")
        self.add(about, "---")

    def passage(self, place: Place) -> None:
        if text := self.text(place):
            if problem := structure_in(text):
                raise FieldFault(self.form, place, problem)
            self.add(place, f"\n{text}")

    def steps(self) -> None:
        if not self.form.steps:
            raise FieldFault(self.form, Place("steps"), "Add at least one step.")
        for at, step in enumerate(self.form.steps):
            whole, heading = Place("steps", at), Place("steps", at, "title")
            if (kind := str(step.get("do"))) not in fields.STEPS:
                raise FieldFault(self.form, whole, "There is no such kind of step; remove it.")
            title = str(_tidy(self.text(heading)))
            if not title:
                raise FieldFault(self.form, heading, "This is empty.")
            # Markdown would drop a last word of hashes, as the heading's closing mark.
            self.add(heading, f"\n## {title}{' ##' * title.endswith('#')}")
            if names_notes(title):
                raise FieldFault(
                    self.form, heading, "Students read every step. Use the Instructor's notes field."
                )
            self.add(whole, "\n```step")
            self.setting(whole._replace(name="id"), step.get("id", ""))
            self.setting(whole._replace(name="do"), kind)
            self.settings(whole, (each for each in fields.STEPS[kind] if each.name != "title"), ("targets",))
            self.add(whole, "```")
            self.passage(whole._replace(name="text"))

    def rulebook(self) -> None:
        if text := self.text(place := Place("about", 0, "rulebook")):
            fence = max(["``", *re.findall("`+", text)], key=len) + "`"
            self.add(place, f"\n{RULEBOOK_HEADING}\n\n{fence}rulebook\n{text}\n{fence}")


def _tidy(value: Value) -> Value:
    """A setting is one line, as the reader gives it."""
    if isinstance(value, dict):
        return {name: str(_tidy(each)) for name, each in value.items()}
    if isinstance(value, list):
        return [str(_tidy(each)) for each in value if each.strip()]
    return " ".join(value.split())


def _label(form: LabForm, place: Place) -> str:
    known: tuple[FormField, ...] = (*fields.ABOUT, fields.NOTES)
    whole = ""
    if place.part == "steps":
        whole = f"Step {place.at + 1}" if form.steps else "Steps"
        known = fields.STEPS.get(str(form.steps[place.at].get("do")), ()) if form.steps else ()
    elif place.part == "rubric":
        whole, known = f"Criterion {place.at + 1}" if place.name else "Rubric", fields.CRITERION
    named = [field.label for field in known if field.name == place.name]
    return ", ".join(filter(None, [whole, *named])) or "The lab"
