"""Writes the reference manual from the table of forms.

To update it: `python -m playtest_engine.language.reference > docs/rule-reference.md`.
"""

import re
import sys
from textwrap import fill

from playtest_engine.language.forms import CHAPTERS
from playtest_engine.language.text.grammar import FORMS, Form

_OPENING = """# Rule language reference

Every form of sentence, with examples. [The tutorial](rulebooks.md) comes first.
This page is generated from
the table of forms, and the tests play each example.

In a pattern, `a/b` is either word, `[…]` can be left out, `(… | …)` is a choice, and `<things>` is a
phrase of that sort. `:` is a colon with indented lines below it. Letter case, plurals, commas, number words,
"a" or "an", "is" or "are", and a missing full stop change nothing. `#` starts a comment.

Most examples use this game's pieces:

```
{pieces}
```
"""
EXAMPLE_PIECES = """Settings:
  The target is 30, from 10 to 100.
  The long game is off.
Pieces:
  A standard deck.
  A discard pile, face up.
  A die.
  A track of 30 spaces.
  A grid of 4 by 4.
  A suit called the led suit.
  A player called the dealer.
  Each player has a hand that only they see.
  Each player has a face-up pile called their spot.
  Each player has a score and a bet, starting at 0.
  Each player has 5 coins, a pawn on space 1 and 8 pieces called discs."""
_LEAVES = {
    "numeral": "number",
    "quoted": '"words"',
    "term": "value",
    "product": "value",
    "simple_sentence": "sentence",
}
_LEAVES |= {
    "conjunction": "condition",
    "simple_condition": "condition",
    "head": "description",
    "amount": "number",
}


def _slot(found: re.Match[str]) -> str:
    category = found[1]
    if category.endswith("_lines"):
        return ":"
    return f"<{_LEAVES.get(category, category.replace('new_setting', 'new_name').replace('_', ' '))}>"


def _pattern(text: str) -> str:
    text = text.replace("<<", "“(”").replace(">>", "“)”")
    text = re.sub(r"\{(?:\w+:)?(\w+)\}", _slot, text)
    return re.sub(r"(?<=\[), |\s+(?=[,:]|'s)", "", text)


def _entry(each: Form) -> str:
    patterns = "\n".join(f"- `{_pattern(pattern)}`" for pattern in each.patterns)
    sort = each.category.replace("simple_", "").replace("_", " ")
    examples = "\n".join(each.examples)
    return f"{fill(f'*{sort}.* {each.help}', 115)}\n\n{patterns}\n\n```\n{examples}\n```\n"


def _small_parts(forms: list[Form]) -> str:
    lines = [
        f"- `<{each.category.replace('simple_', '').replace('_', ' ')}>`: `{_pattern(pattern)}`"
        for each in forms
        for pattern in each.patterns
    ]
    return "\n".join(["Smaller parts, and other wordings:", "", *lines, ""]) if lines else ""


def reference() -> str:
    parts = [_OPENING.format(pieces=EXAMPLE_PIECES)]
    for chapter in CHAPTERS:
        title, _, opening = (chapter.__doc__ or "").partition("\n")
        forms = [each for each in FORMS.values() if each.translate.__module__ == chapter.__name__]
        parts += [f"## {title}\n", *[opening.strip() + "\n"] * bool(opening.strip())]
        parts += [_entry(each) for each in forms if each.examples]
        parts.append(_small_parts([each for each in forms if not each.examples]))
    return "\n".join(filter(None, parts))


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
