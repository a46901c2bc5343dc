"""Targets as people write them, and experiment files as people save them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_engine.experiments import Target, Variant, make_request, read_targets
from playtest_engine.experiments.pipeline import study_of
from playtest_engine.experiments.request_file import MAX_FILE_BYTES, read_request, request_bytes

REQUEST = make_request(
    kind="compare", game="seven-up", variants=[Variant("Zoë"), Variant("b", {"hand_size": 5})]
)
SEEDED = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("text", "metric", "low", "high"),
    [
        ("8 to 12 rounds", "length", 8, 12),
        ("Games last between 8 and 12 turns.", "length", 8, 12),
        ("8–12 rounds", "length", 8, 12),
        ("no more than 20 turns", "length", None, 20),
        ("no seat above 30%", "win_share", None, 0.3),
        ("every seat wins at least 20 percent", "win_share", 0.2, None),
        ("under 0,5% unfinished", "unfinished", None, 0.005),
        ("the first player wins under 55%", "win_share_seat_1", None, 0.55),
        ("ties 5-10%", "ties", 0.05, 0.1),
        ("score over 1,000", "score", 1000, None),
        ("score -20 to -5", "score", -20, -5),
        ("lead changes >= 2", "lead_changes", 2, None),
        ("stuck with 1 card under 40%", "stuck_with_1_card", None, 0.4),
    ],
)
def test_a_target_reads_as_meant_and_survives_being_written(text, metric, low, high):
    assert read_targets(text) == [Target(metric=metric, low=low, high=high)]
    assert read_targets(str(read_targets(text)[0])) == read_targets(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("more fun", "unclear"),
        ("", "1 to 12"),
        ("ties under 5", "percentage"),
        ("fun over 3", "no metric.*length in rounds"),
        ("score over 3", "keeps no score"),
    ],
)
def test_an_unusable_target_is_refused(text, cause):
    with pytest.raises(LabError, match=cause):
        study_of(REQUEST.model_copy(update={"targets": read_targets(text)}))


@SEEDED
@given(
    st.lists(
        st.sampled_from([*"0159%.,;-<_ é²\u0301", " to ", "no ", "seat", " under ", " and ", "rounds"])
    ).map("".join)
    | st.text()
)
def test_any_text_gives_targets_or_a_refusal(text):
    with suppress(LabError):
        assert read_targets(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(encoding):
    text = json.dumps(json.loads(request_bytes(REQUEST)), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read_request(text.encode(encoding)) == REQUEST


def test_a_file_that_is_no_longer_unicode_is_refused():
    text = json.dumps(json.loads(request_bytes(REQUEST)), ensure_ascii=False)
    with pytest.raises(LabError, match="save it as UTF-8"):
        read_request(text.encode("cp1252"))


def test_whole_numbers_may_be_written_with_a_point():
    request = read_request(edited(games=500.0, seed=7.0))
    assert (request.games, request.seed) == (500, 7)


def edited(**fields):
    document = json.loads(request_bytes(REQUEST))
    return json.dumps(document | {"request": document["request"] | fields}).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (edited(game="games/mine.py"), "never by path"),
        (edited(code="print(1)"), "'code' cannot be used"),
        (edited(games=10**12), "number of games"),
        (edited(variants=[{"self": 1}]), "cannot be used"),
        (request_bytes(REQUEST).replace(b'"version": 2', b'"version": 3'), "newer"),
        (request_bytes(REQUEST)[:-20], "damaged at line"),
        (b"[" * 100_000, "not an experiment"),
        (b" " * (MAX_FILE_BYTES + 1), "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(data, cause):
    with pytest.raises(LabError, match=cause):
        read_request(data)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["sweep", "suggest", "hand_size"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["label", "settings", "metric", "low", "hand_size"]), inner)
    ),
    max_leaves=6,
)


@SEEDED
@given(
    st.dictionaries(st.sampled_from(list(type(REQUEST).model_fields)), VALUES, max_size=2).map(
        lambda f: edited(**f)
    )
    | st.binary()
)
def test_any_file_gives_a_study_or_a_refusal(data):
    with suppress(LabError):
        assert study_of(read_request(data)).request.refs[0].digest
