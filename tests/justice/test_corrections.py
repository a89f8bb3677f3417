import pytest

from courtroom.justice import corrected, fact_basis, standing
from tests.support.court import FILING, criterion, entry, fact, result_of, ruled, votes

SCORE_2, SCORE_4 = entry(1, "score", score=2), entry(2, "score", score=4)
CHECKED = criterion(checks="a")


@pytest.mark.parametrize(
    ("log", "numbers"),
    [
        ([SCORE_4, SCORE_2], [2]),
        ([SCORE_2, SCORE_4, entry(3, "undo", undoes=2)], [1]),
        ([SCORE_2, SCORE_4, entry(3, "undo", undoes=2), entry(4, "undo", undoes=3)], [2]),
        ([SCORE_2, entry(2, "accept")], [1, 2]),
        ([entry(1, "accept"), SCORE_4], [2]),
        ([SCORE_2, entry(2, "not_handed_in")], [2]),
        ([SCORE_2, entry(2, "comment"), entry(3, "fact", found=True), entry(4, "score", "d", score=1)], [1, 2, 3, 4]),
    ],
)
def test_the_last_entry_about_a_target_stands_unless_undone(log, numbers):
    assert [one.number for one in standing(log)] == numbers


def test_a_corrected_fact_is_the_instructors_word_and_says_so():
    log = [entry(1, "fact", "a", found=True, reason="It is in base.py")]
    changed, other = corrected([fact("a", None), fact("b", False)], log)
    assert (changed.found, changed.confidence, changed.corrected) == (True, 1, True)
    assert "instructor recorded this as found. It is in base.py." in changed.rationale
    assert other == fact("b", False)


def test_scores_follow_a_corrected_fact():
    log = [entry(1, "fact", "a", found=True, basis=fact_basis(fact("a", False)))]
    verdict = ruled([CHECKED], votes(5), [fact("a", False)], corrections=log)
    assert (verdict.evidence[0].found, verdict.overall_score, verdict.criteria[0].review_reasons) == (True, 5, ())


@pytest.mark.parametrize("found", [True, False])
def test_citing_a_corrected_fact_is_never_held_against_a_judge(found):
    cast = votes(4, TechLead={"cited_evidence": ["a"]}, Prosecutor={"cited_absences": ["a"]})
    log = [entry(1, "fact", "a", found=found)]
    result = result_of(criterion(seen="a"), cast, [fact("a", not found)], corrections=log)
    assert (result.final_score, result.false_citations, result.review_reasons) == (4, {}, ())


def test_an_override_sets_the_score_and_keeps_the_courts():
    dimension = criterion(levels={2: "Poor", 4: "Good"})
    basis = result_of(dimension, votes(1, 5, 1)).basis
    log = [entry(1, "score", score=4, reason="Ran it myself", basis=basis)]
    result = result_of(dimension, votes(1, 5, 1), corrections=log)
    assert (result.final_score, result.court_score, result.level) == (4, 2, "Good")
    assert result.overridden and result.reviewed and result.basis == basis
    assert result.trace[-1].detail == "Set to 4; the court gave 2. Ran it myself."


def test_not_handed_in_settles_an_unscored_criterion_at_one():
    verdict = ruled([criterion(manual=True)], [], corrections=[entry(1, "not_handed_in")])
    assert (verdict.overall_score, verdict.overall_range, verdict.criteria[0].unscored_reason) == (1, None, "")


def test_accepting_settles_nothing_that_is_unscored():
    assert not result_of(criterion(manual=True), [], corrections=[entry(1, "accept")]).reviewed


@pytest.mark.parametrize("kind", ["score", "accept"])
@pytest.mark.parametrize(
    "change",
    [
        {"evidence": [fact("a", content="rewritten")]},
        {"evidence": [fact("a"), fact("hidden", evidence_class="INTEGRITY", location="a.py:1")]},
        {"cast": votes(5)},
        {"filing": FILING.model_copy(update={"commit": "b" * 40})},
    ],
)
def test_a_review_whose_ground_has_shifted_applies_but_is_flagged_until_accepted(kind, change):
    before = {"cast": votes(4), "evidence": [fact("a")]}
    log = [entry(1, kind, score=2 if kind == "score" else None, basis=result_of(CHECKED, **before).basis)]
    assert result_of(CHECKED, **before, corrections=log).reviewed
    stale = result_of(CHECKED, **before | change, corrections=log)
    assert (stale.overridden, stale.reviewed, stale.re_evaluation_required) == (kind == "score", False, True)
    accepted = result_of(CHECKED, **before | change, corrections=[*log, entry(2, "accept", basis=stale.basis)])
    assert (accepted.final_score, accepted.reviewed) == (stale.final_score, True)


def test_a_corrected_fact_that_has_since_changed_stands_and_reopens_the_review():
    log = [entry(1, "fact", "a", found=True, basis=fact_basis(fact("a", False)))]
    log.append(entry(2, "accept", basis=result_of(CHECKED, votes(5), [fact("a", False)], corrections=log).basis))
    result = result_of(CHECKED, votes(5), [fact("a", None)], corrections=log)
    assert (result.final_score, result.reviewed) == (5, False)
    assert "has changed since the instructor corrected it" in result.review_reasons[0]


def test_a_second_correction_may_rest_on_the_first():
    log = [entry(1, "fact", "a", found=True, basis=fact_basis(fact("a", None)))]
    log.append(entry(2, "fact", "a", found=False, basis=fact_basis(corrected([fact("a", None)], log)[0])))
    assert result_of(CHECKED, votes(1), [fact("a", None)], corrections=log).review_reasons == ()


def test_code_that_only_moves_down_its_file_keeps_its_basis():
    assert fact_basis(fact("a", location="a.py:3")) == fact_basis(fact("a", location="a.py:9"))
    assert fact_basis(fact("a", location="a.py:3")) != fact_basis(fact("a", location="b.py:3"))


def test_comments_go_to_their_criterion_or_the_whole_work():
    log = [entry(1, "comment", reason="Neat."), entry(2, "comment", "", reason="Well done.")]
    verdict = ruled([criterion()], votes(4), corrections=log)
    assert (verdict.criteria[0].comment, verdict.comment, verdict.criteria[0].reviewed) == (
        "Neat.",
        "Well done.",
        False,
    )
