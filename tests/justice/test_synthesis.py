import pytest

from tests.support.court import FILING, criterion, fact, result_of, ruled, votes


def steps(result):
    return [(step.rule, step.value) for step in result.trace]


@pytest.mark.parametrize(
    ("scores", "technical", "mean", "final"),
    [
        ((2, 2, 4), True, 3, 3),
        ((2, 2, 4), False, 2.67, 3),
        ((3, 3, 2), True, 2.5, 3),
        ((4, 4, 5), True, 4.5, 5),
        ((4, 4, 5), False, 4.33, 4),
        ((1, 2, 1), True, 1.25, 1),
    ],
)
def test_the_tech_lead_counts_double_on_technical_criteria_and_halves_round_up(scores, technical, mean, final):
    result = result_of(criterion(technical=technical), votes(*scores))
    assert steps(result)[0] == ("Weighted mean", mean)
    assert result.final_score == result.court_score == final
    assert not result.re_evaluation_required


def test_a_report_criterion_is_not_technical_by_default():
    assert result_of(criterion(target_artifact="pdf_report"), votes(4, 4, 5)).final_score == 4


@pytest.mark.parametrize("cited", ["missing", "unknown", "invented", "elsewhere"])
def test_a_false_citation_costs_two_points_and_flags_when_it_moves_the_score(cited):
    evidence = [fact("missing", False), fact("unknown", None), fact("elsewhere")]
    cast = votes(4, 4, 4, TechLead={"cited_evidence": [cited, cited]})
    result = result_of(criterion(seen=["missing", "unknown"]), cast, evidence)
    assert steps(result) == [("Fact supremacy", None), ("Weighted mean", 3)]
    assert result.false_citations == {"TechLead": (cited,)}
    assert (result.raw_scores["TechLead"], result.variance) == (4, 0)
    assert "from 4 to 3" in result.review_reasons[0]
    assert cited not in result.trace[0].detail


def test_a_false_citation_that_moves_nothing_is_recorded_without_a_flag():
    result = result_of(criterion(), votes(4, 4, 4, Defense={"cited_evidence": ["invented"]}))
    assert (result.final_score, result.re_evaluation_required) == (4, False)
    assert result.false_citations == {"Defense": ("invented",)}


def test_a_false_citation_takes_no_judge_below_one():
    result = result_of(criterion(), votes(2, 2, 2, TechLead={"cited_evidence": ["invented"]}))
    assert ("Weighted mean", 1.5) in steps(result)


@pytest.mark.parametrize(("found", "flagged"), [(True, True), (None, True), (False, False)])
def test_a_false_absence_flags_and_changes_no_score(found, flagged):
    result = result_of(criterion(seen=["a"]), votes(4, Prosecutor={"cited_absences": ["a"]}), [fact("a", found)])
    assert (result.final_score, result.re_evaluation_required) == (4, flagged)


def test_one_abstention_leaves_the_other_two_and_a_flag():
    result = result_of(criterion(), votes(None, 5, 3))
    assert steps(result) == [("Weighted mean", 3.67), ("Rounding", 4)]
    assert "The Prosecutor abstained. The model gave no valid answer." in result.review_reasons[0]


@pytest.mark.parametrize("scores", [(None, None, 5), (None, None, None)])
def test_two_or_three_abstentions_leave_it_unscored_with_the_cause(scores):
    result = result_of(criterion(), votes(*scores))
    assert (result.final_score, result.variance) == (None, None)
    assert result.unscored_reason.count("The model gave no valid answer.") == 1


def test_a_vote_that_never_came_is_an_abstention():
    verdict = ruled([criterion()], votes(4)[:2])
    assert [abstention.judge for abstention in verdict.abstentions] == ["TechLead"]


def test_a_manual_criterion_takes_no_votes():
    verdict = ruled([criterion(manual=True)], votes(5))
    assert (verdict.opinions, verdict.abstentions, verdict.criteria[0].final_score) == ((), (), None)
    assert "instructor" in verdict.criteria[0].unscored_reason


def test_without_a_report_only_its_criteria_are_unscored():
    filing = FILING.model_copy(update={"report_problem": "report.pdf is empty."})
    criteria = [criterion("code"), criterion("figure", target_artifact="pdf_images")]
    code, figure = ruled(criteria, votes(4, on="code") + votes(4, on="figure"), filing=filing).criteria
    assert (code.final_score, figure.final_score) == (4, None)
    assert "report.pdf is empty." in figure.unscored_reason


