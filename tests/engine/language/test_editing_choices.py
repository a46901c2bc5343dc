"""What the editor offers must play, read as English, and reach the whole language."""

import json
import random

import pytest

from playtest_engine.errors import LabError
from playtest_engine.language.editing import phrases
from playtest_engine.language.editing.draft import draft_of
from playtest_engine.language.editing.operations import OPERATIONS
from playtest_engine.language.files import template_names, template_ref
from playtest_engine.language.matcher.facts import problems_of
from playtest_engine.language.text.grammar import FORMS
from playtest_engine.language.text.reader import read
from tests.engine.language.sandbox import sandbox

WORDS_TRIED, CHOICES_TRIED = 3, 4
DIVE = """Game: Dive
Pieces:
  A deck with these cards:
    20 "Coin" cards with value 1.
    8 "Shark" cards.
  A discard pile, face up.
  Each player has a face-up pile called their net.
  Each player has 0 gold.
On your turn:
  Repeat:
    Draw a card to your net.
    If it is a Shark:
      Do nothing.
    If your gold is 3, gain 1 gold.
    Choose one:
      "Go on"
      "Stop":
        End your turn.
When your gold is at least 30, you win.
"""


def ask(operation, text, **arguments):
    return json.loads(json.dumps(OPERATIONS[operation](text, **arguments)))


def at(text, marked):
    """The place of the ^ in `marked`, which is part of the text."""
    index = text.index(marked.replace("^", "")) + max(marked.find("^"), 0)
    return {"line": text.count("\n", 0, index) + 1, "column": index - text.rfind("\n", 0, index) - 1}


def line(text, part):
    return at(text, part)["line"]


def applied(text, choice):
    lines, edit = text.split("\n"), choice["edit"]
    lines[edit["start"] : edit["start"] + edit["remove"]] = edit["insert"]
    return "\n".join(lines)


def labels(text, marked, **more):
    menu = ask("word_menu", text, **at(text, marked), **more)
    return [each["label"] for each in menu["swaps"] + menu["choices"]]


def offered(text, after, under):
    menu = ask("sentence_menu", text, line=after, under=under)
    return {each["sentence"]: each for group in menu["groups"] for each in group["choices"]}


def assert_fits(text, choice):
    """Every line can be read, and the written ones make sense. A later "it" may lose its meaning."""
    new, first = applied(text, choice), choice["edit"]["line"]
    written = range(first, first + choice["sentence"].count("\n") + 1)
    assert new != text and not read(new).problems, choice["sentence"]
    assert not [each for each in problems_of(new) if each.line in written], choice["sentence"]


@pytest.mark.parametrize("name", template_names())
def test_choices_at_a_word_give_texts_that_play(name):
    text, dice, count = template_ref(name).source, random.Random(name), 0
    draft = draft_of(text)
    words = [(s, token) for s in draft.sentences if s.node for token in s.tokens() if token.key != ":"]
    # A name that is being given has a box to type in, and no choices.
    for sentence, token in dice.sample(words, len(words)):
        place = {"line": sentence.line, "column": draft.start_of(sentence) + token.column}
        menu, parts = ask("word_menu", text, **place), ask("word_parts", text, **place)
        choices = menu["swaps"] + menu["choices"] + parts["add"] + parts["drop"]
        for choice in dice.sample(choices, min(len(choices), CHOICES_TRIED)):
            assert_fits(text, choice)
        if (count := count + bool(choices)) == WORDS_TRIED:
            break
    assert count == WORDS_TRIED


@pytest.mark.parametrize("name", template_names())
def test_sentences_for_a_place_give_texts_that_play(name):
    text, dice, count = template_ref(name).source, random.Random(name), 0
    draft = draft_of(text)
    blocks = [s for s in draft.sentences if s.children and s.children[0].line > s.line]
    places = [(s.line, s.line) for s in dice.sample(blocks, 2)] + [(len(draft.lines) - 1, 0)]
    for after, under in places:
        choices = [each for words, each in offered(text, after, under).items() if not words.endswith(":")]
        for choice in dice.sample(choices, min(len(choices), CHOICES_TRIED)):
            if "pattern" in choice:
                given = {"pattern": choice["pattern"], "name": "zebra"}
                choice = ask("named_sentence", text, line=after, under=under, **given)
            assert_fits(text, choice)
            count += 1
    assert count


