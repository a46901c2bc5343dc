"""Turns a student's words into a gist: a line of concepts, in which ways of saying one thing are alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from playtest_engine.language.matcher.facts import Facts
from playtest_engine.language.matcher.patterns import find_all, rewritten
from playtest_engine.language.matcher.spelling import CONCEPTS, FILLER, RESOURCES, plain_words
from playtest_engine.language.text.words import QUOTATION

_COMMON_VERBS = "play|draw|move|roll|pay|lose|take|add|use|get|go|show|lay|stand|step|pass"
_RANGE = re.compile(r"\b(roll|show) #(\d\d?) to #?(\d\d?) (?!die |card |space |time |\$)")
_SAME_AGAIN = re.compile(r"(?<=roll )#(\d+) (?:, |and )?then (?:another )?#?\1 (?:again |(?=, |@))")
_NEW_COUNTER = "{x:gain/get/take/win/lose/pay/steal} {n} {word} +($ | , | and | from | if)"
_TASK = re.compile(
    r"(?<!dice )(?<!die )(?<!card )(?<!rule )(?<!it )"
    r"\b(?P<verb>shout|yell|say|scream|announce|declare|sing|clap|danc|whistle|answer|touch|mime|recite|spell"
    r"|call(?:s|ing)? (?:it )?out|stand (?:up|on)"
    r"|call(?=(?:s|ing)? (?:[\"“'‘]|uno|last|it\b|\w+ (?:when|if|or|before)))"
    r"|knock(?!\w* (?:\w+ )?(?:out|back|them))|slap(?!\w* (?:it )?down))(?:e?s|ed?|p?ing)?\b"
    r"(?P<rest>(?:\s+(?!(?:or|when|if|before|upon|after|with|must|will|takes?|gets?|picks?|and|on(?! the "
    r"table| one)|at|once|otherwise|as|you|u|he|she|they|else|then|to|for)\b)"
    rf"(?:{QUOTATION}|[\w']+\b(?<!draw)(?<!draws)))*)"
    r"(?: before (?:you|they|anyone|someone)(?: else)?(?: do(?:es)?)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Gist:
    text: str
    """Only the concepts."""
    full: str
    """With the words that are not understood."""
    unknown: tuple[str, ...]
    task: str
    """Something for people to do, such as shouting, in the student's words."""
    said: str


def gist_of(words: str, facts: Facts) -> Gist:
    task = _TASK.search(words)
    # "Liar" is a move of its game, and "declared the winner" is no deed at all.
    if task and (
        task["verb"].lower() in _own_words(facts)
        or re.match(r" (\W?liar|the winner|exactly|which)", task["rest"], re.I)
    ):
        task = None
    rest = f"{words[: task.start()]} task {words[task.end() :]}" if task else words
    full = _with_new_counters(concepts(rest, facts), words)
    unknown = tuple(word for word in full.split() if word.isalpha() and word not in _concepts())
    text = "".join(f"{word} " for word in full.split() if word not in unknown)
    verb = re.sub(r"^call(s|ing)", "call", task["verb"].lower()).replace("danc", "dance") if task else ""
    deed = verb + task["rest"] if task else "call out" * ("task" in full.split())
    return Gist(text, full, unknown, re.sub(r"[\"“”„«»‘#]|(?<!\w)['’]|['’](?!\w)", "", deed).strip(), words)


def _with_new_counters(gist: str, said: str) -> str:
    """Eggs that are lost in a game with no eggs are a new counter. Left out, they would be read as points."""
    for found in reversed(list(find_all(_NEW_COUNTER, gist))):
        is_verb = re.search(rf"(?i)\b(that|which) {found['word']}", said)
        if found["word"] not in _concepts() and not is_verb:
            verb = "gain" if found["x"] in ("get", "take", "win") else found["x"]
            gist = f"{gist[: found.start]}{verb} {found['n']} ${found['word']} {gist[found.end :]}"
    return gist


def _each_face(said: re.Match[str]) -> str:
    faces = range(int(said[2]), int(said[3]) + 1)
    return f"{said[1]} #{'|'.join(map(str, faces))} " if faces else said[0]


