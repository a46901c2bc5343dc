"""A rulebook as players read it: only the variants in force, and the settings with their values."""

from playtest_engine.language.header import Header, slug
from playtest_engine.language.text.outline import Sentence
from playtest_engine.language.text.rulebook import Rulebook
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.text.words import unescaped
from playtest_engine.options import Settings
from playtest_engine.wording import counted

FOR_DESIGNERS = (
    "preset_heading",
    "bot_heading",
    "settings_heading",
    "players_heading",
    "language_heading",
    "refuse_settings",
)
INDENT = "↳ "


def printed_rules(rulebook: Rulebook, header: Header, settings: Settings, idle: set[Sentence]) -> str:
    """In the plain text of `printed_rules.read_rulebook`."""
    settings = header.in_force(settings)
    lines = [f"# Goal\n{each.text}" for each in rulebook.sections if each.label == "goal"]
    lines += ["# Players and settings", f"- {counted(float(settings['players']), 'player')}."]
    for name, option in header.options.items():
        if name != "players" and name not in header.house_rules:
            lines.append(f"- {option.help.removesuffix('.')} is {_shown(header, name, settings)}.")
    is_loose = False
    for sentence in rulebook.sections:
        node = sentence.node
        if (
            sentence in idle
            or sentence.label in ("game", "goal", "by")
            or (node and node.is_a(*FOR_DESIGNERS, "length_cap"))
        ):
            continue
        is_heading = bool(
            node
            and sentence.children
            and node.is_a(
                "pieces_heading", "house_rule", "set_up", "each_turn", "each_round", "step_definition"
            )
        )
        if is_heading:
            lines += [f"# {sentence.text}", *_lines(sentence.children, 0, header, idle)]
        else:
            lines += ["# More rules" if "# Rules" in lines else "# Rules"] * (not is_loose) + _lines(
                [sentence], 0, header, idle
            )
        is_loose = not is_heading
    name, cap = next((name, cap) for name, cap in settings.items() if name in ("max_turns", "max_rounds"))
    return "\n".join(
        [*lines, f"If it has not ended after {counted(float(cap), name[4:-1])}, the game is unfinished."]
    )


def _shown(header: Header, name: str, settings: Settings) -> str:
    option = header.options[name]
    value = option.meaning(settings[name])
    if option.kind == "choice":
        return f'"{value}"' if isinstance(value, str) else "on" if value else "off"
    return f"{value:.0%}" if option.kind == "number" else f"{value:,}"


def is_settled(node: Node, header: Header) -> bool:
    """Whether a condition is about the settings alone, so that the reader need not see it."""
    names = [slug(part.words) for part in node.walk() if part.category == "name"]
    others = (
        "you",
        "they",
        "it",
        "owner",
        "plain_noun",
        "word_noun",
        "the_dice",
        "time_number",
        "people_word",
    )
    is_of_play = any(part.is_a(*others) and not part.is_a("word_noun") for part in node.walk())
    return bool(names) and all(name in header.options for name in names) and not is_of_play


def _lines(sentences: list[Sentence], depth: int, header: Header, idle: set[Sentence]) -> list[str]:
    lines: list[str] = []
    was_settled = False
    for sentence in sentences:
        node = sentence.node
        inner = node["sentence"] if node and node.is_a("otherwise") else node
        condition = inner.get("condition") if inner and inner.is_a("if_so", "variant") else None
        is_else = bool(
            (node and node.says("otherwise") and not node.says("if")) or (node and node.is_a("otherwise"))
        )
        was_settled = is_settled(condition, header) if condition else was_settled and is_else
        if sentence in idle:
            continue
        if was_settled and sentence.children:
            lines += _lines(sentence.children, depth, header, idle)
            continue
        text = sentence.text if sentence.label else unescaped(sentence.text)
        if (
            was_settled
            and inner
            and (body := inner.get("sentence") if condition else inner)
            and not inner.get("other")
        ):
            text = body.words[:1].upper() + body.words[1:]
        children = sentence.children
        if len(children) == 1 and children[0].line == sentence.line and not children[0].children:
            lines.append(f"- {INDENT * depth}{text}: {children[0].text}.")
            continue
        if sentence.label == "row":
            text = " ".join(text)
        elif sentence.label:
            text = f"{sentence.label.capitalize()}: {text}"
        else:
            text = f"{sentence.letter} is " * bool(sentence.letter) + text + ".:"[bool(sentence.children)]
        lines += [f"- {INDENT * depth}{text}", *_lines(sentence.children, depth + 1, header, idle)]
    return lines