def test_every_form_can_be_reached():
    text, reached = sandbox(), set()
    draft = draft_of(text)

    def note(nodes):
        reached.update(part.form.name for node in nodes if node for part in node.walk() if part.form)

    place = {"line": line(text, "Draw a card"), "under": line(text, "On your turn")}
    chapters = ask("sentence_menu", text, **place)["chapters"]
    menus = [(text, ask("chapter_menu", text, chapter=each, **place)["choices"]) for each in chapters]
    # A game can have only one grid, and that one has its own.
    menus.append((DIVE, [each for each in offered(DIVE, 2, 2).values() if "edit" in each]))
    for game, choices in menus:
        for choice in choices:
            note(each.node for each in read(applied(game, choice)).sentences)
    for category in {each.category for each in FORMS.values()}:
        family = phrases.family_of(category)
        for words in phrases.usual_phrases(draft, family) + phrases.rare_phrases(draft, family):
            note([draft.read(words, category)])
    assert [name for name, each in FORMS.items() if "same" not in each.flags and name not in reached] == []


def test_choices_are_this_games_own_names_and_only_those_that_fit():
    assert "Coin" in labels(DIVE, "a ^Shark:")
    assert not {"Queen", "gold", "net"} & {*labels(DIVE, "a ^Shark:")}
    assert "the discard pile" in labels(DIVE, "to your ^net")
    assert "your gold" not in labels(DIVE, "to your ^net")
    assert {"at most", "more than"} <= {*labels(DIVE, "^at least")}
    seven = template_ref("seven-up").source
    assert labels(seven, 'If the reveal setting is ^"together"') == ['"in turn"']


def test_a_search_finds_a_rare_phrase_or_takes_the_words_as_typed():
    assert "the number of Shark cards in your net" in labels(DIVE, "least ^30", query="shar")
    assert labels(DIVE, "least ^30", query="your gold plus 7") == ["your gold plus 7"]
    assert labels(DIVE, "least ^30", query="a purple elephant") == []


@pytest.mark.parametrize(
    ("marked", "words", "sentence"),
    [
        ("Draw ^a card", "3", "Draw 3 cards to your net."),
        ("gain ^1 gold", "2", "If your gold is 3, gain 2 gold."),
        ('^"Stop"', 'Say "enough"', r'"Say \"enough\"":'),
    ],
)
def test_a_typed_word_keeps_the_english_right(marked, words, sentence):
    assert ask("reword", DIVE, **at(DIVE, marked), words=words)["sentence"] == sentence


def test_parts_can_be_added_and_dropped():
    parts = ask("word_parts", DIVE, **at(DIVE, "^Draw a card"))
    assert "The next player draws a card to their net." in [each["sentence"] for each in parts["add"]]
    ladders = template_ref("ladders").source
    parts = ask("word_parts", ladders, **at(ladders, "^bouncing"))
    assert "Move your pawn forward by the die." in [each["sentence"] for each in parts["drop"]]


def test_a_new_name_brings_its_piece():
    new = applied(DIVE, ask("reword", DIVE, **at(DIVE, "gain 1 ^gold"), words="gems", new=True))
    assert "  Each player has 0 gems.\nOn your turn" in new and "gain 1 gems" in new
    assert not problems_of(new)
    with pytest.raises(LabError, match="cannot be a name"):
        ask("reword", DIVE, **at(DIVE, "gain 1 ^gold"), words="of the, if", new=True)


def test_the_list_suits_the_place():
    inside = offered(DIVE, line(DIVE, "Do nothing"), line(DIVE, "If it is"))
    assert "If it is a Shark:\n      End your turn.\n    If" in applied(DIVE, inside["End your turn."])
    assert "Stop repeating." in inside and "A die." not in inside
    assert "Stop repeating." not in offered(DIVE, line(DIVE, "On your"), line(DIVE, "On your"))
    after_if = offered(DIVE, line(DIVE, "Do nothing"), line(DIVE, "Repeat"))
    assert "Otherwise:\n  Do nothing." in after_if and "Otherwise:\n  Do nothing." not in inside
    assert after_if["Roll the die."]["also"] == ["A die."]
    seven = template_ref("seven-up").source
    assert "Each player draws a card." in offered(seven, line(seven, "Roll the"), line(seven, "Each round"))


def test_an_option_gains_its_colon_with_its_first_line():
    option = line(DIVE, '"Go on"')
    new = applied(DIVE, offered(DIVE, option, option)["Gain 1 gold."])
    assert '      "Go on":\n        Gain 1 gold.\n' in new and not problems_of(new)


def test_a_rule_in_one_line_opens_into_a_block():
    new = applied(DIVE, ask("open_block", DIVE, line=line(DIVE, "If your gold")))
    assert "    If your gold is 3:\n      Gain 1 gold.\n" in new and not problems_of(new)


