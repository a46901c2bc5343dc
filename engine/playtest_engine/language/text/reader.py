"""Reads a whole text: first the sentences that declare names, then the rest."""

from playtest_engine.language import forms  # noqa: F401 (fills the table)
from playtest_engine.language.limits import MAX_NAMES, MAX_PROBLEMS, SPARE_WORK, USUAL_SENTENCE_WORK
from playtest_engine.language.problems import Problem, RulebookError, refusal
from playtest_engine.language.text.explanations import unreadable
from playtest_engine.language.text.grammar import might_be, vocabulary
from playtest_engine.language.text.names import Names
from playtest_engine.language.text.outline import Sentence, outline, walk
from playtest_engine.language.text.parser import Reading, parse
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.text.syntax import Node, printed

ALTERNATIVES = {
    "section": ("section", "member", "definition", "rule", "fact"),
    "member": ("member", "definition", "rule", "fact", "setting", "piece"),
    "piece": ("piece", "member", "fact", "definition", "rule"),
    "advice": ("setting", "advice"),
}
"""Where several categories of sentence may stand, in the order in which they are tried."""
_DECLARING = ("section", "setting", "piece", "card", "member", "definition", "fact")
_EXPLAINED = 8
"""Trying a sentence in other places is slow, so that is not done for later errors."""


def read(text: str) -> Rulebook:
    sections = outline(text)
    reader = _Reader()
    # Twice, since a piece may be counted by a setting that is declared below it.
    for _ in range(2):
        reader.declarations(sections, "section")
    reader.rest(sections, "section")
    return Rulebook(sections, list(walk(sections)), reader.names, reader.problems)


def read_otherwise(rulebook: Rulebook, sentence: Sentence, unfit: Node) -> bool:
    """Attaches the quality `unfit` to an earlier noun, if the sentence can be read so.

    Words attach to what is nearest, but in "a card of the led suit in their spot" a suit cannot be in a pile.
    """
    assert sentence.node
    around = [
        each for each in sentence.node.walk() if each.is_a("qualified", "ranked") and unfit in each.walk()
    ]
    if not around:
        return False
    words, tokens = list(around[-1].tokens()), sentence.tokens()
    sentence.ruled_out += ((words[0].column, words[-1].column),)
    category = "sentence" if sentence.node.category == "simple_sentence" else sentence.node.category
    other = parse(tokens, rulebook.names.spans(tokens), category, sentence.ruled_out).node
    sentence.node = other or sentence.node
    return other is not None


def category_under(sentence: Sentence, otherwise: str = "sentence") -> str:
    """The category of the lines indented under `sentence`."""
    leaves = sentence.node.walk() if sentence.node else ()
    return next((each.category[:-6] for each in leaves if each.category.endswith("_lines")), otherwise)


def print_sentences(sentences: list[Sentence], depth: int = 0) -> str:
    """The text in its usual layout. It reads back as the same tree."""
    lines = []
    for sentence in sentences:
        if sentence.label == "row":
            line = " ".join(sentence.text)
        elif sentence.letter:
            line = f"{sentence.letter} is {sentence.text}."
        elif sentence.label:
            line = f"{sentence.label.capitalize()}: {sentence.text}"
        else:
            line = (printed(sentence.node) if sentence.node else sentence.text) + ".:"[
                bool(sentence.children)
            ]
        lines.append("  " * depth + line + "\n" + print_sentences(sentence.children, depth + 1))
    return "".join(lines)


class _Reader:
    def __init__(self) -> None:
        self.names = Names()
        self.problems: list[Problem] = []
        self._work = self._wasted = 0
        self._most_work: dict[Sentence, int] = {}
        self._undeclared: set[str] = set()
        """The words of pieces and settings that could not be read."""

    def declarations(self, sentences: list[Sentence], place: str) -> None:
        for sentence in sentences:
            for category in ALTERNATIVES.get(place, (place,)):
                if sentence.node or sentence.label or not might_be(category, sentence.tokens()):
                    continue
                # "Sixes count double" is a rule, and not 6 of a counter called "count double".
                if (place, category) == ("member", "rule") and self._read(sentence, category).node:
                    sentence.node = None
                    break
                if category in _DECLARING:
                    self._read(sentence, category)
            if sentence.node:
                self.names.declare(sentence.node)
                if len(self.names.spellings) > MAX_NAMES:
                    raise refusal(sentence.line, f"A rulebook can have {MAX_NAMES} names at most.")
                self.declarations(sentence.children, category_under(sentence))

    def rest(self, sentences: list[Sentence], place: str) -> None:
        for sentence in sentences:
            if sentence.label:
                continue
            categories = ALTERNATIVES.get(place, (place,))
            if place == "card" and sentence.node and sentence.node.get("sentence"):
                # What the card does may use a name that was declared after it was first read.
                sentence.node = None
            for category in categories:
                if not sentence.node and might_be(category, sentence.tokens()):
                    self._read(sentence, category)
            if sentence.node:
                if sentence.node.is_a("option"):
                    self.names.add_option(sentence.node["quoted"].words)
                self.rest(sentence.children, category_under(sentence))
                continue
            tried = {category: self._read(sentence, category) for category in categories}
            is_early = len(self.problems) < _EXPLAINED
            keys = [token.key for token in sentence.tokens()]
            stuck = {*keys[max(reading.stuck_at for reading in tried.values()) :][:1]}
            if place in ("piece", "setting", "card"):
                own = {key for key in keys if key not in vocabulary() or key == "deck"}
                self._undeclared |= {key for key in own - self.names.spellings.keys() if key.isalpha()}
            # A name that is missing only because its own line is wrong is not a second mistake.
            if place in ("piece", "setting", "card") or not stuck & self._undeclared:
                self.problems.append(unreadable(sentence, tried, self.names, is_early))
            self._wasted += sum(reading.work for reading in tried.values())
            if len(self.problems) >= MAX_PROBLEMS or self._wasted > SPARE_WORK:
                raise RulebookError(self.problems)
            # Under a heading that cannot be read, only the wording of ordinary sentences can be judged.
            if place == "sentence" or sentence.text.lower().startswith(("when", "on ", "each", "at ")):
                self.rest(sentence.children, "sentence")

    def _read(self, sentence: Sentence, category: str) -> Reading:
        tokens = sentence.tokens()
        reading = parse(tokens, self.names.spans(tokens), category)
        self._work += max(0, reading.work - self._most_work.get(sentence, 0))
        self._most_work[sentence] = max(reading.work, self._most_work.get(sentence, 0))
        if self._work > SPARE_WORK + USUAL_SENTENCE_WORK * len(self._most_work):
            text = "The sentences up to here can be read in too many ways. Split them into shorter ones."
            raise RulebookError([*self.problems, sentence.problem(text)])
        sentence.node = reading.node
        return reading
