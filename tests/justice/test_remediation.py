import pytest

from courtroom.assignments.auditor import diagram, report
from courtroom.detectives import history
from courtroom.detectives.probe import probes_in
from courtroom.records.verdict import BenchChoice
from tests.support.court import FILING, criterion, entry, fact, ruled, shell, votes


def plan_of(verdict):
    return [(remedy.path, remedy.action, remedy.gain) for remedy in verdict.remediation]


def test_unmet_checks_share_what_their_criterion_lacks_largest_gain_first():
    criteria = [
        criterion("code", checks=["a", {"id": "b", "weight": 3}, "met", "unknown"]),
        criterion("text", checks="t", target_artifact="pdf_report"),
    ]
    evidence = [
        fact("a", False, remediation="Add A.", location="src/a.py:3"),
        fact("b", False, remediation="Add B."),
        fact("t", False, remediation="Explain T."),
        fact("met", remediation="Never asked."),
        fact("unknown", None, remediation="Never asked."),
    ]
    verdict = ruled(criteria, votes(3, on="code") + votes(1, on="text"), evidence)
    assert plan_of(verdict) == [("report", "Explain T.", 2), ("", "Add B.", 0.75), ("src/a.py", "Add A.", 0.25)]


def test_a_check_unmet_for_want_of_its_prerequisite_asks_for_that():
    checks = [{"id": shell().evidence_id, "expect": False, "requires": "tools"}]
    evidence = [shell(None, found=False), fact("tools", False, remediation="Write the tools.")]
    assert plan_of(ruled([criterion(checks=checks)], votes(1), evidence)) == [("", "Write the tools.", 4)]


def test_the_finding_that_caps_the_overall_score_gains_what_the_cap_took():
    criteria = [criterion("tools", seen=[shell().evidence_id]), criterion("state")]
    verdict = ruled(criteria, votes(5, on="tools") + votes(5, on="state"), [shell()])
    assert plan_of(verdict) == [("tools.py", "Drop the shell.", 2)]


def test_only_a_models_tech_lead_adds_to_the_plan():
    cast = votes(3, TechLead={"remediation": ["Split the module"]})
    assert plan_of(ruled([criterion()], cast)) == []
    assert plan_of(ruled([criterion()], cast, bench=BenchChoice(kind="ollama"))) == [("", "Split the module.", 2)]


def test_a_report_that_was_not_handed_in_is_asked_for_once():
    criteria = [criterion(key, target_artifact="pdf_report") for key in "ab"]
    filing = FILING.model_copy(update={"report_problem": "No report was found."})
    log = [entry(1, "not_handed_in", "a"), entry(2, "not_handed_in", "b")]
    verdict = ruled(criteria, [], filing=filing, corrections=log)
    assert plan_of(verdict) == [("report", "Hand in a readable report.", 4)]


def test_nothing_is_asked_where_the_instructor_gave_full_marks():
    verdict = ruled([criterion(checks="a")], votes(1), [fact("a", False)], corrections=[entry(1, "score", score=5)])
    assert plan_of(verdict) == []


def test_what_limits_a_score_comes_before_its_criterions_other_repairs():
    dimension = criterion(checks=[{"id": "a", "weight": 3}], statutes=[{"when": {"graph": False}, "at_most": 2}])
    evidence = [fact("a", False, remediation="Add A."), fact("graph", False, remediation="Build a graph.")]
    assert plan_of(ruled([dimension], votes(2), evidence)) == [("", "Build a graph.", 2), ("", "Add A.", 1)]


@pytest.mark.parametrize(
    "twins",
    [
        ("diagram.present", "diagram.rendered", "diagram.only_source"),
        ("diagram.parallel", "diagram.detectives_parallel", "diagram.judges_parallel"),
        ("report.missing_paths", "report.false_claims", "report.overstated", "report.unreliable", "report.fictional"),
        ("report.claims_hold", "report.thorough"),
        ("history.commits", "history.bulk_upload", "history.burst", "history.sittings", "history.steady"),
    ],
)
def test_facts_that_one_repair_mends_are_one_line_with_all_the_gain(twins):
    advice = {probe.id: probe.remediation for probe in (*probes_in(diagram), *probes_in(history), *probes_in(report))}
    evidence = [fact(key, False, remediation=advice[key]) for key in twins]
    assert [remedy.gain for remedy in ruled([criterion(checks=twins)], votes(1), evidence).remediation] == [4]
