"""The form for each tool. Each gives the versions to play and the request's own fields."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from playtest_engine.errors import LabError
from playtest_engine.experiments import Request, make_request, read_targets
from playtest_engine.experiments.metrics import metrics_for
from playtest_engine.experiments.request import DEFAULT_SEED, MAX_VARIANTS
from playtest_engine.experiments.sweep import sweepable
from playtest_engine.experiments.targets import EXAMPLE
from playtest_engine.forks import missing_bots, shared_bots, usual_bot
from playtest_engine.game import Game
from playtest_engine.option_words import idle_options
from playtest_engine.options import Option, Value
from playtest_engine.wording import shorten
from playtest_lab.classroom.experiments.runs import MAX_GAMES
from playtest_lab.classroom.journal import RulesVersion, variants_of
from playtest_lab.classroom.journal.rules import games_of, option_changes
from playtest_lab.classroom.journal.sentences import bots_can_compare, sentence_changes
from playtest_lab.web.navigation import link
from playtest_lab.web.teaching.defaults import targets_for
from playtest_lab.web.text import plain

MAX_FORM_SEED = 2**53 - 1
"""A browser cannot hold a larger whole number."""
SWEEP_VALUES = 7
RANGE_STEPS = 10


@dataclass
class Form:
    game: Game
    versions: Sequence[RulesVersion]
    focus: RulesVersion
    """The version that the person came here about."""
    bot: str | None = None
    """The bot that a lab's step asks for."""
    played: list[RulesVersion] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)

    def play(self, *versions: RulesVersion) -> None:
        """Each version has its own options and bots, so the rest of the form follows these."""
        self.played, games = list(versions), games_of(versions)
        self.game = games[0]
        if self.bot not in (None, *shared_bots(games)):
            st.warning(
                plain(f"{missing_bots(games) or f'These rules have no bot {self.bot}.'} Choose another.")
            )
            self.bot = None
        elif lacking := missing_bots(games):
            st.caption(plain(lacking))

    def key(self, name: str) -> str:
        return f"experiment-{self.focus.id}-{self.bot}-{name}"

    def request(self, kind: str) -> Request:
        variants = variants_of(self.played)
        targets = read_targets(self.fields["targets"], self.game.about) if "targets" in self.fields else []
        return make_request(
            kind=kind, game=self.game.about.id, variants=variants, **self.fields | {"targets": targets}
        )


@dataclass(frozen=True)
class Tool:
    name: str
    question: str
    button: str
    form: Callable[[Form], None]


def _compare(form: Form) -> None:
    if len(form.versions) < 2:
        st.info("There is only one version so far. Patch it, and then compare the two.")
        link("patch", "Patch the rules", version=form.focus.id)
        return
    others = [version for version in form.versions if version != form.focus]
    earlier = [version for version in others if version.number < form.focus.number]
    parent = next((version for version in earlier if version.id == form.focus.parent_id), None)
    before = parent or next(iter(earlier), None)
    left, right = st.columns(2)
    with left:
        base = _version(form, "Before", before or form.focus)
    by_id = {version.id: version for version in form.versions}
    chosen = right.multiselect(
        "After",
        list(by_id),
        [(form.focus if before else others[-1]).id],
        lambda key: by_id[key].name,
        key=form.key("after"),
        max_selections=MAX_VARIANTS - 1,
    )
    form.play(base, *(by_id[key] for key in chosen if key != base.id))
    if form.played[1:] and not any(bots_can_compare(base, version) for version in form.played[1:]):
        st.info("Bots would play these versions alike, because no option differs. Test them with people.")
        link("play", plain(f"Play v{form.played[-1].number}"), version=form.played[-1].id)
        form.played = []
        return
    for version in form.played[1:]:
        changed = [*option_changes(base, version), *sentence_changes(base, version)]
        st.caption(plain(f"In v{version.number}: {shorten('. '.join(changed), 300) or 'no option differs'}"))
    _lineup(form)


