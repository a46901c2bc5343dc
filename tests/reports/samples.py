"""Made-up journals and charts that use every part of a report."""

import io
from datetime import UTC, datetime

from PIL import Image

from playtest_engine.exhibits import Chart, Exhibit, Grid, Series
from playtest_lab.classroom import journal as stored
from playtest_lab.classroom import outlines
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.snapshot import (
    Bug,
    Contribution,
    Evidence,
    Experiment,
    JournalSnapshot,
    LooseEnd,
    Note,
    Patch,
    PhotoInfo,
    Playtest,
    Review,
    Survey,
)
from playtest_lab.classroom.sheets.results import GameResult

WHEN = datetime(2026, 3, 3, 2, 30, tzinfo=UTC)
RULES = """# Setting up
Shuffle the deck and deal {cards} cards to each player.
# A round
1. Roll the die.
2. Everyone plays a card face down.
- An odd roll asks for an odd card.
3. The highest card wins the round; {loser}.
"""
CHARTS = {
    "histogram": Chart(
        id="length",
        kind="histogram",
        title="Game length",
        caption="Shorter is to the left.",
        percent=True,
        x_label="Rounds",
        y_label="Share of games",
        x=[5, 6, 7, 8, 9, 10],
        series=[
            Series(name="v1 first", values=[0, 0.05, 0.15, 0.3, 0.35, 0.15]),
            Series(name="v2 seven cards", values=[0.2, 0.4, 0.25, 0.1, 0.05, 0]),
        ],
    ),
    "bars": Chart(
        id="seats",
        kind="bars",
        title="Wins by seat",
        percent=True,
        y_label="Share of wins",
        x=["Seat 1", "Seat 2", "Seat 3"],
        reference=1 / 3,
        reference_label="Fair share",
        series=[
            Series(name="v1 first", values=[0.4, 0.33, 0.27], low=[0.37, 0.3, 0.24], high=[0.43, 0.36, 0.3]),
            Series(name="v2 seven cards", values=[0.34, None, 0.33]),
        ],
    ),
    "line": Chart(
        id="sweep",
        kind="line",
        title="Length by hand size",
        x_label="Hand size",
        y_label="Rounds",
        x=[3, 5, 7, 9],
        series=[Series(name="Length", values=[4, 6, 9, 13], low=[3.5, 5.4, 8, 11], high=[4.5, 6.6, 10, 15])],
    ),
    "heatmap": Chart(
        id="grid",
        kind="heatmap",
        title="Length by hand size and players",
        x_label="Hand size",
        y_label="Players",
        value_label="Rounds",
        x=[5, 7, 9],
        series=[Series(name="Two", values=[6, 9, 12.5]), Series(name="Four", values=[5, None, 10.25])],
    ),
    "dots": Chart(
        id="played",
        kind="dots",
        title="Length of each game",
        x_label="Rounds",
        x=[5, 6, 9],
        series=[Series(name="v1 first", values=[0, 1, 2]), Series(name="v2 seven cards", values=[3, 1, 0])],
    ),
}


def jpeg():
    out = io.BytesIO()
    Image.radial_gradient("L").resize((320, 200)).convert("RGB").save(out, "JPEG")
    return out.getvalue()


def _experiment(name, seed, *kinds):
    exhibit = Exhibit(
        title="v1 first against v2 seven cards",
        headline=f"Games end 2.1 rounds sooner with seed {seed}.",
        charts=[CHARTS[kind] for kind in kinds],
        grids=[
            Grid(
                title="Numbers", header=["Measure", "v1", "v2"], rows=[["Length", "8.4 (8.3 to 8.5)", "6.3"]]
            )
        ],
        notes=["Bots measure structure, not fun."],
        method="Made-up figures.",
    )
    request = {
        "kind": "simulate",
        "game": "seven-up",
        "variants": [{"label": "v1", "settings": {}}],
        "seed": seed,
    }
    return Experiment(id=name, request=request, summary={"games": 100}, exhibit=exhibit)


