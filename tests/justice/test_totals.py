from courtroom.records.verdict import Usage
from tests.support.court import criterion, ruled, shell, verdict_on_scores, votes


def graded(first, second, scores=(5, 2), evidence=()):
    criteria = [criterion("a", **first), criterion("b", **second)]
    return ruled(criteria, votes(scores[0], on="a") + votes(scores[1], on="b"), evidence)


def test_the_overall_score_is_the_mean_to_one_decimal_half_up():
    verdict = verdict_on_scores(3, 3, 3, 4)
    assert (verdict.overall_score, verdict.overall_range) == (3.3, None)


def test_the_share_earned_comes_from_the_mean_before_it_is_rounded():
    assert verdict_on_scores(3, 3, 3, 4).share_earned == 0.5625
    assert verdict_on_scores(5, 5, 1).share_earned == 2 / 3


def test_criteria_count_by_weight():
    assert graded({"weight": 3}, {}).overall_score == 4.3


def test_with_anything_unscored_there_is_only_a_range():
    verdict = graded({"points": 10}, {"points": 10}, scores=(4, None))
    assert (verdict.overall_score, verdict.share_earned, verdict.points_earned) == (None, None, None)
    assert (verdict.overall_range, verdict.points_possible) == ((2.5, 4.5), 20)
    assert [one.points_earned for one in verdict.criteria] == [7.5, None]


def test_the_range_respects_the_security_cap():
    verdict = graded({"seen": [shell().evidence_id]}, {}, scores=(3, None), evidence=[shell()])
    assert verdict.overall_range == (2, 3)


def test_points_weigh_the_overall_score_so_that_the_two_agree():
    verdict = graded({"points": 2}, {"points": 4})
    assert [one.points_earned for one in verdict.criteria] == [2, 1]
    assert (verdict.points_earned, verdict.points_possible, verdict.share_earned, verdict.overall_score) == (
        3,
        6,
        0.5,
        3,
    )


def test_a_weight_multiplies_points():
    verdict = graded({"points": 4, "weight": 3}, {"points": 4})
    assert (verdict.points_earned, verdict.points_possible, verdict.overall_score) == (13, 16, 4.3)


def test_points_on_only_some_criteria_make_no_total():
    verdict = graded({"points": 10}, {})
    assert (verdict.points_possible, verdict.overall_score, verdict.share_earned) == (None, 3.5, 0.625)


def test_the_overall_cap_takes_points_too():
    verdict = graded({"points": 10, "seen": [shell().evidence_id]}, {"points": 30}, (5, 5), [shell()])
    assert (verdict.overall_score, verdict.points_earned, verdict.share_earned) == (3, 20, 0.5)


def test_usage_adds_the_judges_to_the_detectives_questions():
    cast = votes(4, Defense={"usage": Usage(calls=2, reply_tokens=50)})
    assert ruled([criterion()], cast, question_usage=Usage(calls=1)).usage == Usage(calls=3, reply_tokens=50)