@lru_cache(maxsize=2048)
def concepts(words: str, facts: Facts) -> str:
    gist = "".join(f"{word} " for word in plain_words(words, _vocabulary(), _own_words(facts)))
    for pattern, concept in _own_phrases(facts):
        gist = rewritten(pattern, concept, gist)
    for pattern, concept, needed in _phrases():
        # Most patterns share no word with a sentence, and this is quicker than trying them.
        if not needed.isdisjoint(gist.split()) or "{" in concept:
            gist = rewritten(pattern, concept, gist)
    gist = re.sub(r"#(red|black)_card #", r"#\1_", re.sub(r"\b(red|black) #", r"#\1_", gist))
    gist = _SAME_AGAIN.sub(r"2 #\1 inarow ", gist)
    gist = _RANGE.sub(_each_face, gist)
    suit = "(heart|spade|club|diamond)"
    gist = re.sub(rf"#(ace|jack|queen|king|\d+) (?:of )?#{suit} ", r"#\1_of_\2s ", gist)
    gist = re.sub(rf"#{suit} #(ace|jack|queen|king|\d+) ", r"#\2_of_\1s ", gist)
    gist = re.sub(r"(#\S+) , (?=#\S+ , #\S+ (?:or|and) #)#", r"\1|", gist)
    gist = re.sub(r"(#\S+) (?:, (?=#\S+ (?:or|and) #)|or |and (?=#\S+ (?!then|is \d)))#", r"\1|", gist)
    while "|" in gist and (joined := re.sub(r"(#\S+) (?:or|and) #", r"\1|", gist)) != gist:
        gist = joined
    return re.sub(r"#(\w+)\|\1 ", r"#\1 ", gist)


def spelled(words: str, facts: Facts, more: frozenset[str]) -> str:
    """In their plain form, before any phrase has become a concept."""
    return "".join(f"{word} " for word in plain_words(words, _vocabulary_with(more), _own_words(facts)))


def own_name(token: str, facts: Facts) -> str:
    """As the rulebook spells it. A counter that the game lacks is in the plural."""
    name = token[1:].replace("_", " ")
    names = {
        "$": [*facts.counters, *facts.table_counters],
        "#": facts.card_words,
        "~": [*facts.options, *facts.named("new_step")],
        "&": facts.marks,
    }[token[0]]
    if own := next((each for each in names if _plain(each) == name), None):
        return own
    if token[0] != "$" or name in ("score", "gold", "health", "energy", "money", "mana", "hp", "treasure"):
        return name
    return "lives" if name == "life" else name.removesuffix("s") + "s"


def _plain(name: str) -> str:
    words = plain_words(name, _vocabulary(), frozenset(), mends=False)
    return " ".join(word for word in words if word.isalnum())


@lru_cache(maxsize=16)
def _own_words(facts: Facts) -> frozenset[str]:
    names = [*facts.parsed.names.spellings.values(), *facts.named("quoted")]
    return frozenset(word for name in names for word in _plain(name).split())


