"""From a file's bytes to a rubric."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError

from courtroom.records.rubric.faults import Fault, RubricError, faults_in, shown
from courtroom.records.rubric.format import Rubric
from courtroom.records.rubric.shape import misspelt_keys, type_faults
from courtroom.text import decode


def rubric_in(data: bytes, name: str) -> Rubric:
    text = decode(data)
    if text is None or not text.strip():
        problem = "the file is not text." if text is None else "the file is empty."
        raise RubricError([Fault(f"{problem} `courtroom rubric import` makes a rubric from a table.")], name)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False).encode()  # Half a surrogate pair could never be stored.
    except json.JSONDecodeError as error:
        near = shown(" ".join(text[max(0, error.pos - 30) : error.pos + 30].split()))
        raise RubricError(
            [Fault(f"this is not JSON: {error.msg}, at line {error.lineno}, near {near}.")], name
        ) from error
    except (ValueError, RecursionError) as error:
        raise RubricError([Fault(f"this JSON cannot be read: {error}.")], name) from error
    return rubric_from(document, name)


def rubric_from(document: object, name: str = "") -> Rubric:
    """The rubric that parsed JSON describes."""
    if not isinstance(document, dict):
        raise RubricError([Fault(f"{shown(document)} is not an object that lists criteria under 'dimensions'.")], name)
    faults = list(misspelt_keys(document))
    try:
        rubric = Rubric.model_validate(document)
    except ValidationError as error:
        raise RubricError(faults + type_faults(document, error), name) from error
    if faults := faults + list(faults_in(rubric)):
        raise RubricError(faults, name)
    return rubric


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, and would drop the other's checks unseen."""
    members = dict(pairs)
    if len(members) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"{shown(members.get('id', 'one object'))} has the field {shown(key)} twice")
    return members
