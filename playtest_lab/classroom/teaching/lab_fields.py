"""Reads a lab file's blocks of settings, keeping each one's line for a refusal."""

from collections.abc import Mapping
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from playtest_engine.errors import LabError
from playtest_engine.options import unknown
from playtest_engine.wording import quoted
from playtest_lab.classroom.teaching.lab import Criterion, Lineage

M = TypeVar("M", bound=BaseModel)
DEEPEST = 4
_WORDS = {
    "string_pattern_mismatch": "must be up to 40 small letters, digits and hyphens",
    "string_type": "must be text; if it holds a colon, put it in quotes",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number",
    "bool_parsing": "must be yes or no",
    "list_type": "must be a list, each item on a line that starts with '- '",
    "dict_type": "must be written as 'name: value'",
    "model_type": "must be written as 'name: value'",
}


class LabFault(LabError):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line, self.cause = line, str(cause)


class Block:
    """YAML in which every value is text, so that `no`, `007` and `1:30` stay as they were typed."""

    def __init__(self, text: str, first_line: int) -> None:
        self.first_line = first_line
        self.lines: dict[Lineage, int] = {(): first_line - 1}
        self._refuse_the_exotic(text)
        root = yaml.compose(text, yaml.BaseLoader)
        if not isinstance(root, yaml.MappingNode):
            raise LabFault(first_line, "Write the settings here as 'name: value', one on each line.")
        self.values: dict[str, Any] = self._value(root, ())

    def line(self, path: Lineage) -> int:
        return nearest_line(self.lines, path)

    def as_model(self, model: type[M], owner: str) -> M:
        try:
            return model.model_validate(self.values)
        except ValidationError as error:
            # A misspelt setting is also a missing one, and the spelling is the cause.
            problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
            raise LabFault(self.line(problem["loc"]), _cause(problem, model, owner)) from None

    def _refuse_the_exotic(self, text: str) -> None:
        depth = documents = 0
        try:
            for event in yaml.parse(text, yaml.BaseLoader):
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)
                documents += isinstance(event, yaml.DocumentStartEvent)
                line = self._line_of(event.start_mark)
                if isinstance(event, yaml.NodeEvent) and (event.anchor or getattr(event, "tag", None)):
                    raise LabFault(line, "Put text that starts with *, & or ! in quotes.")
                if depth > DEEPEST or documents > 1:
                    raise LabFault(line, "No setting of a lab is nested or divided like this.")
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            problem = getattr(error, "problem", None) or "a character that cannot be used"
            # These are noticed only further down, at whatever follows the unfinished part.
            unclosed = any(
                word in (getattr(error, "context", "") or "") for word in ("key", "quoted", "flow")
            )
            mark = getattr(error, "context_mark" if unclosed else "problem_mark", None)
            raise LabFault(
                self._line_of(mark),
                f"These settings cannot be read ({problem[:80]}); indent with spaces, write 'name: value', "
                "and put text that holds a colon in quotes.",
            ) from None

    def _line_of(self, mark: Any) -> int:
        return self.first_line + int(mark.line if mark else 0)

    def _value(self, node: yaml.Node, path: Lineage) -> Any:
        if isinstance(node, yaml.ScalarNode):
            text = " ".join(node.value.split())
            if any(ord(letter) < 32 or 0xD800 <= ord(letter) <= 0xDFFF for letter in text):
                raise LabFault(self.line(path), "This text holds a character that cannot be stored.")
            return text
        if isinstance(node, yaml.SequenceNode):
            self.lines |= {(*path, at): self._line_of(each.start_mark) for at, each in enumerate(node.value)}
            return [self._value(each, (*path, at)) for at, each in enumerate(node.value)]
        found: dict[str, Any] = {}
        for key, value in node.value:
            line, name = self._line_of(key.start_mark), self._value(key, path)
            if not isinstance(name, str):
                raise LabFault(line, "A setting's name must be a word.")
            if (name := name.lower()) in found:
                raise LabFault(line, f"{quoted(name)} is set twice.")
            self.lines[*path, name] = line
            found[name] = self._value(value, (*path, name))
        return found


def nearest_line(lines: Mapping[Lineage, int], path: Lineage) -> int:
    return next(lines[path[:size]] for size in range(len(path), -1, -1) if path[:size] in lines)


def _cause(problem: Mapping[str, Any], model: type[BaseModel], owner: str) -> str:
    path, kind = problem["loc"], problem["type"]
    name = next((part for part in reversed(path) if isinstance(part, str) and part != "[key]"), "")
    if path[:1] == ("rubric",) and len(path) > 2:
        model, owner = Criterion, "A criterion of the rubric"
    if kind == "extra_forbidden":
        return str(unknown(f"{owner} has no setting", name, model.model_fields))
    if kind == "missing":
        return f"{owner} needs {quoted(name)}."
    said = problem["msg"].replace("Input should", "must").replace("String should", "must")
    said = said.replace("Value should", "must").replace("List should", "must").split(" after validation")[0]
    return f"{quoted(name)} {_WORDS.get(kind, said)}."
