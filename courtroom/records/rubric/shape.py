"""Faults in the shape of a rubric's JSON: wrong types, values out of range, and misspelt keys."""

import re
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from courtroom.records.rubric.faults import Fault, nearest, nearest_hint, shown
from courtroom.records.rubric.format import (
    Check,
    Dimension,
    Level,
    ProbeKind,
    Rubric,
    RubricMetadata,
    Statute,
    Target,
    persona_key,
)

_MISSPELT = 0.8  # A key less like one of ours is the course's own, and is left alone.
_PERSONAS = ("prosecutor", "defense", "tech_lead")
_PARTS: dict[object, type[BaseModel]] = {"checks": Check, "statutes": Statute, "scale": Level}
_CHOICES = {"target_artifact": get_args(Target), "probe": get_args(ProbeKind), "security_cap": ("overall", "criterion")}
_KINDS = {
    "string": "text in quotation marks",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "tuple": "a list in [ ]",
    "dict": "an object in { }",
    "model": "an object in { }",
}
_MEANT = {
    "target_artifact": {
        "manual": ' To score it yourself, add "manual": true.',
        "diagram|image|figure": " Did you mean 'pdf_images'?",
        "code|repo(?!rt)|git": " Did you mean 'github_repo'?",
    }
}
_BOUNDS = {"gt": "more than", "ge": "at least", "le": "at most"}
_EXAMPLES = {
    "levels": '{"1": "Missing", "3": "Works", "5": "Complete"}',
    "checks": '[{"id": "general.readme"}]',
    "scale": '[{"points": 0, "text": "Missing"}, {"points": 2, "text": "Done"}]',
    "when": '{"general.tests": false}',
}


def misspelt_keys(document: dict[str, Any]) -> Iterator[Fault]:
    yield from _misspelt(document, list(Rubric.model_fields))
    yield from _misspelt(document.get("rubric_metadata"), list(RubricMetadata.model_fields))
    criteria = document.get("dimensions")
    for number, criterion in enumerate(criteria if isinstance(criteria, list) else (), 1):
        if isinstance(criterion, dict):
            title = _id_of(criterion) or str(number)
            yield from _misspelt(criterion, list(Dimension.model_fields), title)
            yield from _misspelt(criterion.get("judicial_logic"), _PERSONAS, title)


def _misspelt(written: object, known: Sequence[str], criterion: str = "") -> Iterator[Fault]:
    if not isinstance(written, dict):
        return
    for key in written:
        meant = None if key in known else nearest(key, known, _MISSPELT)
        is_understood = known is _PERSONAS and persona_key(key) in map(persona_key, known)
        if meant and meant not in written and not is_understood:
            yield Fault(f"there is no such field. Did you mean {shown(meant)}?", key, criterion)


def type_faults(document: dict[str, Any], error: ValidationError) -> list[Fault]:
    """One for each field: a union complains once for each of its types."""
    faults: dict[tuple[str, ...], Fault] = {}
    for details in error.errors():
        if details["type"] != "too_short" or not details["input"]:  # Else its items are wrong, not missing.
            fault = _fault(document, details)
            faults.setdefault((fault.criterion, fault.part, fault.field), fault)
    return list(faults.values())


def _fault(document: dict[str, Any], details: ErrorDetails) -> Fault:
    path, criterion, part = details["loc"], "", ""
    owner: type[BaseModel] = Rubric
    if len(path) > 1 and path[0] == "dimensions":
        written = document["dimensions"][path[1]]
        criterion, owner, path = _id_of(written) or str(int(path[1]) + 1), Dimension, path[2:]
        if len(path) > 2 and path[0] in _PARTS:
            name = _id_of(written[path[0]][path[1]])
            part = f"{str(path[0]).removesuffix('s')} {shown(name) if name else int(path[1]) + 1}"
            owner, path = _PARTS[path[0]], path[2:]
    field = str(path[-1 if path[0] == "rubric_metadata" else 0]) if path else ""
    return Fault(_problem(details, field, owner), field, criterion, part)


def _id_of(written: object) -> str:
    found = written.get("id") if isinstance(written, dict) else None
    return found if isinstance(found, str) else ""


def _problem(details: ErrorDetails, field: str, owner: type[BaseModel]) -> str:
    kind, value = details["type"], details["input"]
    choices = ", ".join(map(shown, _CHOICES.get(field, ())))
    example = f" Write it as {_EXAMPLES[field]}." if field in _EXAMPLES else ""
    if kind == "missing":
        listing = " A rubric lists its criteria under it." if field == "dimensions" else ""
        return f"it is missing.{choices and f' Use one of {choices}.'}{listing}{example}"
    if kind == "extra_forbidden":
        fields = f"The fields are {', '.join(owner.model_fields)}."
        return f"there is no such field.{nearest_hint(field, owner.model_fields, fields)}"
    if kind == "literal_error":
        meant = (hint for words, hint in _MEANT.get(field, {}).items() if re.search(words, str(value).lower()))
        return f"{shown(value)} is not one of {choices}.{next(meant, '') or nearest_hint(value, _CHOICES[field])}"
    if kind.endswith("too_short"):
        return f"it is empty.{example}"
    if isinstance(value, float) and not isfinite(value):
        return f"{shown(value)} is not a number."
    for bound, limit in details.get("ctx", {}).items():
        if bound in _BOUNDS:
            return f"{shown(value)} is not allowed. It must be a number that is {_BOUNDS[bound]} {limit:,.0f}."
    wanted = "text, or a list of texts" if field in ("value", "paths") else _KINDS.get(kind.partition("_")[0])
    return f"{shown(value)} is not {wanted or 'valid'}.{example}"