def journal(text="The table went quiet.", name="Ana"):
    """A journal with a gap of every kind; `text` fills every field that a student writes."""
    by = {"author": name, "created_at": WHEN}
    cited = [Evidence(kind="experiment", experiment_id="e1")]
    seen = [Evidence(kind="moment", text="Move 12 of playtest 1"), Evidence(kind="photo", photo_id="f1")]
    bug = {"version_id": "v1", "kind": "pacing", "severity": "major", **by}
    rules = [
        RULES.format(cards=n, loser=loser)
        for n, loser in [(12, "nobody draws"), (7, "nobody draws"), (7, "the lowest draws")]
    ]
    return JournalSnapshot(
        id="j",
        title="Odd Rolls",
        goal=text,
        materials="A deck and a die",
        players="2 to 4",
        group="Foxes",
        members=[name, "Ben"],
        class_name="Game Design 101",
        time_zone="America/Vancouver",
        taken_at=WHEN,
        current_version_id="v3",
        versions=[
            RulesVersion(id="v1", number=1, label="first", settings={"hand_size": 12}, rulebook=rules[0]),
            RulesVersion(
                id="v2",
                number=2,
                label="seven cards",
                parent_id="v1",
                rulebook=rules[1],
                settings={"hand_size": 7},
            ),
            RulesVersion(
                id="v3",
                settings={"hand_size": 7},
                number=3,
                label="latest",
                parent_id="v2",
                rulebook=rules[2] + text,
            ),
        ],
        bugs=[
            Bug(
                id="b1",
                number=1,
                happened="Twelve cards were too many.",
                expected=text,
                status="fixed",
                evidence=seen,
                **bug,
            ),
            Bug(id="b2", number=2, happened="Nobody knew what a tie meant.", status="open", **bug),
        ],
        patches=[
            Patch(
                id="p1",
                number=1,
                version_id="v2",
                base_id="v1",
                title="Deal seven",
                bug_ids=["b1"],
                prediction=text,
                changes=["Hand size: 12 → 7"],
                verdict="keep",
                reason="It worked.",
                evidence=cited,
                **by,
            ),
        ],
        notes=[
            Note(id=kind, number=n, version_id="v2", kind=kind, text=f"A {kind}: {text}", **by)
            for n, kind in enumerate(["note", "observation", "reflection"], 1)
        ],
        playtests=[
            Playtest(
                id="t1", number=1, version_id="v2", players=[name], summary="Seat 2 won after 7 rounds.", **by
            )
        ],
        surveys=[Survey(id="s1", number=1, version_id="v2", best=text, worst="Waiting.", **by)],
        survey_exhibit=Exhibit(
            title="Survey answers", headline="One person answered.", charts=[CHARTS["bars"]]
        ),
        experiments=[_experiment("e1", 1, "histogram", "bars"), _experiment("e2", 2, "line", "heatmap")],
        photos=[PhotoInfo(id="f1", caption=text, width=320, height=200, data=jpeg())],
        reviews_written=[
            Review(id="r1", number=1, version_id="v1", subject="Five in Hand", enjoyed=text, **by)
        ],
        reviews_received=[
            Review(
                id="r2",
                number=2,
                version_id="v2",
                subject="Odd Rolls",
                confused=text,
                from_group="Owls",
                author="Cy",
            )
        ],
        loose_ends=[
            LooseEnd(kind="bug-without-patch", text="Bug 2 has no patch.", entry_id="b2"),
            LooseEnd(
                kind="change-without-patch", text="v3 changed a rule with no patch written.", version_id="v3"
            ),
        ],
        contributions=[Contribution(name=name, bugs=2, patches=1, notes=3), Contribution(name="Ben")],
    )


def paper_journal(store, room):
    rules = "# A turn\n1. Draw two tiles.\n2. Lay one beside the river."
    cover = [stored.read_photo(jpeg())]
    first = stored.start_paper_prototype(
        store, room.ana, "川の町 River Town", rules, "Build the longest street.", "2 to 3", "40 tiles", cover
    )
    stored.log_bug(store, room.ben, first.id, "Nobody knew what to do with the tile left over.")
    second = stored.save_rules(
        store, room.ana, first.id, stored.rulebook_text(first).replace("two", "three"), "three tiles"
    )
    for version, lengths in ((first, [14, 17, 15, 21]), (second, [9, 12, 11])):
        games = [GameResult(length=length, winners=(1 + length % 2,), players=2) for length in lengths]
        stored.add_results(store, room.ana, version.id, games)
        for actor, fun in ((room.ana, 3), (room.ben, 5)):
            ratings = {"clarity": version.number + 1, "fun": fun, "fairness": 4, "pace": fun - 1}
            stored.answer_paper_survey(store, actor, version.id, ratings, "The last bridge.", "Waiting.")
    outlines.save_passage(store, room.ben, first.journal_id, "introduction", "We wanted a calm game.", "")
    return first.journal_id
