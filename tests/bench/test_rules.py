import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.bench.rules import RuleBench
from courtroom.records.caveat import Caveat
from courtroom.records.verdict import JUDGES, Abstention
from tests.support.tasks import fact, task_of


def opinions(*facts, **criterion):
    """The Prosecutor's, the Defense's and the Tech Lead's."""
    return [RuleBench().hear(task_of(*facts, judge=judge, **criterion)) for judge in JUDGES]


def scores(*facts, **criterion):
    return [opinion.score for opinion in opinions(*facts, **criterion)]


def facts_of(answers, **fields):
    return [fact(f"x.part_{number}", found, **fields) for number, found in enumerate(answers)]


def with_caveat(found, kind, **fields):
    return fact("x.behind", found, caveats=[Caveat(kind=kind, text="Look behind it.")], **fields)


@pytest.mark.parametrize(("met", "score"), [(0, 1), (2, 2), (4, 3), (8, 5)])
def test_where_the_checks_come_to_a_whole_score_all_three_give_it(met, score):
    assert scores(*facts_of([True] * met + [False] * (8 - met))) == [score] * 3


@pytest.mark.parametrize(("met", "expected"), [(1, [1, 1, 1]), (4, [2, 3, 3])])
def test_between_two_scores_the_prosecutor_takes_the_lower(met, expected):
    assert scores(*facts_of([True] * met + [False] * (10 - met))) == expected


def test_a_failed_check_that_matters_costs_the_5_and_is_a_clear_gap_to_the_prosecutor():
    prosecutor, defense, tech_lead = opinions(*facts_of([True] * 9 + [False]))
    assert (prosecutor.score, defense.score, tech_lead.score) == (3, 5, 4)
    assert "has not earned a 5" in tech_lead.argument
    assert prosecutor.cited_absences == tech_lead.cited_absences == ("x.part_9",)


def test_a_check_of_little_weight_is_a_small_gap():
    checks = [*(f"x.part_{number}" for number in range(4)), {"id": "x.part_4", "weight": 0.25}]
    assert scores(*facts_of([True] * 4 + [False]), checks=checks) == [4, 5, 5]


@pytest.mark.parametrize(
    ("found", "kind", "expected"),
    [
        (True, "thin", [4, 5, 5]),
        (True, "nominal", [4, 5, 5]),
        (True, "hollow", [4, 5, 5]),
        (True, "cannot_run", [3, 5, 4]),
        (False, "near_miss", [3, 5, 4]),
        (False, "another_way", [3, 5, 4]),
    ],
)
def test_a_caveat_moves_its_own_judge_who_says_why_and_cites_it(found, kind, expected):
    facts = facts_of([True] * 3)
    before, after = opinions(*facts, fact("x.behind", found)), opinions(*facts, with_caveat(found, kind))
    assert [opinion.score for opinion in after] == expected
    for was, now in zip(before, after, strict=True):
        assert ("Look behind it." in now.argument) is (was.score != now.score)
        assert was.score == now.score or "x.behind" in now.cited_evidence + now.cited_absences


def test_a_caveat_counts_for_nothing_on_a_corrected_fact_or_on_a_check_that_goes_the_other_way():
    assert scores(with_caveat(True, "hollow", corrected=True)) == [5, 5, 5]
    assert scores(with_caveat(False, "near_miss"), checks=[{"id": "x.behind", "expect": False}]) == [5, 5, 5]


@pytest.mark.parametrize(
    ("found", "kind", "expected"),
    [(True, "nominal", [2, 5, 5]), (False, "near_miss", [2, 3, 2]), (False, "another_way", [2, 5, 2])],
)
def test_a_judge_applies_the_statutes_to_the_facts_as_that_judge_sees_them(found, kind, expected):
    statute = {"when": {"x.behind": False}, "at_most": 2}
    assert scores(*facts_of([True] * 3), with_caveat(found, kind), statutes=[statute]) == expected