def _measure(form: Form) -> None:
    form.play(_version(form))
    _lineup(form)


def _skill(form: Form) -> None:
    form.play(_version(form))


def _diagnose(form: Form, preselect: bool = True) -> None:
    form.play(_version(form))
    names = list(form.game.bots)
    form.fields["bots"] = st.multiselect(
        "Bots",
        names,
        [form.bot] if form.bot and preselect else [],
        placeholder="Every kind of bot",
        key=form.key("range"),
    )


def _sweep(form: Form) -> None:
    version = _version(form)
    form.play(version)
    _lineup(form)
    idle = idle_options(form.game, version.settings)
    every = sweepable(form.game, form.fields["bots"])
    known = {name: each for name, each in every.items() if ":" not in name and name not in idle}
    if not known:
        raise LabError("This game and these bots have no options to sweep.")
    form.fields["vary"] = vary = {}
    options = form.game.options
    # A bot's own parameter first, then an option that is a number.
    first = list(known).index(
        min(known, key=lambda n: (n in options, n == "players", known[n].kind == "choice"))
    )
    for n, column in enumerate(st.columns(2)):
        names = [name for name in known if name not in vary]
        name = column.selectbox(
            "And also" if n else "Vary",
            names,
            None if n else first,
            lambda name: known[name].label,
            placeholder="Nothing else",
            key=form.key(f"vary-{n}"),
        )
        if name:
            start = ", ".join(map(str, _likely_values(form, known[name], version)))
            text = column.text_input("Values", start, max_chars=600, key=form.key(f"values-{name}"))
            column.caption(plain(known[name].help))
            vary[name] = _typed_values(known[name], text)
    metrics = {metric.id: metric.label for metric in metrics_for(form.game, version.settings)}
    form.fields["metric"] = st.selectbox(
        "Chart", list(metrics), format_func=metrics.__getitem__, key=form.key("metric")
    )


def _suggest(form: Form) -> None:
    version = _version(form)
    form.play(version)
    options = form.game.options
    form.fields["targets"] = st.text_input(
        "Targets",
        targets_for(form.game.about.id) or form.game.about.targets,
        max_chars=600,
        placeholder=EXAMPLE,
        help="You can name anything that bots measure: "
        "“ties under 5%”, “comebacks at least 30%”, “lead changes 2 to 4”.",
        key=form.key("targets"),
    )
    names = st.multiselect(
        "Options that may change",
        list(options),
        format_func=lambda name: options[name].label,
        placeholder="Any but the number of players and the limit on length",
        key=form.key("free"),
    )
    form.fields["vary"] = {name: [] for name in names}
    _lineup(form)


TOOLS = {
    "compare": Tool(
        "Compare",
        "Did my patch fix it? Bots play each version with the same shuffles and rolls.",
        "Compare",
        _compare,
    ),
    "diagnose": Tool(
        "Diagnose", "What is wrong? Several kinds of bot look for design bugs.", "Diagnose", _diagnose
    ),
    "simulate": Tool(
        "Measure", "How does it play? Length, wins, choices and comebacks.", "Measure", _measure
    ),
    "explore": Tool(
        "Explore", "What happens inside a game? The lead, what winners do, and waiting.", "Explore", _measure
    ),
    "sweep": Tool("Sweep", "What does an option do? Try a range of its values.", "Sweep", _sweep),
    "suggest": Tool(
        "Suggest",
        "What would fix it? Say what you want, and bots look for a patch.",
        "Find a patch",
        _suggest,
    ),
    "skill": Tool("Skill", "Skill or luck? See whether thinking harder wins more.", "Test for skill", _skill),
    "tournament": Tool(
        "Tournament",
        "Which way of playing is best? Each bot meets each other.",
        "Play",
        partial(_diagnose, preselect=False),
    ),
}