@lru_cache(maxsize=16)
def _own_phrases(facts: Facts) -> list[tuple[str, str]]:
    """The game's names come before the lexicon's words, as they do in the language."""

    def phrases(sign: str, names: list[str], after: str = "") -> Iterator[tuple[str, str]]:
        for name in sorted(filter(None, map(_plain, names)), key=len, reverse=True):
            yield f"{name} {after}", sign + name.replace(" ", "_")

    deeds = [*facts.options, *facts.named("new_step")]
    deeds = [each for each in deeds if not re.match(rf"({_COMMON_VERBS})\b", _plain(each))]
    plain = list(map(_plain, deeds))
    found = [
        ("win/target score", "target"),
        ("no point/score is score/gain/award/earn", "gain nothing"),
        ("bank/save +(point/score)", ""),
        *[("request", "ask")] * bool(facts.says(r"\bask\b|^name a card")),
        ("score {x:nothing/no/double} | score +({n})", "gain {x}"),
        *[("stop/bank/stick/hold -(at/after/on/{n}/card/more)", "~hold")] * ("hold" in plain),
        *[
            (
                "call [someone/their] [a/the] bid/bluff/liar/lie | say liar/bluff | doubt/accuse/dispute",
                "~challenge",
            )
        ]
        * ("challenge" in plain),
        *[("stop/bank/stick/hold -(at/after/on/{n})", "~stop")] * ("stop" in plain),
        *phrases("$", [each for each in (*facts.counters, *facts.table_counters) if _plain(each) != "pass"]),
        *phrases("#", facts.card_words, "[card]"),
        *phrases("~", deeds),
        *phrases("&", [mark for mark in facts.marks if mark not in ("left", "right", "stuck")]),
        *((f"{name}", "pawn") for name in filter(None, map(_plain, facts.pawns))),
        *[("token", "pawn")] * bool(facts.track and not facts.says(r"\btokens?\b")),
        ("point/score/pt/pts/vp", "$score"),
        ("{x:" + "/".join(sorted(RESOURCES)) + "}", "${x}"),
    ]
    if "pot" in facts.counters:
        found.insert(0, ("point of/from/in this/the/your turn +(is/get/become)", "pot"))
    if facts.aim == ("cards", False):
        found.append(("go out -(on/with/of) | win a hand", "emptyhand"))
    if facts.has_hand and "winnings" in facts.own_piles and "discard pile" not in facts.piles:
        found.append(("discard/slough/sluff", "play"))
    if facts.has_hand:
        found.append(("resource/item/supply | stuff +(with | $)", "card"))
    if called := facts.says_in_notes(r"each (\w+) is a card"):
        found.append((called[1].lower(), "card"))
    if facts.aim[0] in facts.counters and not facts.aim[1]:
        found[:0] = [("penalty/bad +(point)", ""), ("cost +({n} point)", "worth")]
    for wealth in [each for each in map(_plain, facts.counters) if each in RESOURCES][:1]:
        found.append(("poorest [player]", f"player with fewest ${wealth}"))
        found.append(("richest [player]", f"player with most ${wealth}"))
    if not facts.track:
        found.append(("number {n} -(card)", "#{n}"))
    if facts.has_dice:
        found.append(("^ on a {n}", "if die show #{n}"))
    if facts.has_dice and not facts.has_cards:
        units = "point/space/more/extra/step/square/die/turn/{counter}/inarow/{face}"
        result = f"{{x:if/when}} (you/someone get | [it] is) [a] {{n}} -({units})"
        found.append(("^ {n} +(2 time | twice | inarow)", "#{n}"))
        found.insert(0, (result, "{x} you roll #{n}"))
    if facts.says(r"^when you roll|^if the die shows") and "score" in facts.counters:
        found.append(("{x:your/their/'s/whole/entire} total", "{x} $score"))
    if facts.track:
        deed = "you/go/move/miss/lose/skip/take/gain/get/roll/jump/wait"
        found.append((f"^ [on/at/in] [a/the] {{mark}} [space] [,] +({deed})", "if you land {mark} ,"))
        found.append(("go/move {n} [space] more [space] +($ | ,)", "move forward {n} space"))
    return found


@cache
def _phrases() -> list[tuple[str, str, frozenset[str]]]:
    files = (Path(__file__).parent / name for name in ("small_words.txt", "phrases.txt"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    pairs = [line.split("=>") for line in lines if "=>" in line and not line.startswith("# ")]
    return [(old.strip(), new.strip(), frozenset(re.findall(r"[@#$']?\w+|%", old))) for old, new in pairs]


@cache
def _concepts() -> frozenset[str]:
    made = (word for _, concept, _ in _phrases() for word in concept.split())
    return FILLER | CONCEPTS | frozenset(made)


@cache
def _vocabulary() -> frozenset[str]:
    said = (word for _, _, words in _phrases() for word in words if word.isalpha())
    return FILLER | CONCEPTS | RESOURCES | frozenset(said) | {"point", "score", "resource", "item"}


@cache
def _vocabulary_with(more: frozenset[str]) -> frozenset[str]:
    return _vocabulary() | more