def test_the_prosecutor_goes_below_a_limit_for_what_fails_besides():
    statute = {"when": {"x.part_0": False}, "at_most": 3}
    assert scores(*facts_of([False] + [True] * 9), statutes=[statute]) == [3, 3, 3]
    assert scores(*facts_of([False] * 2 + [True] * 8), statutes=[statute]) == [2, 3, 3]


def test_what_is_undetermined_is_charged_and_answered_but_cited_by_nobody():
    prosecutor, defense, _ = opinions(*facts_of([True, None]))
    assert [charge.partition(":")[0] for charge in prosecutor.charges] == ["Not settled"]
    assert (prosecutor.cited_evidence, prosecutor.cited_absences, len(defense.mitigations)) == ((), (), 1)


def test_weights_count_exactly():
    checks = [{"id": "x.part_0", "weight": 0.3}, {"id": "x.part_1", "weight": 0.5}, {"id": "x.part_2", "weight": 0}]
    assert scores(*facts_of([True, False, False]), checks=checks) == [2, 3, 3]


def test_what_is_undetermined_is_unmet_for_the_prosecutor_met_for_the_defense_and_left_out_by_the_tech_lead():
    assert scores(*facts_of([True, False, None, None])) == [2, 4, 3]


def test_uncertain_findings_part_the_sides_by_a_point():
    assert scores(*facts_of([True, False], confidence=0.65)) == [2, 4, 3]
    assert scores(*facts_of([True, True], confidence=0.65)) == [4, 5, 5]


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0.5, 0.95])), min_size=1, max_size=10))
def test_uncertainty_never_moves_the_rounded_mean(findings):
    facts = [fact(f"x.part_{n}", found, confidence=confidence) for n, (found, confidence) in enumerate(findings)]
    settled = scores(*facts_of([found for found, _ in findings]))[2]
    assert abs(sum(scores(*facts)) / 3 - settled) < 0.5


def test_a_statute_holds_every_judge_down_and_is_given_as_the_reason():
    statute = {"when": {"x.part_0": False}, "at_most": 1, "reason": "The graph is linear."}
    for opinion in opinions(*facts_of([False, True, True, True]), statutes=[statute]):
        assert opinion.score == 1
        assert opinion.argument.endswith("The rubric allows at most 1: The graph is linear.")


def test_a_statute_on_a_fact_that_is_no_check_is_charged_and_cited():
    statute = {"when": {"x.part_0": False}, "at_most": 1, "reason": "There is no graph."}
    prosecutor, _, tech_lead = opinions(*facts_of([False, True]), checks=["x.part_1"], statutes=[statute])
    assert (prosecutor.charges, prosecutor.cited_absences) == (("There is no graph.",), ("x.part_0",))
    assert "nothing to mend" not in tech_lead.argument


def test_a_fault_that_is_merely_absent_is_no_mitigation():
    checks = [{"id": "x.part_0", "expect": False}, "x.part_1"]
    assert opinions(*facts_of([False, False]), checks=checks)[1].mitigations == ()


def test_an_undetermined_statute_binds_only_the_prosecutor():
    statute = {"when": {"x.part_0": False}, "at_most": 2}
    assert scores(*facts_of([None, True, True, True]), statutes=[statute]) == [2, 5, 5]


def test_a_check_without_its_prerequisite_is_charged_to_the_prerequisite():
    facts = fact("tools.shell", False), fact("tools.clone", False)
    checks = [{"id": "tools.shell", "expect": False, "requires": "tools.clone"}]
    prosecutor, defense, tech_lead = opinions(*facts, checks=checks)
    assert (prosecutor.score, prosecutor.charges) == (1, ("The clone is missing.",))
    assert defense.mitigations == ()
    assert tech_lead.remediation == ("Add the clone.",)


