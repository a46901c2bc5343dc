import shlex
import shutil
import subprocess

import pytest

from playtest_engine.experiments.command_line import command_line

PORTABLE = ["a,b", "length 3 to 4, ties under 5%, wins over 9%", "it's <a> & b", "@七", r"C:\my games\k.py"]
OTHERS = ["$HOME", "`echo a`", 'say "hi"', "wow!", "end\\", r"\\share", "%PATH%", "“a”", "a\nb"]


def test_words_are_bare_or_in_the_double_quotes_that_every_shell_reads():
    assert command_line(["--set", "hand_size=-1.5"]) == "--set hand_size=-1.5"
    assert [command_line([word]) for word in PORTABLE] == [f'"{word}"' for word in PORTABLE]
    assert command_line(OTHERS) == shlex.join(OTHERS)


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_a_real_shell_passes_every_word_on_as_text():
    words = [*PORTABLE, *OTHERS, ""]
    printed = subprocess.check_output(["sh", "-c", f"printf '%s|' {command_line(words)}"], encoding="utf-8")
    assert printed.split("|")[:-1] == words
