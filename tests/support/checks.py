"""Running one check or built-in fact on a submission made in memory, and a model's draft of a criterion."""

import json

from courtroom.detectives.facts import BUILT_IN, probes_for
from courtroom.records.rubric import rubric_from
from tests.support.hearings import criterion
from tests.support.submissions import casefile_of

PROSE = "Set-up (10 points): hand in a Dockerfile and a README."
DRAFTED = {"about": "repository", "points": 10, "poor": "None", "adequate": "Some", "excellent": "All"} | {
    "files": ["Dockerfile"],
    "packages": [],
    "calls": [],
    "headings": [],
    "facts": ["general.readme"],
}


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