def test_each_judge_argues_from_the_evidence_in_words():
    facts = fact("graph.fan_out", True, location="src/graph.py:12"), fact("graph.join", False)
    prosecutor, defense, tech_lead = opinions(*facts)
    assert prosecutor.argument == "The work fails 1 of the 2 checks. The join is missing. I give it 3."
    assert defense.mitigations == ("The fan out is there (src/graph.py, line 12).",)
    assert "The first thing to mend: The join is missing." in tech_lead.argument
    assert prosecutor.opinion_id.startswith("Prosecutor_graph_")


def test_a_corrected_fact_is_not_argued_from_its_old_rationale():
    corrected = fact("graph.join", False).model_copy(update={"found": True, "corrected": True})
    for opinion in opinions(corrected):
        assert "missing" not in opinion.argument


@pytest.mark.parametrize("found", [True, False, None])
def test_a_security_violation_is_charged_only_for_a_flaw_that_was_found(found):
    facts = fact("tools.shell", found, evidence_class="SAFE_TOOLING"), fact("tools.sandbox", False)
    prosecutor = opinions(*facts, checks=[{"id": "tools.shell", "expect": False}, {"id": "tools.sandbox"}])[0]
    assert any("Security Violation" in charge for charge in prosecutor.charges) is (found is True)
    assert ("tools.shell" in prosecutor.cited_evidence) is (found is True)


@given(st.lists(st.tuples(st.sampled_from([True, False, None]), st.booleans(), st.booleans()), min_size=1, max_size=6))
def test_no_citation_is_ever_false_and_no_id_is_shown(rows):
    facts = [fact("x.anchor", True), *facts_of([found for found, _, _ in rows])]
    checks = [{"id": "x.anchor"}] + [
        {"id": f"x.part_{n}", "expect": expect, "requires": "x.part_0" if dependent else None}
        for n, (_, expect, dependent) in enumerate(rows)
    ]
    found = {one.evidence_id: one.found for one in facts}
    for opinion in opinions(*facts, checks=checks):
        assert all(found[cited] is True for cited in opinion.cited_evidence)
        assert all(found[cited] is False for cited in opinion.cited_absences)
        assert "x." not in opinion.argument


@pytest.mark.parametrize(("criterion", "cause"), [({}, "could be determined"), ({"checks": []}, "needs a model")])
def test_with_no_determined_check_every_judge_abstains(criterion, cause):
    for vote in opinions(*facts_of([None, None]), **criterion):
        assert isinstance(vote, Abstention)
        assert cause in vote.cause


def test_the_line_that_limits_the_score_is_mended_first_and_praised_by_nobody():
    facts = [
        fact("x.checked", False, rationale="The URL is unchecked."),
        fact("x.removed", True, rationale="The folder is removed.", location="tools.py:7"),
        fact("x.survives", False, rationale="It is gone too soon.", location="tools.py:7"),
        fact("x.reported", True, rationale="A failure is reported.", location="tools.py:9"),
    ]
    _, defense, tech_lead = opinions(*facts, statutes=[{"when": {"x.survives": False}, "at_most": 3}])
    assert "The first thing to mend: It is gone too soon" in tech_lead.argument
    assert "removed" not in " ".join((tech_lead.argument, defense.argument, *defense.mitigations))


def test_code_that_needs_a_repair_earns_half_from_the_tech_lead():
    assert scores(with_caveat(True, "may_not_run")) == [3, 5, 3]


@pytest.mark.parametrize(
    ("found", "kind", "expected"), [(True, "hollow", [4, 5, 5]), (False, "another_way", [1, 2, 1])]
)
def test_one_judges_caveat_alone_never_moves_the_rounded_mean(found, kind, expected):
    assert scores(with_caveat(found, kind)) == expected


def test_on_a_courses_scale_a_caveat_costs_one_level_at_most():
    scale = [{"points": 0}, *({"points": points, "needs": ["x.behind"]} for points in (1, 2))]
    assert scores(with_caveat(True, "hollow"), scale=scale) == [3, 5, 5]
