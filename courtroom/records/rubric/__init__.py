"""The rubric: its format, and loading it. `detectives.catalog.probes_for` then checks the facts that it names."""

from courtroom.records.rubric.faults import Fault, RubricError, nearest_hint
from courtroom.records.rubric.format import Check, Dimension, ProbeKind, Rubric, RubricMetadata, Statute, Target
from courtroom.records.rubric.reading import load_rubric, parse_rubric, rubric_from, shipped_rubric, shipped_rubrics
from courtroom.records.rubric.writing import document_of, json_schema, rubric_json

__all__ = [
    "Check",
    "Dimension",
    "Fault",
    "ProbeKind",
    "Rubric",
    "RubricError",
    "RubricMetadata",
    "Statute",
    "Target",
    "document_of",
    "json_schema",
    "load_rubric",
    "nearest_hint",
    "parse_rubric",
    "rubric_from",
    "rubric_json",
    "shipped_rubric",
    "shipped_rubrics",
]
