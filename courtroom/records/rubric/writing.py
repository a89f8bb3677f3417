"""A rubric as a file, and the schema of such files."""

import json
from typing import Any

from courtroom.records.rubric.format import Rubric


def document_of(rubric: Rubric) -> dict[str, Any]:
    """As an instructor would write it: with no defaults, and 2 for 2.0."""
    document: dict[str, Any] = json.loads(rubric.model_dump_json(exclude_defaults=True), parse_float=_plain)
    return document


def rubric_json(rubric: Rubric) -> str:
    return json.dumps(document_of(rubric), indent=2, ensure_ascii=False) + "\n"


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Rubric.model_json_schema()
    return json.dumps(schema, indent=2) + "\n"


def _plain(written: str) -> float:
    number = float(written)
    return int(number) if number.is_integer() else number