def test_typed_words_go_at_the_place_and_can_always_stay_words():
    place = {"line": line(DIVE, "End your turn"), "under": line(DIVE, "Repeat")}
    found = ask("find_sentences", DIVE, words="lose 2 gold", **place)
    assert "End your turn.\n    Lose 2 gold.\n" in applied(DIVE, found["offers"][0])
    found = ask("find_sentences", DIVE, words="Hold your breath", **place)
    assert "\n    In words: Hold your breath\n" in applied(DIVE, found["in_words"])


@pytest.mark.parametrize(
    ("game", "part", "sentence", "written"),
    [
        (DIVE, "Draw a", "If you cannot, do nothing.", "your net.\n    If you cannot, do nothing.\n"),
        (
            DIVE,
            "Draw a",
            "When the deck runs out, the game ends.",
            "\nWhen the deck runs out, the game ends.\n",
        ),
        (DIVE, "Draw a", "End your turn.", "        End your turn.\n    End your turn.\nWhen"),
        (
            DIVE.replace("  A discard pile, face up.\n", ""),
            "Draw a",
            "When the deck runs out, shuffle the discard pile into it.",
            "0 gold.\n  A discard pile, face up.\n",
        ),
        (DIVE, "Draw a", "Repeat 10 times:", "On your turn:\n  Repeat 10 times:\n    Draw"),
        (
            DIVE,
            "If your gold",
            "If you cannot, do nothing.",
            "is 3:\n      Gain 1 gold.\n      If you cannot",
        ),
        (DIVE.replace("Draw a", "Drow a"), "Drow", "Draw a card to your net.", "Repeat:\n    Draw a card to"),
        (
            template_ref("ladders").source.replace(", bouncing back from the end", ""),
            "Move your",
            "Move your pawn forward by the die, stopping at the end.",
            "the die.\n  Move your pawn forward by the die, stopping at the end.\n\n",
        ),
    ],
)
def test_a_fix_goes_where_it_belongs(game, part, sentence, written):
    new = applied(game, ask("apply_fix", game, line=line(game, part), sentence=sentence))
    assert written in new and not problems_of(new)


def test_a_word_that_cannot_be_read_offers_those_that_can():
    text = DIVE.replace("to your net", "to your nett")
    [problem] = ask("page", text)["problems"]
    assert (problem["line"], problem["column"] - 1) == tuple(at(text, "^nett").values())
    assert "net" in labels(text, "^nett")


def test_only_the_variants_in_force_are_to_be_shown():
    text = template_ref("seven-up").source
    for draft in (text, text + "Nonsense here.\n"):
        lines = ask("page", draft)["lines"]
        assert lines[str(line(text, "2 standard decks"))].get("idle")
        assert lines[str(line(text, "If the decks setting"))].get("settled")
        assert not {"idle", "settled"} & {*lines[str(line(text, "If the die is odd"))]}


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("word_menu", {"line": 999, "column": 0}),
        ("word_menu", {"line": "11", "column": None}),
        ("word_menu", {"line": 1, "column": 0}),
        ("word_menu", {"line": 11, "column": 4, "scope": 50}),
        ("reword", {"line": 11, "column": 9, "words": ["x"]}),
        ("reword", {"line": 11, "column": 9, "words": "2. You win"}),
        ("sentence_menu", {"line": 3, "under": 11}),
        ("named_sentence", {"line": 8, "under": 2, "pattern": "Each player has 0 <name>.", "name": "gold"}),
        ("named_sentence", {"line": 8, "under": 2, "pattern": "Each player has 0 <name>.", "name": "x # y"}),
        ("find_sentences", {"words": "x" * 601}),
        ("apply_fix", {"line": 11, "sentence": "Purple elephants."}),
        ("open_block", {"line": 11}),
    ],
)
def test_bad_arguments_are_refused_in_words(operation, arguments):
    with pytest.raises(LabError):
        ask(operation, DIVE, **arguments)


@pytest.mark.parametrize(
    ("game", "words", "wanted"),
    [
        ("blank", "If you stop, gain 1 point", []),
        ("blank", "If you land, roll the die", []),
        ("ladders", "If you stop, roll the die", []),
        ("pig", "If you stop, gain 1 point", ['When you choose "Hold", gain 1 point.']),
        ("ladders", "When your pawn stops, roll the die", ["When your pawn stops, roll the die."]),
        ("ladders", "If you stop on space 3, roll the die", ["If you stop on space 3, roll the die."]),
    ],
)
def test_stopping_is_offered_only_as_a_choice_that_the_game_has_or_of_a_pawn(game, words, wanted):
    text = template_ref(game).source
    for place in ({}, {"line": len(text.splitlines()), "under": 0}):
        offers = OPERATIONS["find_sentences"](text, words=words, **place)["offers"]
        assert [each["sentence"] for each in offers[:1]] == wanted
