import re

from hypothesis import given
from hypothesis import strategies as st

from courtroom.records.verdict import JUDGES, BenchChoice, Verdict
from tests.support.court import criterion, entry, fact, ruled, shell, votes

FACTS = ["fact.a", "fact.b", "fact.d", shell().evidence_id]
scores = st.integers(1, 5)
findings = st.sampled_from([True, False, None])
ids = st.lists(st.sampled_from([*FACTS, "fact.invented"]), max_size=2)
pleas = st.lists(st.sampled_from(["Security Violation", "Some words"]), max_size=1)
speeches = st.fixed_dictionaries(
    {"cited_evidence": ids, "cited_absences": ids, "charges": pleas, "mitigations": pleas, "remediation": pleas}
)


@st.composite
def cases(draw):
    evidence = [fact(key, draw(findings), confidence=draw(st.floats(0, 1))) for key in FACTS[:-1]]
    evidence.append(draw(st.sampled_from([shell(), shell("unsafe_call"), shell(None, found=False)])))
    criteria, cast, log = [], [], []
    with_points = draw(st.booleans())
    for key in "xyz"[: draw(st.integers(1, 3))]:
        checks = draw(st.lists(st.sampled_from(FACTS), unique=True))
        points = draw(st.integers(1, 20)) if with_points else None
        criteria.append(criterion(key, checks, weight=draw(st.sampled_from([0.1, 1, 3])), points=points))
        given_scores = [draw(st.sampled_from([1, 2, 3, 4, 5, 5, None])) for _ in JUDGES]
        cast += votes(*given_scores, on=key, **{judge: draw(speeches) for judge in JUDGES})
        if draw(st.booleans()):
            log.append(entry(len(log) + 1, "score", key, score=draw(scores)))
    return criteria, cast, evidence, log


def heard(criteria, cast, evidence, log):
    return ruled(criteria, cast, evidence, corrections=log, bench=BenchChoice(kind="ollama"))


@given(cases())
def test_scores_stay_on_the_scale_and_every_total_tells_one_story(case):
    verdict = heard(*case)
    assert all(result.final_score in (None, 1, 2, 3, 4, 5) for result in verdict.criteria)
    assert 0.1 <= verdict.ruling.confidence <= 0.95
    if verdict.overall_score is None:
        assert 1 <= verdict.overall_range[0] <= verdict.overall_range[1] <= 5
        assert (verdict.ruling.winner, verdict.share_earned) == ("inconclusive", None)
    else:
        assert 1 <= verdict.overall_score <= 5
        assert abs(1 + 4 * verdict.share_earned - verdict.overall_score) <= 0.0501
        assert verdict.ruling.winner != ("defense" if verdict.overall_score < 3 else None)
        assert verdict.ruling.winner != ("prosecution" if verdict.overall_score > 3 else None)


@given(cases(), st.randoms(use_true_random=False))
def test_the_order_of_arrival_changes_nothing(case, random):
    criteria, *arrivals = case
    shuffled = [random.sample(items, len(items)) for items in arrivals]
    assert heard(criteria, *shuffled).model_dump_json() == heard(*case).model_dump_json()


@given(cases())
def test_a_verdict_reads_plainly_and_survives_its_json(case):
    verdict = heard(*case)
    assert 3 <= len(re.findall(r"\.(?: |$)", verdict.ruling.narrative)) <= 5
    dissents = [result.dissent_summary or "" for result in verdict.criteria]
    prose = " ".join([*verdict.execution_log, *dissents, verdict.ruling.narrative])
    assert not re.search(r"fact\.|shell_execution|TechLead|None", prose)
    assert Verdict.model_validate_json(verdict.model_dump_json()) == verdict