def games_and_seed(form: Form) -> None:
    with st.expander("Number of games and seed"):
        left, right = st.columns(2)
        form.fields["games"] = left.number_input(
            "Games", 1, MAX_GAMES, None, 1000, placeholder="As many as suit the bots", key=form.key("games")
        )
        same = "The same seed gives the same games. Change it to get other games."
        form.fields["seed"] = right.number_input(
            "Seed", 0, MAX_FORM_SEED, DEFAULT_SEED, help=same, key=form.key("seed")
        )


def _version(form: Form, label: str = "Version", start: RulesVersion | None = None) -> RulesVersion:
    by_id = {version.id: version for version in form.versions}
    at = list(by_id).index((start or form.focus).id)
    return by_id[st.selectbox(label, list(by_id), at, lambda key: by_id[key].name, key=form.key(label))]


def _lineup(form: Form) -> None:
    game, games = form.game, games_of(form.played)
    names = shared_bots(games)
    seats, usual = game.seats(form.played[0].settings), names.index(form.bot or usual_bot(games))
    place = st.container()
    mixed = seats > 1 and st.toggle("A different bot in each seat", key=form.key("mixed"))
    labels = [f"Seat {seat + 1}" for seat in range(seats)] if mixed else ["Bots"]
    chosen = [
        column.selectbox(label, names, usual, key=form.key(label))
        for label, column in zip(labels, place.columns(len(labels)), strict=True)
    ]
    written = {}
    for name in dict.fromkeys(chosen):
        place.caption(plain(f"{name}: {game.bots[name].help}"))
        with place.container(horizontal=True) if game.bots[name].parameters else place:
            values = [
                f"{key}={value}"
                for key, each in game.bots[name].parameters.items()
                if (value := _parameter(each, f"{name}’s {key}", form.key(f"{name}-{key}"))) != each.default
            ]
        written[name] = ":".join([name, *values])
    form.fields["bots"] = [written[name] for name in chosen]
    form.fields["rotate"] = mixed and st.checkbox("Move each bot to the next seat after each game", True)


def _parameter(option: Option, label: str, key: str) -> Value:
    label, explained = plain(label), plain(option.help)
    if option.kind == "choice":
        return st.selectbox(
            label, option.choices, option.choices.index(str(option.default)), help=explained, key=key
        )
    number: Any = int if option.kind == "whole" else float
    low, high, default = map(number, (option.low, option.high, option.default))
    step = 1 if number is int else (high - low) / 20
    return option.read(
        round(st.number_input(label, low, high, default, step, help=explained, key=key, width=220), 9)
    )


def _typed_values(option: Option, text: str) -> list[str]:
    """A list, or a range such as “2 to 8”."""
    ends = re.split(r" to |\.\.|–|(?<=\d) ?- ?", text)
    if len(ends) != 2 or option.kind == "choice" or re.search("[,;]", text):
        return text.replace(",", " ").replace(";", " ").split()
    low, high = (float(option.read(end.strip())) for end in ends)
    values = [low + (high - low) * n / RANGE_STEPS for n in range(RANGE_STEPS + 1)]
    return list(dict.fromkeys(f"{round(value, 0 if option.kind == 'whole' else 6):.12g}" for value in values))


def _likely_values(form: Form, option: Option, version: RulesVersion) -> list[Value]:
    """A few values around the present one that the rules accept."""
    here = version.settings.get(option.name, option.default)
    values: list[Value] = list(option.choices)
    if option.kind == "number":
        values = [round(option.low + (option.high - option.low) * n / 5, 4) for n in range(6)]
    elif option.kind == "whole":
        step = max(1, int(here) // 4)
        every = [
            value
            for n in range(-SWEEP_VALUES, SWEEP_VALUES)
            if option.low <= (value := int(here) + n * step) <= option.high
        ]
        values = [*sorted(sorted(every, key=lambda value: abs(value - int(here)))[:SWEEP_VALUES])]
    rules = form.game.rules_type
    return [value for value in values if not rules.of(version.settings | {option.name: value}).conflict()]
