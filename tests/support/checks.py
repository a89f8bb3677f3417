"""Running one check or built-in fact on a submission made in memory, and a model's draft of a criterion."""

import json

from courtroom.detectives.facts import BUILT_IN, probes_for
from courtroom.records.rubric import rubric_from
from tests.support.hearings import criterion
from tests.support.submissions import casefile_of

PUBLISHED = """| Criterion | 0 | 1 | 3 |
| --- | --- | --- | --- |
| Container | There is none | It has a Dockerfile | The README says how to run it |
"""
_CONTAINER = {
    "id": "container",
    "checks": [
        {"id": "image", "goal": "There is a Dockerfile", "probe": "file", "value": "Dockerfile"},
        {"id": "runs", "goal": "It says how to run", "probe": "text", "value": ["docker run"], "paths": ["README*"]},
        {"id": "up", "goal": "It says how to start", "probe": "text", "value": ["compose up"], "paths": ["README*"]},
        {"id": "told", "goal": "The README has a command", "probe": "any_of", "value": ["runs", "up"]},
    ],
    "levels": [{"points": 1, "needs": ["image"]}, {"points": 3, "needs": ["image", "told"]}],
    "judgement": "Whether the image builds.",
}
DRAFTED = {"criteria": [_CONTAINER]}


def finding(probe, value, files=None, *, case=None, target="github_repo", **fields):
    check = {"id": "mine", "probe": probe, "value": value} | fields
    rubric = rubric_from({"dimensions": [criterion("only", check, target_artifact=target)]})
    return probes_for(rubric)[0].find(case or casefile_of(files))


def found(*arguments, **fields):
    return finding(*arguments, **fields).found


def fact(id, files=None, **fields):
    return BUILT_IN[id].find(casefile_of(files, **fields))


def notebook(*cells):
    """A cell is its code, or a dict of its fields."""
    written = [{"source": cell} if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": [{"cell_type": "code"} | cell for cell in written]})
