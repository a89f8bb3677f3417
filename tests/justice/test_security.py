import pytest

from tests.support.court import criterion, entry, fact, result_of, ruled, shell, votes

SHELL = shell().evidence_id
KEY = fact("key", evidence_class="SAFE_TOOLING")


def verdict_with(finding, **options):
    criteria = [criterion("tools", seen=[SHELL]), criterion("state"), criterion("graph")]
    return ruled(criteria, [vote for one in criteria for vote in votes(5, on=one.id)], [finding], **options)


def test_an_unsafe_call_caps_only_the_criterion_that_holds_it():
    verdict = verdict_with(shell("unsafe_call"))
    assert [(one.final_score, one.security_capped, one.re_evaluation_required) for one in verdict.criteria] == [
        (3, True, True),
        (5, False, False),
        (5, False, False),
    ]
    assert (verdict.overall_score, verdict.overall_capped) == (4.3, False)


def test_a_variable_shell_command_also_caps_the_overall_score():
    verdict = verdict_with(shell())
    assert (verdict.overall_score, verdict.overall_capped, verdict.share_earned) == (3, True, 0.5)
    assert verdict.ruling.winner == "inconclusive"
    assert "security cap" in verdict.ruling.metadata.sanity_adjustments[-1]


def test_the_rubric_can_keep_the_cap_to_the_criterion():
    assert verdict_with(shell(), security_cap="criterion").overall_score == 4.3


def test_the_cap_never_raises_a_score():
    result = result_of(criterion(seen=[SHELL]), votes(1), [shell()])
    assert (result.final_score, result.re_evaluation_required) == (1, True)


def test_the_cap_outranks_the_checks_that_would_raise_the_score():
    assert result_of(criterion(checks="a", seen=[SHELL]), votes(2), [fact("a"), shell()]).final_score == 3


def test_correcting_the_finding_lifts_both_caps():
    verdict = verdict_with(shell(), corrections=[entry(1, "fact", SHELL, found=False)])
    assert (verdict.overall_score, verdict.overall_capped, verdict.criteria[0].security_capped) == (5, False, False)


def test_an_override_leaves_the_overall_cap():
    verdict = verdict_with(shell(), corrections=[entry(1, "score", "tools", score=5)])
    assert (verdict.criteria[0].final_score, verdict.criteria[0].security_capped, verdict.overall_score) == (
        5,
        False,
        3,
    )


def test_a_shell_call_that_the_instructor_finds_caps_the_criterion():
    verdict = verdict_with(shell(None, found=False), corrections=[entry(1, "fact", SHELL, found=True)])
    assert (verdict.evidence[0].hazard, verdict.criteria[0].final_score) == ("unsafe_call", 3)


@pytest.mark.parametrize(
    ("charge", "cited", "final", "flagged"),
    [
        ("Security Violation", ["key"], 3, True),
        ("A case of SHELL INJECTION.", ["key"], 3, True),
        ("insecure tooling: a key", ["key"], 3, True),
        ("Security Violation", [], 5, True),
        ("Security Violation", ["a"], 5, True),
        ("Poor security", ["key"], 5, False),
        ("Nutshell injection", ["key"], 5, False),
    ],
)
def test_another_flaw_caps_only_when_both_charged_and_cited(charge, cited, final, flagged):
    cast = votes(5, Prosecutor={"charges": [charge], "cited_evidence": cited})
    verdict = ruled([criterion(seen=["key", "a"])], cast, [KEY, fact("a")])
    assert (verdict.criteria[0].final_score, verdict.criteria[0].re_evaluation_required) == (final, flagged)
    assert not verdict.overall_capped


def test_a_charge_that_cites_a_flaw_that_was_not_found_caps_nothing():
    cast = votes(5, Prosecutor={"charges": ["Shell Injection"], "cited_evidence": [SHELL]})
    result = result_of(criterion(seen=[SHELL]), cast, [shell(None, found=False)])
    assert (result.final_score, result.security_capped) == (5, False)
