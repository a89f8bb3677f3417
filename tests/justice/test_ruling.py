import pytest

from tests.support.court import FILING, NOW, criterion, entry, fact, ruled, verdict_on_scores, votes

FOUND = [fact("x")]
CHARGED = {"Prosecutor": {"charges": ["Nothing works"]}}


def weights(verdict):
    return {factor.factor: factor.weight for factor in verdict.ruling.decision_factors}


def several(scores, evidence=FOUND, checks=(), seen=(), said=None, **options):
    criteria = [criterion(f"c{number}", checks, seen) for number in range(len(scores))]
    cast = [vote for one, score in zip(criteria, scores, strict=True) for vote in votes(score, on=one.id, **said or {})]
    return ruled(criteria, cast, evidence, **options)


@pytest.mark.parametrize(
    ("score", "confidence", "facts", "impact", "weight"),
    [
        (5, 0.8, 2, "defense", 3 + 2 + 1),
        (4, 0.79, 6, "defense", 2 + 1 + 1.5),
        (3, 0.6, 2, "neutral", 1 + 1 + 1),
        (2, 0.59, 2, "prosecution", -(2 + 0.3 + 1)),
        (1, 1, 0, "prosecution", -(3 + 0.3)),
    ],
)
def test_an_issue_weighs_its_severity_confidence_and_facts(score, confidence, facts, impact, weight):
    evidence = [fact(f"f{number}", confidence=confidence) for number in range(facts)]
    verdict = ruled([criterion(seen=[item.evidence_id for item in evidence])], votes(score), evidence)
    issue = verdict.ruling.decision_factors[0]
    assert (issue.factor, issue.impact, issue.weight) == (f"C: {score} of 5", impact, weight)


def test_an_undetermined_fact_adds_no_weight():
    verdict = ruled([criterion(seen="abd")], votes(4), [fact("a"), fact("b", False), fact("d", None)])
    assert weights(verdict)["C: 4 of 5"] == 2 + 1 + 1


@pytest.mark.parametrize(("mitigations", "weight"), [([], -3.45), ([" "], -3.45), (["It is a start"], -2.3)])
def test_an_unanswered_charge_weighs_half_as_much_again(mitigations, weight):
    verdict = ruled([criterion()], votes(2, **CHARGED, Defense={"mitigations": mitigations}))
    assert weights(verdict)["C: 2 of 5"] == weight


def test_a_strong_case_with_every_figure_worked_out():
    said = {"Defense": {"mitigations": ["All there"], "cited_evidence": ["a", "b", "d"]}}
    ruling = several([5, 5, 4], list(map(fact, "abd")), checks="abd", said=said).ruling
    # Issues: 3 + 2 + 1.2 twice, and 2 + 2 + 1.2. Then every check, balance, citations, mitigations, procedure.
    assert [factor.weight for factor in ruling.decision_factors] == [6.2, 6.2, 5.2, 2, 1.5, 1.5, 1, 0.5]
    assert (ruling.winner, ruling.confidence, ruling.metadata.defense_total) == ("defense", 0.95, 24.1)
    assert (ruling.metadata.issue_count, ruling.metadata.evidence_count, ruling.metadata.factor_count) == (3, 3, 8)
    assert (ruling.metadata.rendered_at, ruling.metadata.sanity_adjustments) == (NOW, ())


def test_a_weak_case_with_every_figure_worked_out():
    said = CHARGED | {"TechLead": {"remediation": ["Do this", "Do that"]}}
    verdict = several([1, 1, 2], [fact("a", False), fact("b", False)], checks="ab", said=said)
    assert weights(verdict) == {
        "C0: 1 of 5": -9,
        "C1: 1 of 5": -9,
        "C2: 2 of 5": -7.5,
        "2 grave failings": -3,
        "No check is met": -2,
        "Charges left unanswered": -2,
        "More weaknesses than strengths": -1.5,
        "Much to repair": -1,
        "Filed in order": 0.5,
    }
    assert (verdict.ruling.winner, verdict.ruling.confidence) == (
        "prosecution",
        0.665,
    )  # 0.7 of 0.95: nothing was found.


def test_further_factors_need_their_counts():
    said = CHARGED | {"Defense": {"cited_evidence": ["a", "b", "d"]}, "TechLead": {"remediation": ["Do this"]}}
    evidence = [fact("a"), fact("b"), fact("d", confidence=0.7)]
    assert len(weights(several([2, 2, 4, 4], evidence, seen="abd", said=said))) == 4 + 1
    assert "2 criteria meet every check" not in weights(several([5, 5], checks="x"))


