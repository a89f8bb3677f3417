"""The model's word on single facts: it settles those that code left open, and may challenge the others."""

from collections.abc import Iterable, Iterator

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.probe import GUESS, UNANSWERED, Finding
from courtroom.detectives.reading.material import material_of
from courtroom.detectives.reading.quotations import Quotation, find_quotation
from courtroom.detectives.reading.topics import Answer, Challenge, ChallengeTopic, FactTopic
from courtroom.records.locations import parse_location
from courtroom.records.question import tokens_in
from courtroom.records.verdict import Evidence
from courtroom.text import shorten

READABLE_CLASSES = ("CODE", "SAFE_TOOLING", "REPORT")


def bears_on(fact: Evidence, quotation: Quotation) -> bool:
    if fact.evidence_class == "REPORT":
        return parse_location(quotation.excerpt.location).kind == "report"
    return quotation.is_code


def settled(case: Casefile, topic: FactTopic, answers: list[Answer | None]) -> Finding:
    """A yes needs a quotation. A no needs all of the work to have been read, since another part may say yes."""
    material = material_of(case)
    given = [(one, _quotation(case, topic, one)) for one in answers if one]
    for answer, quotation in given:
        if answer.answer == "yes" and quotation:
            return Finding(True, _reason(answer, "and its quotation was found"), quotation.excerpt, GUESS)
    if len(given) < len(answers):
        return Finding(None, UNANSWERED)
    for answer, quotation in given:
        if not quotation and (answer.answer == "yes" or (answer.answer == "no" and answer.quotation.strip())):
            return Finding(None, f"The model answered {answer.answer}, but quoted nothing of the work that shows it.")
    denials = [(answer, quotation) for answer, quotation in given if answer.answer == "no"]
    if denials and material.gap:
        return Finding(None, f"The model answered no, but did not read everything. {material.gap}")
    for answer, quotation in denials:
        if quotation:
            return Finding(False, _reason(answer, "and its quotation was found"), quotation.excerpt, GUESS)
    if denials and topic.absence_counts:
        return Finding(False, _reason(denials[0][0], "having read all of the work"), confidence=GUESS)
    return Finding(None, "The model could not show it either way.")


def challenge_topic(facts: Iterable[Evidence], most_tokens: int) -> ChallengeTopic:
    """As many of the facts as there is room for, in their order."""
    kept = []
    for fact in facts:
        most_tokens -= tokens_in(ChallengeTopic((fact,)).text)
        if most_tokens > 0:
            kept.append(fact)
    return ChallengeTopic(tuple(kept))


def challenged(case: Casefile, topic: ChallengeTopic, answers: list[list[Challenge] | None]) -> Iterator[Evidence]:
    """The facts that a verified quotation speaks against. Each stays as it was found."""
    by_id = {fact.evidence_id: fact for fact in topic.facts}
    for challenge in (one for answer in answers for one in answer or ()):
        quotation = find_quotation(challenge.quotation, challenge.file, material_of(case).passages)
        if (fact := by_id.get(challenge.fact)) and quotation and bears_on(fact, quotation):
            place = parse_location(quotation.excerpt.location).label
            words = shorten(" ".join(quotation.excerpt.content.split()), 200)
            yield fact.model_copy(update={"challenge": f"{challenge.note.strip()} See {place}: {words}".strip()})


def _quotation(case: Casefile, topic: FactTopic, answer: Answer) -> Quotation | None:
    return find_quotation(answer.quotation, answer.file, material_of(case).passages, topic.counts)


def _reason(answer: Answer, grounds: str) -> str:
    return f"The model answered {answer.answer}, {grounds}. {answer.note}".strip()