@pytest.mark.parametrize(
    ("found", "score", "final", "bites"),
    [
        ((False, False, False, False), 5, 2, True),
        ((True, True, True, True), 1, 4, True),
        ((True, True, False, False), 4, 4, False),
        ((True, True, False, False), 5, 4, True),
        ((True, True, None, False), 5, 5, False),
        ((True, True, None, False), 1, 2, True),
    ],
)
def test_the_mean_stays_within_one_of_what_the_checks_show(found, score, final, bites):
    result = result_of(criterion(checks="abde"), votes(score), list(map(fact, "abde", found)))
    assert (result.final_score, any("within one point" in why for why in result.review_reasons)) == (final, bites)


def test_checks_count_by_weight():
    checks = [{"id": "a", "weight": 0.1}, {"id": "b", "weight": 0.7}]
    result = result_of(criterion(checks=checks), votes(5), [fact("a"), fact("b", False)])
    assert steps(result)[1:] == [("Facts bound opinions", 2.5), ("Rounding", 3)]


@pytest.mark.parametrize(("parallel", "final"), [(False, 1), (None, 5), (True, 5)])
def test_the_strictest_statute_binds_after_the_checks_and_only_on_a_determined_fact(parallel, final):
    statutes = [{"when": {"p": False}, "at_most": 2}, {"when": {"p": False, "a": True}, "at_most": 1}]
    result = result_of(criterion(checks="a", statutes=statutes), votes(5), [fact("a"), fact("p", parallel)])
    assert result.final_score == final


def test_judges_who_heed_a_statute_are_not_flagged_for_straying_from_the_checks():
    dimension = criterion(checks="a", statutes=[{"when": {"p": False}, "at_most": 2, "reason": "Free text"}])
    verdict = ruled([dimension], votes(2), [fact("a"), fact("p", False)])
    assert steps(verdict.criteria[0]) == [("Weighted mean", 2), ("Rubric limit", 2)]
    assert not verdict.criteria[0].re_evaluation_required
    assert "Free text. The rubric then allows at most 2." in verdict.ruling.decision_factors[0].evidence


def test_a_variance_of_two_is_no_dissent():
    result = result_of(criterion(), votes(2, 4, 3))
    assert (result.variance, result.dissent_summary, result.re_evaluation_required) == (2, None, False)


@pytest.mark.parametrize(("confidence", "warned"), [(0.59, True), (0.6, False)])
def test_a_variance_above_two_is_flagged_with_a_dissent(confidence, warned):
    cast = votes(
        *(2, 5, 3),
        Prosecutor={"cited_absences": ["b"], "charges": ["No reducers"]},
        Defense={"cited_evidence": ["a"], "mitigations": ["Typed state"]},
    )
    result = result_of(criterion(seen="ab"), cast, [fact("a", confidence=confidence), fact("b", False)])
    assert (result.variance, result.re_evaluation_required) == (3, True)
    for part in ("3 points apart", "Prosecutor gave 2", "Defense gave 5", "Goal B", "No reducers", "Typed state"):
        assert part in result.dissent_summary
    assert "The Tech Lead's 3 is the anchor" in result.dissent_summary
    assert ("low confidence" in result.dissent_summary) is warned


def test_every_step_is_in_the_execution_log():
    verdict = ruled([criterion(checks="a")], votes(5, 5, 2), [fact("a", False)])
    assert len(verdict.criteria[0].trace) == 3
    assert all(any(step.detail in line for line in verdict.execution_log) for step in verdict.criteria[0].trace)


@pytest.mark.parametrize(("location", "flagged"), [("report:2", [False, True]), ("main.py:3", [True, False])])
def test_a_matter_of_integrity_flags_its_artefact_and_costs_nothing(location, flagged):
    evidence = [
        fact("hidden", evidence_class="INTEGRITY", location=location),
        fact("clean", False, evidence_class="INTEGRITY"),
    ]
    criteria = [criterion("code"), criterion("text", target_artifact="pdf_report")]
    verdict = ruled(criteria, votes(5, on="code") + votes(5, on="text"), evidence)
    assert [result.re_evaluation_required for result in verdict.criteria] == flagged
    assert (verdict.overall_score, len(verdict.flags)) == (5, 1)
