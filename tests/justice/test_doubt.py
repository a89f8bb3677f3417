import pytest

from courtroom.justice.doubt import USUAL_DOUBT
from courtroom.records.caveat import Caveat
from courtroom.records.exhibit import Figure
from courtroom.records.verdict import FLAGGED_FROM
from courtroom.store.summaries import Scorecard
from tests.support.court import criterion, entry, fact, result_of, ruled, shell, votes

CHECKS = criterion(checks=("a", "b"))
SURE = [fact("a"), fact("b")]


def test_a_sure_and_unanimous_score_has_little_doubt_and_no_flag():
    result = result_of(CHECKS, votes(5), SURE)
    assert result.doubt == USUAL_DOUBT
    assert (result.re_evaluation_required, result.look_at) == (False, ())


def test_doubt_grows_with_the_spread_and_flags_when_it_is_wide():
    near, apart, far = (result_of(criterion(), votes(low, 5, 4)) for low in (4, 3, 1))
    assert near.doubt < apart.doubt < far.doubt
    assert far.doubt >= FLAGGED_FROM and far.re_evaluation_required


def test_an_uncertain_fact_raises_the_doubt_and_is_the_thing_to_look_at():
    result = result_of(CHECKS, votes(5), [fact("a"), fact("b", confidence=0.6)])
    assert result.doubt > result_of(CHECKS, votes(5), SURE).doubt
    assert result.look_at == ("b",)


def test_what_has_no_score_has_no_doubt():
    assert result_of(CHECKS, votes(None), SURE).doubt is None


def test_a_scorecard_carries_the_doubt():
    verdict = ruled([CHECKS], votes(4, 5, 5), SURE)
    assert Scorecard.of(verdict).grades[0].doubt == verdict.criteria[0].doubt > 0


def test_a_doubtful_diagram_is_flagged_in_one_sentence_and_its_picture_comes_first():
    picture = Figure(form="bitmap", page=3)
    facts = [fact("a", confidence=0.6), fact("b", False, confidence=0.6, exhibit=picture, location="report:3")]
    limited = criterion(checks=("a", "b"), statutes=[{"when": {"b": False}, "at_most": 2}])
    result = result_of(limited, votes(2), facts)
    assert result.review_reasons == ("Look at “Goal B” (the report, page 3), which is uncertain.",)
    assert result.look_at == ("b", "a")


def test_a_security_finding_is_the_thing_to_look_at():
    result = result_of(criterion(checks=("a",), seen=["tools.shell_execution"]), votes(3), [fact("a"), shell()])
    assert (result.look_at[0], result.doubt >= FLAGGED_FROM) == ("tools.shell_execution", True)


@pytest.mark.parametrize(("score", "flagged"), [(5, True), (1, False)])
def test_a_high_score_for_a_reports_truth_is_never_sure(score, flagged):
    facts = [fact(key, score > 1, evidence_class="CLAIM") for key in "ab"]
    result = result_of(CHECKS, votes(score), facts)
    assert (result.re_evaluation_required, result.doubt >= FLAGGED_FROM) == (flagged, flagged)


def hollow(key):
    return fact(key, caveats=[Caveat(kind="hollow", text=f"Nothing is behind {key}.")])


def test_one_hollow_check_flags_its_criterion_and_two_flag_the_whole_work():
    criteria, cast = [CHECKS, criterion("other", checks=["z"])], [*votes(5), *votes(5, on="other")]
    one = ruled(criteria, cast, [hollow("a"), fact("b"), fact("z")])
    assert (one.flags, [result.review_reasons for result in one.criteria]) == ((), [("Nothing is behind a.",), ()])
    two = ruled(criteria, cast, [hollow("a"), hollow("b"), fact("z")])
    assert two.flags[0].endswith("Nothing is behind a. Nothing is behind b.")
    assert [result.review_reasons for result in two.criteria] == [two.flags] * 2


def test_placeholders_that_earn_next_to_nothing_are_not_called_hollow():
    checks = criterion(checks=tuple("abcdefgh"))
    assert ruled([checks], votes(2), [hollow("a"), hollow("b"), *(fact(key, False) for key in "cdefgh")]).flags == ()


def test_hollow_work_does_not_stand_together_with_honest_work():
    honest, sham = (Scorecard.of(ruled([CHECKS], votes(5), [one, fact("b")])) for one in (fact("a"), hollow("a")))
    assert honest.grades[0].likeness != sham.grades[0].likeness


def test_a_decision_does_not_go_stale_because_a_fact_gains_a_caveat():
    accepted = entry(1, "accept", basis=result_of(CHECKS, votes(5), SURE).basis)
    assert result_of(CHECKS, votes(4, 5, 5), [hollow("a"), fact("b")], corrections=[accepted]).reviewed
