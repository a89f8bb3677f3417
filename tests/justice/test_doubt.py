from courtroom.records.verdict import FLAGGED_FROM
from courtroom.store.summaries import Scorecard
from tests.support.court import criterion, fact, result_of, ruled, votes

CHECKS = criterion(checks=("a", "b"))
SURE = [fact("a"), fact("b")]


def test_a_sure_and_unanimous_score_has_little_doubt_and_no_flag():
    result = result_of(CHECKS, votes(5), SURE)
    assert 0 < result.doubt < 0.3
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
