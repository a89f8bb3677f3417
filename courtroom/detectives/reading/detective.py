"""One reading for a whole rubric: what it is asked, and the evidence that comes of it."""

from collections.abc import Sequence
from functools import partial

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.checks import questions
from courtroom.detectives.general.testing import JUNIT_PROBES
from courtroom.detectives.investigation import missing_artefact
from courtroom.detectives.probe import Finding
from courtroom.detectives.reading.calls import put_to_model
from courtroom.detectives.reading.criteria import file_reading, needs_reading
from courtroom.detectives.reading.facts import READABLE_CLASSES, bears_on, challenge_topic, challenged, settled
from courtroom.detectives.reading.material import material_of
from courtroom.detectives.reading.pictures import seen_for
from courtroom.detectives.reading.topics import CriterionTopic, FactTopic, Topic
from courtroom.records.rubric import Dimension, Rubric
from courtroom.records.verdict import Evidence


def read_work(case: Casefile, rubric: Rubric, gathered: Sequence[Evidence]) -> tuple[list[Evidence], list[str]]:
    """All the evidence, and notices for the instructor. Where checks have settled everything, nothing is asked."""
    heard = [one for one in rubric.dimensions if not one.manual and (case.submission.report or not one.needs_report)]
    evidence = {item.evidence_id: item for item in gathered}
    facts = _readable_facts(case, heard, evidence)
    criteria = [CriterionTopic(one) for one in heard if needs_reading(one)]
    asked = question_topics(heard)
    open_facts = {asked.get(fact.evidence_id) or _topic_of(fact, heard): fact for fact in facts if fact.found is None}
    topics: list[Topic] = [*criteria, *open_facts]
    if not topics or not (case.submission.sizes or case.submission.report):
        return list(gathered), []
    challenges = challenge_topic((fact for fact in facts if fact.found is not None), case.context_tokens // 24)
    answers = put_to_model(case, [*topics, challenges] if challenges.facts else topics, rubric.brief)

    changed = [
        _backed_up(fact, settled(case, topic, answers[topic]), is_question=fact.evidence_id in asked)
        for topic, fact in open_facts.items()
    ]
    changed += challenged(case, challenges, answers.get(challenges, []))
    for topic in criteria:
        seen = seen_for(case, topic.criterion, answers[topic])
        changed += file_reading(case, topic.criterion, answers[topic], seen)
    evidence |= {item.evidence_id: item for item in changed}
    # Passages that only share words with a criterion would add nothing to a reading of it.
    superseded = {topic.criterion.passage_id(1).rpartition(".")[0] for topic in criteria}
    kept = [item for key, item in evidence.items() if key.rpartition(".")[0] not in superseded]
    gap = material_of(case).gap
    return kept, [f"The model did not read everything. {gap}"] if gap else []


def question_topics(criteria: Sequence[Dimension]) -> dict[str, FactTopic]:
    """The rubric's own questions, by their facts' ids."""
    return {
        check.id: questions.topic_of(check, in_report=criterion.needs_report and not check.path_globs)
        for criterion in reversed(criteria)  # The first definition of a fact stands.
        for check in criterion.checks
        if check.probe == "question"
    }


def _readable_facts(case: Casefile, heard: list[Dimension], evidence: dict[str, Evidence]) -> list[Evidence]:
    """Those that the work's text can show. Facts of a criterion that has something open come first."""

    def is_open(criterion: Dimension) -> bool:
        return needs_reading(criterion) or any(evidence[key].found is None for key in criterion.probed_ids)

    ids = dict.fromkeys(key for one in sorted(heard, key=is_open, reverse=True) for key in one.probed_ids)
    of_test_runs = {probe.id for probe in JUNIT_PROBES}
    return [
        fact
        for fact in (evidence[key] for key in ids if key not in of_test_runs)
        if fact.evidence_class in READABLE_CLASSES and not missing_artefact(fact.detective, case.submission)
    ]


def _topic_of(fact: Evidence, heard: list[Dimension]) -> FactTopic:
    checks = [check for criterion in heard for check in criterion.checks if check.id == fact.evidence_id]
    # Where a fact's absence earns credit, a model's bare "no" would be a grade without evidence.
    absence_counts = fact.evidence_class != "SAFE_TOOLING" and all(check.expect for check in checks)
    return FactTopic(f"Is this true of the work? {fact.goal}", partial(bears_on, fact), absence_counts)


def _backed_up(fact: Evidence, finding: Finding, is_question: bool) -> Evidence:
    rationale = finding.rationale if is_question else f"{fact.rationale} {finding.rationale}"
    if finding.found is None:
        return fact.model_copy(update={"rationale": rationale})
    answer = {"found": finding.found, "confidence": finding.confidence, "rationale": rationale}
    return fact.model_copy(update=answer | vars(finding.excerpt))
