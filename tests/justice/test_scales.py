"""A course's own levels, from the checks to the grade."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.errors import CourtroomError
from courtroom.export.phrases import overall_working
from courtroom.hearing import settle
from courtroom.hearing.conduct import hear, reopen
from courtroom.records.points import overall_bounds
from courtroom.records.rubric import Dimension, RubricError
from courtroom.records.scale import Scale
from courtroom.records.verdict import BenchChoice
from tests.support import court
from tests.support.hearings import criterion, hold_hearing, rubric_of
from tests.support.repositories import write_files

A, B, C = ({"id": name, "probe": "file", "value": f"{name}.py"} for name in "abc")
UNKNOWN = {"id": "general.tests_pass"}


def scale(*levels):
    return [{"points": points, "text": f"Worth {points}.", "needs": needs} for points, *needs in levels]


LADDER = criterion("c", A, B, C, {"id": "either", "any_of": ["b", "c"]}, scale=scale([0], [1, "a"], [3, "a", "either"]))


@pytest.fixture
def heard(store, tmp_path):
    def hear_files(names, *criteria):
        work = write_files(tmp_path / (names or "none"), {f"{name}.py": "x = 1\n" for name in ["main", *names]})
        return hold_hearing(store, work, rubric_of(*criteria))

    return hear_files


@pytest.mark.parametrize(
    ("files", "points", "score"), [("", 0, 1), ("b", 0, 1), ("a", 1, 3), ("ab", 3, 5), ("ac", 3, 5)]
)
def test_levels_are_climbed(heard, files, points, score):
    verdict = heard(files, LADDER)[1]
    (result,) = verdict.criteria
    assert (result.points_earned, result.final_score, result.level) == (points, score, f"Worth {points}.")
    assert (verdict.points_earned, verdict.points_possible, result.re_evaluation_required) == (points, 3, False)
    assert f"{points} of 3 points" in verdict.ruling.narrative


def test_the_grade_is_the_sum_of_the_points_and_the_lowest_level_earns_its_own(heard):
    four = criterion("four", A, B, scale=scale([1], [2, "a"], [3, "b"], [4, "a", "b"]), weight=2.5)
    verdict = heard("a", four, criterion("low", B, scale=scale([1], [10, "b"])))[1]
    assert [(one.points_earned, one.final_score) for one in verdict.criteria] == [(5, 2.33), (1, 1)]
    assert (verdict.points_earned, verdict.points_possible, verdict.share_earned) == (6, 20, 0.3)


@pytest.mark.parametrize(
    ("levels", "files", "points", "flagged"),
    [
        ([[0], [1, "a"], [2]], "a", 1, True),
        ([[0], [1, "a"], [2]], "", 0, False),
        ([[0], [1], [2, "a"]], "a", 2, False),
        ([[0], [1], [2]], "a", None, False),
        ([[0], [1, "a"], [2, "a", "general.tests_pass"]], "a", 1, True),
        ([[0], [2, "a", "general.tests_pass"]], "a", None, False),
        ([[0], [2, "a", "general.tests_pass"]], "", 0, False),
    ],
)
def test_what_is_open_earns_nothing_unseen(heard, levels, files, points, flagged):
    (result,) = heard(files, criterion("c", A, UNKNOWN, scale=scale(*levels)))[1].criteria
    assert result.points_earned == points
    assert points is None or result.re_evaluation_required is flagged


def test_a_limit_gives_the_level_below_it(heard):
    limited = criterion("c", A, B, scale=scale([0], [7, "a"]), statutes=[{"when": {"b": False}, "at_most": 4}])
    assert heard("a", limited)[1].points_earned == 0


def test_an_any_of_follows_a_corrected_alternative_and_only_it_is_asked_for(store, heard):
    hearing_id, verdict = heard("a", LADDER)
    assert [remedy.action.count("At least one") for remedy in verdict.remediation] == [1]
    verdict = settle.correct_fact(store, hearing_id, "c", True, "A private reason.")
    either = next(item for item in verdict.evidence if item.evidence_id == "either")
    assert (verdict.points_earned, either.found, "private" in either.rationale) == (3, True, False)


def test_with_no_scale_an_any_of_counts_in_place_of_its_alternatives(heard):
    assert heard("b", criterion("c", B, C, {"id": "either", "any_of": ["b", "c"]}))[1].overall_score == 5


def test_an_instructor_gives_any_points_and_keeps_their_share_through_an_edit(store, heard):
    levels = [{"points": 5}, {"points": 15, "min_points": 12, "label": "Good"}, {"points": 20}]
    hearing_id, _ = heard("", criterion("c", scale=levels))
    (result,) = settle.override_score(store, hearing_id, "c", 13, "Nearly.").criteria
    assert (result.points_earned, result.label, result.final_score) == (13, "Good", 2.6)
    assert "Set to 13 points" in result.trace[-1].detail
    doubled = reopen(store, hearing_id, rubric_of(criterion("c", scale=levels, weight=2)), BenchChoice(kind="rules"))
    assert hear(store, doubled).points_earned == 26
    assert settle.override_score(store, hearing_id, "c", 0, "Copied.").share_earned == 0
    assert settle.count_as_not_handed_in(store, hearing_id, "c").points_earned == 0
    with pytest.raises(CourtroomError, match="from 0 to 20 points"):
        settle.override_score(store, hearing_id, "c", 21, "Too much.")


@given(st.lists(st.integers(0, 200), min_size=2, max_size=12, unique=True), st.data())
def test_whatever_the_judges_say_the_result_is_a_level_between_theirs(points, data):
    own = Scale(tuple(sorted(points)))
    levels = data.draw(st.lists(st.integers(0, own.top), min_size=3, max_size=3))
    dimension = Dimension(id="c", name="C", target_artifact="github_repo", scale=[{"points": one} for one in points])
    verdict = court.ruled([dimension], court.votes(*map(own.score, levels), on="c"), bench=BenchChoice(kind="ollama"))
    mean = Decimal(levels[0] + levels[1] + 2 * levels[2]) / 4
    assert verdict.points_earned == own.points[int(mean + Decimal("0.5"))]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"scale": scale([1])}, "needs at least two"),
        ({"scale": scale([1], [1])}, "two levels are worth 1"),
        ({"scale": scale([0], [1, "aa"])}, "Did you mean 'a'"),
        ({"scale": scale([0, "a"], [1])}, "lowest level has 'needs'"),
        ({"scale": scale([0], [1]), "points": 4}, "highest level is worth 1"),
        ({"scale": [{"points": 0}, {"point": 1}]}, "points"),
        ({"checks": [{"id": "x", "any_of": ["a"]}, A]}, "not a check before it"),
    ],
)
def test_a_faulty_scale_is_explained(fields, cause):
    with pytest.raises(RubricError, match=cause):
        rubric_of(criterion("c", A) | fields)


WITH_BONUS = (
    criterion("main", A, B, scale=scale([0], [5, "a"], [10, "a", "b"])),
    criterion("logo", C, scale=scale([0], [2, "c"]), bonus=True),
)


@pytest.mark.parametrize(("files", "earned"), [("", 0), ("c", 2), ("a", 5), ("ac", 7), ("ab", 10), ("abc", 10)])
def test_a_bonus_adds_to_what_is_earned_up_to_full_marks(heard, files, earned):
    verdict = heard(files, *WITH_BONUS)[1]
    assert (verdict.points_earned, verdict.points_possible, verdict.share_earned) == (earned, 10, earned / 10)
    assert "A bonus adds to what is earned, up to full marks." in overall_working(verdict)


def test_a_missed_bonus_is_not_held_against_full_marks(heard):
    verdict = heard("ab", *WITH_BONUS)[1]
    assert verdict.ruling.metadata.prosecution_total == 0
    assert [remedy.gain for remedy in verdict.remediation] == [0]


def test_an_unscored_bonus_cannot_reach_past_full_marks(heard):
    verdict = heard("a", WITH_BONUS[0], criterion("song", scale=scale([0], [8]), bonus=True, manual=True))[1]
    assert overall_bounds(verdict) == (5, 10)
