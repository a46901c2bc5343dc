"""Which "cannot" or "must" rule took each option away, remembered so that a player can ask."""

from dataclasses import dataclass, field

from playtest_engine.language.narrator import Sight
from playtest_engine.language.scene.setting import Setting
from playtest_engine.language.text.outline import Sentence, walk
from playtest_engine.language.text.syntax import name_keys
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.values import Note, Value

_OTHER_PEOPLE = name_keys(
    "player opponent teammate anyone anybody someone somebody everyone nobody they their them seat owner "
    "every all another other team"
)


@dataclass(frozen=True)
class Refusals:
    """For the last options that one seat was listed."""

    line: int = 0
    """Of the sentence that listed them."""
    lines: dict[int, list[int]] = field(default_factory=dict)
    """By option: the rule that forbids it, or several if it would tell a secret to say which."""


def noted(setting: Setting, sight: Sight, note: Note, so_far: Refusals) -> Refusals:
    """Follows a note of the kinds that `events.allowed` makes."""
    _, *values = note.values
    rules = [int(each) for each in values if isinstance(each, str)]
    lists = [sight.items(each) for each in values if isinstance(each, Value)]
    if not lists:
        return Refusals(note.line)
    # Naming a rule would say that those before it did not apply, and one of those may hang on a secret.
    sentences = [each for each in setting.game.parsed.sentences if each.line in rules]
    vague = [each.line for each in sentences if _may_read_secrets(setting.program.inventory, each)]
    unclear = rules[min(map(rules.index, vague)) :] if vague else []
    lines = unclear if note.line in unclear else [note.line]
    before, kept = lists
    return Refusals(so_far.line, so_far.lines | dict.fromkeys({*before} - {*kept}, lines))


def definitions_in(inventory: inv.Inventory, sentence: Sentence) -> list[Sentence]:
    """The sentences that explain the author's own words in this one."""
    return [each.sentence for each in _named_in(inventory, sentence) if isinstance(each, inv.Definition)]


def _named_in(inventory: inv.Inventory, sentence: Sentence) -> list[inv.Named]:
    words = f" {' '.join(name_keys(sentence.text))} "
    return [
        each for keys, named in inventory.names.items() if f" {' '.join(keys)} " in words for each in named
    ]


def _may_read_secrets(inventory: inv.Inventory, rule: Sentence) -> bool:
    """Errs towards yes: any mention of other players, or of something that the player cannot see."""
    waiting, read = [rule], set()
    while waiting:
        sentence = waiting.pop()
        read.add(sentence)
        if {*name_keys(sentence.text)} & {*_OTHER_PEOPLE} or "face down" in sentence.text.replace("-", " "):
            return True
        for each in _named_in(inventory, sentence):
            if isinstance(each, inv.Definition):
                waiting += [part for part in walk([each.sentence]) if part not in read]
            elif _may_be_unseen(each):
                return True
    return False


def _may_be_unseen(named: inv.Named) -> bool:
    if isinstance(named, inv.Piles):
        return named.sight in (inv.HIDDEN, inv.OTHERS_ONLY)
    return isinstance(named, inv.Attribute) and (named.is_secret or named.kind in (inv.PLAYER, inv.CARD))