def test_a_missing_report_counts_against_procedure_only_where_the_rubric_wants_one():
    filing = FILING.model_copy(update={"report_problem": "No report was found."})
    assert weights(ruled([criterion(target_artifact="pdf_report")], [], filing=filing)) == {"No readable report": -0.5}
    assert weights(ruled([criterion()], votes(3), filing=filing))["Filed in order"] == 0.5


def test_confidence_is_the_leaders_share_with_neutral_issues_and_a_bonus_for_each_factor():
    ruling = verdict_on_scores(5, 3, 2, 4, evidence=FOUND).ruling
    # 3.3 + 2.3 + 0.5 + 0.5 for the defense, 2.3 for the prosecution and 1.3 neutral, in six factors.
    assert (ruling.winner, ruling.confidence) == ("defense", round(6.6 / 10.2 + 0.03, 3))


def test_the_bonus_for_factors_stops_at_ten():
    ruling = verdict_on_scores(*[4] * 8, *[2] * 4, evidence=FOUND).ruling
    assert ruling.confidence == round((8 * 2.3 + 2 + 0.5) / (12 * 2.3 + 2 + 0.5) + 0.05, 3)


@pytest.mark.parametrize(
    ("evidence", "multiplier"),
    [
        ([fact("x", False)], 0.7),
        ([fact("x", evidence_class="CLAIM", contradictions=1)], 1),
        ([fact(key, evidence_class="CLAIM", contradictions=1) for key in "xy"], 0.8),
        ([fact("x", evidence_class="CLAIM", contradictions=2, corrected=True)], 1),
        ([fact("x"), fact("y", confidence=0.5)], 1),
        ([fact("x"), fact("y", confidence=0.5), fact("z", None)], 0.85),
    ],
)
def test_doubtful_evidence_lowers_confidence_with_a_reason(evidence, multiplier):
    ruling = verdict_on_scores(5, 5, evidence=evidence).ruling
    assert ruling.confidence == pytest.approx(0.95 * multiplier, abs=0.00051)
    assert [f"× {multiplier}" in line for line in ruling.metadata.sanity_adjustments] == [True] * (multiplier < 1)


def test_a_defense_that_leads_with_three_issues_unanswered_loses_confidence():
    ruling = several([5] * 7 + [2] * 3, said=CHARGED).ruling
    defense, prosecution = 7 * 3.3 + 2 + 0.5, 3 * 3.45 + 2
    assert ruling.confidence == round((defense / (defense + prosecution) + 0.05) * 0.75, 3)


def test_fewer_than_three_factors_lower_confidence():
    assert verdict_on_scores(3, evidence=FOUND).ruling.confidence == round((0.5 / 1.8 + 0.01) * 0.8, 3)


def test_confidence_has_a_floor():
    assert verdict_on_scores(*[3] * 10).ruling.confidence == 0.1


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ((4, 2), "weigh about the same"),
        ((5, 1), "weigh about the same"),  # A margin of exactly 1.
        ((4, 3, 3, 3, 3, 3), "not one-sided enough"),
        ((5, 5, None), "not every criterion has a score"),
    ],
)
def test_the_ruling_is_inconclusive_with_its_reason(scores, reason):
    ruling = verdict_on_scores(*scores, evidence=FOUND).ruling
    assert ruling.winner == "inconclusive"
    assert reason in ruling.metadata.sanity_adjustments[-1] and reason in ruling.narrative


@pytest.mark.parametrize(("heavy", "light", "reason"), [(2, 4, "below 3"), (4, 2, "above 3")])
def test_the_ruling_never_contradicts_the_score(heavy, light, reason):
    criteria = [criterion("heavy", weight=10), *map(criterion, "abd")]
    cast = votes(heavy, on="heavy") + [vote for key in "abd" for vote in votes(light, on=key)]
    ruling = ruled(criteria, cast, FOUND).ruling
    assert ruling.winner == "inconclusive" and reason in ruling.narrative


def test_an_overridden_criterion_is_the_instructors_and_its_arguments_no_longer_count():
    log = [entry(number + 1, "score", f"c{number}", score=2) for number in range(3)]
    verdict = several([5, 5, 5], checks="x", said=CHARGED, corrections=log)
    assert set(weights(verdict).values()) == {-4.67, -1.5, 0.5}
    assert verdict.ruling.winner == "prosecution"
    assert verdict.ruling.decision_factors[0].evidence == "The instructor set this score."
    assert "The instructor set 3 scores." in verdict.ruling.narrative


@pytest.mark.parametrize(("found", "name"), [(None, "No readable repository"), (False, "Filed in order")])
def test_a_repository_is_said_to_have_been_read_only_if_something_about_it_is_known(found, name):
    ruling = verdict_on_scores(3, evidence=[fact("a", None), fact("b", found)]).ruling
    assert name in [factor.factor for factor in ruling.decision_factors]
