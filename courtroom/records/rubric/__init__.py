"""The rubric: its format, and reading it. `detectives.facts.probes_for` then checks the facts that it names."""

from courtroom.records.rubric.faults import Fault, RubricError, nearest_hint
from courtroom.records.rubric.format import Check, Dimension, Level, ProbeKind, Rubric, RubricMetadata, Statute, Target
from courtroom.records.rubric.reading import rubric_from
from courtroom.records.rubric.writing import document_of, json_schema, rubric_json

__all__ = [
    "Check",
    "Dimension",
    "Fault",
    "Level",
    "ProbeKind",
    "Rubric",
    "RubricError",
    "RubricMetadata",
    "Statute",
    "Target",
    "document_of",
    "json_schema",
    "nearest_hint",
    "rubric_from",
    "rubric_json",
]
