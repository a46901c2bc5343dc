"""Any version on paper: its rule sheet, and its pieces to cut out."""

import re

from playtest_engine.game import Game
from playtest_engine.language.game import RulebookGame
from playtest_engine.language.materials import Materials, materials_of
from playtest_engine.language.text.words import unescaped
from playtest_engine.options import Settings, unknown
from playtest_engine.printed_rules import read_rulebook
from playtest_engine.wording import counted
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.journal.printables import Printable, printable
from playtest_lab.classroom.journal.rules import as_rulebook, available_game, still_declared
from playtest_lab.classroom.store import Store
from playtest_lab.reports.model import Paper, Rendered

_WINNING = re.compile(r"- (Who wins:|When .* wins?\.$)")
_NOTHING = Materials((), (), (), (), ())


def paper_named(name: str) -> Paper:
    if name.lower() not in ("a4", "letter"):
        raise unknown("There is no paper size", name, ("a4", "letter"))
    return "a4" if name.lower() == "a4" else "letter"


def print_and_play(store: Store, actor: Actor, version_id: str, paper: Paper) -> tuple[str, Rendered]:
    """The file's name and content. The server runs this in a worker."""
    source = printable(store, actor, version_id, with_photos=True)
    name = file_name(source.version.title, f"v{source.version.number} print and play", suffix=".pdf")
    return name, render_printable(source, paper)


def render_printable(source: Printable, paper: Paper) -> Rendered:
    from playtest_lab.reports.formats.print_and_play import render

    version, game = source.version, available_game(source.version.game)
    about = [version.name if version.number else "", game.about.credit if game else ""]
    subtitle = " · ".join(filter(None, about))
    return render(version.title, subtitle, sheet_rules(source), _materials(source), source.photos, paper)


def sheet_rules(source: Printable) -> str:
    """The version's rules, opening with the goal, the players and the materials."""
    version, game = source.version, available_game(source.version.game)
    rulebook = as_rulebook(version.game) if game else None
    # Cards and spaces show their looks themselves.
    sentences = rulebook.parsed.sentences if rulebook else []
    looks = {f"{unescaped(each.text)}." for each in sentences if each.node and each.node.is_a("looks_of")}
    lines = [line for line in version.rulebook.splitlines() if line.lstrip("-↳ ") not in looks]
    sections = re.split(r"(?m)^(?=#)", "\n".join(lines) + "\n")

    def opening(heading: str, body: list[str]) -> str:
        """The rules' own section of this name, with whatever it does not say yet."""
        own = next((each for each in sections if re.match(rf"(?i)#+\s*{heading}\b", each)), "")
        if own:
            sections.remove(own)
        said = " ".join(" ".join(line.text for line in read_rulebook(own)).lower().split())
        more = [line for line in body if line.strip() and line.lower().strip("- .") not in said]
        return (own or f"# {heading}\n" * bool(more)) + "".join(f"{line}\n" for line in more)

    says_goal = any(re.match(r"(?i)#+\s*goal\b", each) for each in sections)
    goal = source.goal or (game.about.goal if game else "")
    # With no goal written, the sentences that name a winner are the goal.
    goals = _as_text(goal) or [line for line in lines if rulebook and _WINNING.match(line)]
    players = _players(game, version.settings) if game else source.players
    listed = [f"- {each}." for each in _materials(source).listed] + _as_text(source.materials)
    parts = [
        opening("Goal", [] if says_goal and game else goals),
        opening("Players", _as_text(players)),
        opening(
            "Materials", listed or ["A phone or computer with Playtest Lab."] * bool(game and not rulebook)
        ),
    ]
    loose = "# Rules\n" if any(parts) and sections[0].strip() and sections[0][0] != "#" else ""
    return "".join([*parts, loose, *sections]).strip()


def _as_text(words: str) -> list[str]:
    return [line.lstrip("# ") for line in words.splitlines()]


def _players(game: Game, settings: Settings) -> str:
    count = (game.defaults | settings).get("players")
    return f"{counted(float(count or 1), 'player')}."


def _materials(source: Printable) -> Materials:
    version = source.version
    game: RulebookGame | None = as_rulebook(version.game) if available_game(version.game) else None
    if game is None:
        return _NOTHING
    # A built-in game is printed in its own words, which name none of its rulebook's counters.
    is_own = bool(version.game and version.game.language)
    return materials_of(game, game.defaults | still_declared(game, version.settings), with_counters=is_own)
