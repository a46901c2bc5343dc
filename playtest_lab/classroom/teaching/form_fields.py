"""The fields of the form in which a lab is edited. The page draws them, and a refusal names them."""

from dataclasses import dataclass
from typing import Literal, get_args

from playtest_lab.classroom.journal.fields import BugKind

TOOL_NAMES = {
    "simulate": "Measure",
    "compare": "Compare",
    "diagnose": "Diagnose",
    "sweep": "Sweep",
    "suggest": "Suggest",
    "explore": "Explore",
    "skill": "Skill",
    "tournament": "Tournament",
}


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    kind: Literal[
        "line", "number", "passage", "lines", "switch", "choice", "picks", "options", "game", "rules"
    ]
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Each value with its label."""
    from_game: Literal["", "presets", "bots", "options"] = ""
    """Which of the game's lists gives further choices."""
    usual: str = ""
    """What a new step starts with. A file need not say it."""


def _count(label: str) -> FormField:
    return FormField("count", label, "number", "Work for earlier steps counts towards this total.", usual="1")


def _rules(label: str, otherwise: str) -> tuple[FormField, ...]:
    return (
        FormField("preset", label, "choice", choices=(("", otherwise),), from_game="presets"),
        FormField("options", "Options to set", "options", from_game="options"),
    )


_MARKDOWN = "You can use Markdown: **bold**, *italic*, lists, and ### for a heading."
_STEP_RULES = _rules("Starting rules for this step", "The lab's")
ABOUT = (
    FormField("title", "Title", "line"),
    FormField("game", "Game", "game"),
    FormField(
        "rulebook", "Rulebook", "rules", "It travels in the lab's file, and each group gets its own copy."
    ),
    *_rules("Starting rules", "The game's usual rules"),
    FormField("minutes", "Minutes for the whole lab", "number"),
    FormField("aims", "Students will learn to", "lines", "One aim on each line."),
    FormField("introduction", "Introduction", "passage", _MARKDOWN),
)
NOTES = FormField("notes", "Instructor's notes", "passage", "Only staff can read these.")
CRITERION = (
    FormField("name", "Name", "line"),
    FormField("points", "Points", "number"),
    FormField("earns", "What earns full marks", "passage", "Optional. Students read it."),
)
_KINDS: dict[str, tuple[FormField, ...]] = {
    "read": (
        FormField(
            "show",
            "Also show",
            "choice",
            choices=(("", "Nothing"), ("rules", "The game's rules"), ("example", "The worked example")),
        ),
    ),
    "play": (
        _count("Games to play"),
        FormField(
            "rules",
            "Games that count",
            "choice",
            choices=(("start", "With the starting rules"), ("patched", "With patched rules"), ("any", "All")),
            usual="start",
        ),
        *_STEP_RULES,
    ),
    "log bugs": (
        _count("Bugs to log"),
        FormField(
            "kinds",
            "Kinds that count",
            "picks",
            "With none chosen, every kind counts.",
            tuple((kind, kind.capitalize()) for kind in get_args(BugKind)),
        ),
    ),
    "patch": (
        _count("Patches to write"),
        FormField("decided", "Each needs a verdict: keep, revert or revise", "switch"),
        FormField("sentences", "Each must change the rulebook's sentences, not only options", "switch"),
    ),
    "simulate": (
        _count("Experiments to run"),
        FormField("tool", "Tool", "choice", choices=(("", "Any tool"), *TOOL_NAMES.items())),
        FormField("bot", "Bot that the tool opens with", "choice", "", (("", "The usual one"),), "bots"),
        *_STEP_RULES,
    ),
    "meet targets": (
        FormField(
            "targets",
            "Targets",
            "lines",
            "One on each line, such as “length 8 to 12”, “no seat above 60%” or “under 1% unfinished”.",
        ),
        FormField(
            "bots", "Bots that play the check", "picks", "One for all seats, or one for each.", (), "bots"
        ),
        FormField("games", "Games in each check", "number", usual="5000"),
        FormField(
            "fixed",
            "Options that must not change",
            "picks",
            "The cap on a game's length is always one of them.",
            from_game="options",
        ),
        FormField("sentences", "Groups may change sentences, not only options", "switch"),
    ),
    "review": (
        _count("Games to review"),
        FormField("publish", "The group must also publish its own game", "switch"),
    ),
    "answer": (),
    "hand in": (
        FormField(
            "reflection", "Reflection question", "passage", "Optional. Each student answers it privately."
        ),
    ),
}
STEP_NAMES = {
    "read": "Read",
    "play": "Play",
    "log bugs": "Log bugs",
    "patch": "Write patches",
    "simulate": "Run experiments with bots",
    "meet targets": "Meet targets",
    "review": "Review other games",
    "answer": "Answer a question",
    "hand in": "Hand in",
}
STEPS = {
    kind: (
        FormField("title", "Step title", "line"),
        FormField("text", "Question" if kind == "answer" else "Instructions", "passage", _MARKDOWN),
        *own,
        FormField("minutes", "Minutes", "number", "Optional."),
    )
    for kind, own in _KINDS.items()
}
