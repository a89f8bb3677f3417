"""The Automaton Auditor: a LangGraph system of detectives and judges, and a report on it."""

from courtroom.assignments.auditor.samples import SAMPLE_CLASS, SAMPLES
from courtroom.assignments.auditor.vocabulary import MEMBER_LABELS
from courtroom.paths import shipped
from courtroom.records.assignment import Assignment

ASSIGNMENT = Assignment(
    shipped("rubric.json"),
    is_default=True,
    lends_checks=True,
    samples=SAMPLES,
    sample_class=SAMPLE_CLASS,
    diagram_stages=MEMBER_LABELS,
)
