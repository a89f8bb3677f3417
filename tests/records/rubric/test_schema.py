import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from courtroom.catalogue import shipped_rubrics
from courtroom.records.rubric import document_of, json_schema
from tests.support.hearings import criterion

PUBLISHED = Path(__file__).parents[3] / "docs" / "rubric.schema.json"
VALIDATOR = Draft202012Validator(json.loads(json_schema()))


def test_the_published_schema_is_current():
    assert PUBLISHED.read_text(encoding="utf-8") == json_schema(), f"Run: courtroom rubric schema > {PUBLISHED}"


@pytest.mark.parametrize("rubric", shipped_rubrics().values(), ids=shipped_rubrics())
def test_it_accepts_the_shipped_rubrics(rubric):
    assert VALIDATOR.is_valid(document_of(rubric))


@pytest.mark.parametrize("change", [{"levels": {"0": "None"}}, {"weight": 0}, {"checks": [{"id": "a", "probe": "b"}]}])
def test_it_refuses_what_the_reader_refuses(change):
    assert not VALIDATOR.is_valid({"dimensions": [criterion("a") | change]})
