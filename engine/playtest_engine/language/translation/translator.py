"""What every form is translated with: the program so far, and what its pronouns stand for."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from playtest_engine.language.limits import MAX_DEPTH, MAX_EXPANSIONS, MAX_PHRASES
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.problems import Problem
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.assembler import Assembler, TooLarge
from playtest_engine.language.translation.inventory import (
    PLAYER,
    TABLE,
    Attribute,
    Definition,
    Inventory,
    Piles,
)
from playtest_engine.language.translation.layout import Layout
from playtest_engine.language.translation.values import (
    Attempt,
    Decision,
    Gap,
    Mistake,
    Note,
    Outcome,
    Rule,
    Value,
    WrongKind,
)

TURN, ROUND, GAME = "turn", "round", "game"
_BUILT_LAST = ("forget until now", "forget turn", "forget round", "save the table", "restore the table")


class Translator:
    def __init__(self, rulebook: Rulebook, inventory: Inventory, settings: dict[str, Any]) -> None:
        self.rulebook, self.inventory, self.settings = rulebook, inventory, settings
        self.asm = Assembler()
        self.problems: list[Problem] = []
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self.used = {
            node.form.name for s in rulebook.sentences if s.node for node in s.node.walk() if node.form
        }
        """The forms that the text uses, so that a game pays only for what it has."""
        self.has_leads = any(
            node.category == "deed" and node.says("lead", "led", "leading")
            for s in rulebook.sentences
            if s.node
            for node in s.node.walk()
        )
        self.unfit: dict[Sentence, Node] = {}
        """Phrases of the wrong kind, which may only have been attached to the wrong noun."""
        self.notes: list[Note] = []
        self.decisions: list[Decision] = []
        self.gaps: dict[Gap, int] = {}
        self.runs: dict[Sentence, int] = {}
        self.counts: dict[str, int] = {}
        """Each of these three gives the cell that counts it."""
        self.idle: set[Sentence] = set()
        """Sentences that the settings leave out."""
        self.live: set[Sentence] = set()
        self.leaks: set[Sentence] = set()
        self.marks_set: dict[int, set[tuple[str, str]]] = defaultdict(set)
        """By word: the kinds that get the mark, and for how long."""
        self.marks_tested: dict[int, tuple[Sentence, Node]] = {}
        self.expiring: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """By period: the cells, as a start and a count, that go back to 0 after it."""
        self.tallies: list[Rule] = []
        self.effects: list[tuple[Rule, int]] = []
        """What cards do when played, each with the word that is the name of the card."""
        self.steps: dict[tuple[str, ...], Definition] = {}
        """By each way of spelling them."""
        self.kept: list[Attribute] = []
        """The counters that last from one game of a match to the next."""
        self.in_house_rules = {
            each for s in rulebook.sections if s.node and s.node.is_a("house_rule") for each in walk([s])
        }
        self.has_sized_board = False
        """Set if a setting gives a board's size, so that a space named in a rule may not be there."""
        self.declared_piles: list[tuple[Sentence, Piles]] = []
        self.checks: list[tuple[Sentence, Callable[[], None]]] = []
        """To be run when all rules are known."""
        self.mixes_piles = self.put_piece_in_pile = False
        """Few games put dice or pawns in piles of cards. One that does is translated again, with care."""
        self.is_free_table = False
        """Then a turn is only a marker, which its holder passes on."""
        self.is_checking = False
        """Set for the usual settings only, since a mistake found by it does not depend on them."""
        self.translated: set[Rule] = set()
        self.last_sentence = Sentence("", 1, 1)
        self.remembered: set[str] = set()
        self.conflict: str | None = None
        self.largest_frame = 0
        self._layout: Layout | None = None
        self._routines: dict[object, tuple[int, int]] = {}
        self._unbuilt: list[tuple[int, int, Callable[[], None], Sentence]] = []
        self._last: dict[int, int] = {}
        self._labels: dict[str, int] = {}
        self._phrases = self._depth = self._expansions = 0

        # Where the translation stands. `using` changes these for a while.
        self.sentence = Sentence("", 1, 1)
        self.is_on, self.is_idle = True, False
        self.holder = TABLE
        """Who gets the pieces being declared."""
        self.you: Value | None = None
        self.subject: Value | None = None
        """Whom or what the present clause is about, if that is not "you"."""
        self.recent: list[Value] = []
        self.looked_at: tuple[Value, int | None] | None = None
        """The cards last looked at or revealed, and the player if they were that player's own."""
        self.hint: tuple[str, ...] = ()
        self.attempt: Attempt | None = None
        self.outcome: Outcome | None = None
        self.previous: Outcome | None = None
        self.otherwise: list[Sentence] = []
        self.guard: Node | None = None
        self.success: int | None = None
        self.loop_end: int | None = None
        self.cancel: Callable[[], None] | None = None
        self.together: tuple[Value, int, int] | None = None
        """In "Everyone at once": the player, and the cells that hold their place and the scheduler's."""
        self.is_deciding = False
        self.restarts: tuple[int, ...] = ()
        self.is_interrupting = False
        """Set in a rule that acts in the middle of a sentence, whose "When" rules must wait for its end."""
        self.rule: Rule | None = None
        self.entry: int | None = None
        """In a "When" rule: the cell that holds its place in the queue."""
        self.is_pure = False
        """Set where nothing may change and no lot may be drawn."""
        self.keeps_ties = self.counts_those_out = False
        self.tested: Value | None = None
        """The player for whom a rule is being tried, and whom "a player" then means."""
        self.arriving: Value | None = None
        """The pawn that a space does not count when it is tested for being empty."""
        self.bot: Value | None = None
        self.place = "main"
        self.expanding: tuple[object, ...] = ()
        self.absent: int | None = None
        self.used_you = self.peeked = self.raised = False

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            raise Mistake(None, "Only numbers and settings can be used here.")
        return self._layout

    @property
    def line(self) -> int:
        """Of the sentence being translated, or 0 for what every game does, such as starting a turn."""
        return self.sentence.line if self.sentence.text else 0

    def lay_out(self) -> None:
        self.asm = Assembler()
        self._layout = Layout(self.asm, self.inventory)

    def translate(self, node: Node, *more: Any) -> Any:
        assert node.form
        self._phrases += 1
        self.last_sentence = self.sentence
        if self._phrases > MAX_PHRASES or self._depth > MAX_DEPTH:
            raise TooLarge(f"{MAX_PHRASES:,} phrases, or {MAX_DEPTH} inside one another")
        self._depth += 1
        try:
            return node.form.translate(self, node, *more)
        except Mistake as mistake:
            if mistake.sentence is None:
                mistake.sentence, mistake.node = self.sentence, mistake.node or node
            raise
        finally:
            self._depth -= 1

    def using(self, **changes: Any) -> "_Changes":
        return _Changes(vars(self), changes)

    @contextmanager
    def reporting(self, sentence: Sentence) -> Iterator[None]:
        """Notes a mistake in `sentence` and goes on, so that all are found at once."""
        reachable = self.asm.reachable
        try:
            with self.using(sentence=sentence):
                yield
        except Mistake as mistake:
            self.report(mistake, sentence)
            self.asm.reachable = reachable

    def report(self, mistake: Mistake, sentence: Sentence) -> None:
        where = mistake.sentence or sentence
        is_its_own = mistake.node and where.node and mistake.node in where.node.walk()
        column = next(mistake.node.tokens()).column if mistake.node and is_its_own else 0
        if isinstance(mistake, WrongKind) and mistake.node and is_its_own:
            self.unfit.setdefault(where, mistake.node)
        self.problems.append(where.problem(str(mistake), column, mistake.suggestions))

    @contextmanager
    def expanded(self, key: object, sentence: Sentence, name: str) -> Iterator[None]:
        """Translates another sentence here, such as a named step."""
        if key in self.expanding:
            raise Mistake(None, f"“{name}” is explained by using itself, which would never end.")
        self._expansions += not self.asm.is_muted or key in self.steps.values()
        if self._expansions > MAX_EXPANSIONS:
            raise TooLarge(f"{MAX_EXPANSIONS:,} uses of named steps and values")
        with self.using(sentence=sentence, expanding=(*self.expanding, key)):
            yield

    def is_whole_rule(self, action: Node) -> bool:
        """Whether `action` is all that the "When" rule being translated does."""
        body = self.rule and self.rule.node["sentence"]
        lines = [each.node for each in self.rule.sentence.children] if self.rule else []
        body = lines[0] if len(lines) == 1 else body
        return bool(body and body.is_a("who_does_what") and body["actions"].listed() == [action])

    def first_use(self, *forms: str) -> Sentence | None:
        uses = (s for s in self.rulebook.sentences if s.node and any(n.is_a(*forms) for n in s.node.walk()))
        return next(uses, None) if self.used & set(forms) else None

    def constant(self, kind: str, number: int) -> Value:
        return Value(kind, self.asm.constant(number), may_be_none=number == 0)

    def mention(self, value: Value) -> Value:
        self.recent = [*self.recent[-12:], value]
        return value

    def last_player(self) -> Value | None:
        return next((each for each in reversed(self.recent) if each.kind == PLAYER), None)

    def need_you(self, node: Node | None = None) -> Value:
        self.used_you = True
        if self.you is None:
            text = (
                "It is not clear who “you” is here, since it is nobody's turn. "
                "Say who does this, or put it under “Everyone at once:”."
            )
            raise Mistake(node, text, "Each player draws a card.")
        return self.you

    def actor(self, node: Node | None = None) -> Value:
        """The player who does the present action."""
        if self.subject and self.subject.kind == PLAYER:
            return self.subject
        return self.need_you(node)

    def anyone(self) -> Value:
        """The actor, or nobody for what the table does."""
        has_actor = self.you or (self.subject and self.subject.kind == PLAYER)
        return self.actor() if has_actor else self.constant(PLAYER, 0)

    def label_of(self, name: str) -> int:
        """A place in the game's main flow, such as the end of the turn."""
        return self._labels.get(name) or self._labels.setdefault(name, self.asm.label())

    def routine(self, key: object, build: Callable[[], None]) -> tuple[int, int]:
        """The entry and link of code that is built once, after the present routine."""
        if self.asm.is_muted:
            return 0, 0
        if key not in self._routines:
            self._routines[key] = (self.asm.label(), self.asm.cells(1))
            self._unbuilt.append((*self._routines[key], build, self.sentence))
            if key in _BUILT_LAST:
                self._last[self._routines[key][0]] = 1 + _BUILT_LAST.index(key)
        return self._routines[key]

    def call(self, key: object, build: Callable[[], None]) -> None:
        self.asm.call(*self.routine(key, build))

    def build_routines(self) -> None:
        while self._unbuilt:
            # Those that clear up come last, since any other may give them more to clear.
            self._unbuilt.sort(key=lambda routine: self._last.get(routine[0], 0))
            entry, link, build, sentence = self._unbuilt.pop(0)
            self.asm.place(entry, entry=True)
            with self.reporting(sentence), self.using(recent=[], you=None):
                build()
            self.asm.jump_to_held(link)

    def say(self, text: str, *values: Value | str, kind: str = "rule") -> None:
        if self.asm.reachable and self.place != "load":
            self.notes.append(Note(text, values, self.line, kind))
            self.asm.emit(i.NOTE, len(self.notes) - 1)

    def note_liveness(self, sentence: Sentence) -> None:
        """A sentence is idle only if the settings rule it out everywhere that it is used."""
        if not self.asm.is_muted:
            (self.idle if self.is_idle else self.live).add(sentence)

    def count_run(self) -> None:
        self.note_liveness(self.sentence)
        if self.place != "load" and not self.is_pure:
            self.asm.add(self.run_cell(self.sentence), 1)

    def run_cell(self, sentence: Sentence) -> int:
        return self.runs.get(sentence) or self.runs.setdefault(sentence, self.asm.cells(1))

    def gap(self, what: str, *fixes: str) -> None:
        """The rules do not say what happens here."""
        if self.is_pure or self.place == "load":
            return
        gap = Gap(self.sentence.line, what, fixes)
        self.asm.put(self.gaps.get(gap) or self.gaps.setdefault(gap, self.asm.cells(1)), 1)
        self.say("The rules do not say what happens when {0}.", what, kind="gap")

    def expires(self, period: str, cells: int, count: int) -> int:
        if (cells, count) not in self.expiring[period]:
            self.expiring[period].append((cells, count))
        return cells


class _Changes:
    """Changes some fields for the length of a `with`. A class, since a generator costs twice as much."""

    def __init__(self, fields: dict[str, Any], changes: dict[str, Any]) -> None:
        self._fields, self._changes = fields, changes

    def __enter__(self) -> None:
        self._before = {name: self._fields[name] for name in self._changes}
        self._fields.update(self._changes)

    def __exit__(self, *_: object) -> None:
        self._fields.update(self._before)


def period_of(node: Node) -> str:
    return TURN if node.says("turn") else ROUND if node.says("round") else GAME
