from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtroom.bench.protocol import JudicialTask
from courtroom.bench.rules import RuleBench
from courtroom.catalogue import shipped_rubric
from courtroom.justice.corrections import fact_basis, fingerprint
from courtroom.records.verdict import JUDGES
from tests.support.court import FILING, criterion, entry, fact, result_of, ruled, shell, votes

MOSTLY_OPEN = [fact("a"), fact("b", None), fact("d", None)]


def by_the_rule_bench(dimension, evidence):
    tasks = [JudicialTask(judge, dimension, dimension.evidence_among(evidence)) for judge in JUDGES]
    return result_of(dimension, [RuleBench().hear(task) for task in tasks], evidence)


def test_one_check_met_and_one_undetermined_is_flagged_with_what_is_open():
    result = by_the_rule_bench(criterion(checks="ab"), [fact("a"), fact("b", None)])
    assert result.review_reasons == (
        "The court could not determine “Goal B”. Once that is settled, the score could be from 3 to 5.",
    )


@pytest.mark.parametrize(
    ("fields", "evidence", "score", "reach"),
    [
        ({"checks": "ab"}, [fact("b", None)], 3, "3 to 5"),
        ({"checks": "ab"}, [], 5, "3 to 5"),
        ({"checks": ["a", {"id": "b", "weight": 0.1}]}, [fact("b", None)], 5, None),
        ({"checks": ["a", {"id": "b", "requires": "p"}]}, [fact("b"), fact("p", None)], 5, "3 to 5"),
        ({"checks": "a", "seen": "b"}, [fact("b", None)], 4, None),
        ({"checks": "a", "statutes": [{"when": {"p": False}, "at_most": 2}]}, [fact("p", None)], 5, "2 to 5"),
        ({"checks": "a", "statutes": [{"when": {"p": False}, "at_most": 4}]}, [fact("p", None)], 4, None),
        ({"checks": "a", "statutes": [{"when": {"p": False, "a": False}, "at_most": 1}]}, [fact("p", None)], 5, None),
        ({"checks": "ab", "statutes": [{"when": {"a": True}, "at_most": 3}]}, [fact("b", None)], 5, None),
        ({"checks": "a", "seen": ["tools.shell_execution"]}, [shell(None, None)], 5, "3 to 5"),
    ],
)
def test_a_models_score_is_flagged_only_if_settling_a_fact_could_change_it(fields, evidence, score, reach):
    result = result_of(criterion(**fields), votes(score), [fact("a"), *evidence])
    assert [reason.rpartition("from ")[2] for reason in result.review_reasons] == ([f"{reach}."] if reach else [])


def test_what_is_mostly_undetermined_is_unscored_on_both_benches():
    dimension = criterion(checks="abd")
    verdict = ruled([dimension], votes(5), MOSTLY_OPEN)
    assert (verdict.overall_score, verdict.share_earned, len(verdict.opinions)) == (None, None, 3)
    for result in (verdict.criteria[0], by_the_rule_bench(dimension, MOSTLY_OPEN)):
        assert (result.final_score, result.court_score) == (None, None)
        assert result.unscored_reason.endswith("could not determine “Goal B” and “Goal D”.")


@pytest.mark.parametrize("present", [True, None])
def test_a_diagram_that_cannot_be_read_earns_no_score(present):
    dimension = shipped_rubric().dimension("swarm_visual")
    known = {"diagram.present": present, "diagram.rendered": True, "diagram.only_source": False}
    result = by_the_rule_bench(dimension, [fact(one, known.get(one)) for one in dimension.fact_ids])
    assert (result.final_score, "undetermined" in result.unscored_reason) == (None, True)


def test_a_limit_that_holds_decides_a_score_however_much_is_open():
    dimension = criterion(checks="abd", statutes=[{"when": {"a": True}, "at_most": 1}])
    result = by_the_rule_bench(dimension, MOSTLY_OPEN)
    assert (result.final_score, result.review_reasons) == (1, ())


@pytest.mark.parametrize(("kind", "score", "reviewed"), [("accept", None, False), ("score", 2, True)])
def test_what_is_withheld_can_be_scored_and_not_accepted(kind, score, reviewed):
    dimension = criterion(checks="abd")
    decision = entry(1, kind, score=score, basis=result_of(dimension, votes(4), MOSTLY_OPEN).basis)
    result = result_of(dimension, votes(4), MOSTLY_OPEN, corrections=[decision])
    assert (result.final_score, result.court_score, result.reviewed) == (score, None, reviewed)


def test_settling_a_fact_brings_the_score_back():
    corrections = [entry(1, "fact", "b", found=True)]
    assert result_of(criterion(checks="abd"), votes(4), MOSTLY_OPEN, corrections=corrections).final_score == 4


def test_a_stored_score_that_the_instructor_accepted_stands():
    stored_basis = fingerprint(FILING.commit, 4, [(fact_basis(item), item.found, False) for item in MOSTLY_OPEN])
    accepted = entry(1, "accept", basis=stored_basis)
    result = result_of(criterion(checks="abd"), votes(4), MOSTLY_OPEN, corrections=[accepted])
    assert (result.final_score, result.reviewed) == (4, True)


FACTS = "abde"
CHECKS = st.fixed_dictionaries(
    {
        "id": st.sampled_from(FACTS),
        "expect": st.booleans(),
        "weight": st.sampled_from([0.1, 0.5, 1, 3]),
        "requires": st.sampled_from([None, None, "e"]),
    }
)
STATUTES = st.fixed_dictionaries(
    {"when": st.dictionaries(st.sampled_from(FACTS), st.booleans(), min_size=1), "at_most": st.integers(1, 4)}
)


@settings(max_examples=300)
@given(
    checks=st.lists(CHECKS, min_size=1, unique_by=lambda check: check["id"]),
    statutes=st.lists(STATUTES, max_size=2),
    technical=st.booleans(),
    found=st.tuples(*[st.sampled_from([True, False, None])] * len(FACTS)),
)
def test_an_unflagged_score_is_the_same_however_the_open_facts_are_settled(checks, statutes, technical, found):
    dimension = criterion(checks=checks, statutes=statutes, technical=technical)
    result = by_the_rule_bench(dimension, list(map(fact, FACTS, found)))
    if result.final_score is None or result.re_evaluation_required:
        assert None in found
        return
    for settled in product(*[(True, False) if one is None else (one,) for one in found]):
        assert by_the_rule_bench(dimension, list(map(fact, FACTS, settled))).final_score == result.final_score
