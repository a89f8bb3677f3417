"""The two further rubrics and the manual's, on the ways in which real projects are written."""

from pathlib import Path

import pytest

from courtroom.catalogue import parse_rubric, shipped_rubrics
from courtroom.detectives.facts import probes_for
from courtroom.store import Store
from tests.support.checks import notebook
from tests.support.court import fact, result_of, votes
from tests.support.hearings import hold_hearing
from tests.support.repositories import write_files
from tests.support.submissions import casefile_of

OWN_ROUTER = "from routing_kit import SafeRouter\nrouter = SafeRouter()\n@router.post('/')\ndef add(): ..."
ONE_CHART = "import plotly.express as px\nfigure = px.pie(shares)\n" + "figure.show()\n" * 5


@pytest.mark.parametrize(
    ("rubric", "fact", "expected", "files"),
    [
        ("fastapi", "api.create", True, {"api.py": OWN_ROUTER}),
        ("fastapi", "api.change", False, {"a.py": "from unittest import mock\n@mock.patch('a')\ndef f(): ..."}),
        ("fastapi", "testing.client", True, {"app/tests/conftest.py": "from starlette.testclient import TestClient"}),
        ("fastapi", "testing.client", False, {"client.py": "import httpx"}),
        ("fastapi", "storage.migrations", False, {"migrations/env.py": "run()"}),
        ("fastapi", "storage.migrations", True, {"db/alembic/versions/ab_users.py": "up()"}),
        ("data-analysis", "data.loaded", True, {"a.ipynb": notebook("import pandas as pd", "pd.read_excel('a')")}),
        ("data-analysis", "data.missing_handled", True, {"a.py": "def clean(self):\n    self.table.dropna()"}),
        ("data-analysis", "data.inspected", False, {"a.py": "import logging\nlogging.info('a')"}),
        ("data-analysis", "charts.drawn", True, {"a.py": ONE_CHART}),
        ("data-analysis", "charts.several", False, {"a.py": ONE_CHART}),
    ],
)
def test_what_counts(rubric, fact, expected, files):
    (probe,) = [probe for probe in probes_for(shipped_rubrics()[rubric]) if probe.id == fact]
    assert probe.find(casefile_of(files)).found is expected


def test_the_worked_example_scores_as_the_manual_says(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "rubrics.md").read_text(encoding="utf-8")
    rubric = parse_rubric(manual.partition("```json")[2].partition("```")[0].encode(), "web.json")
    service = "import fastapi, pydantic\nclass Item(pydantic.BaseModel): ...\napp = fastapi.FastAPI()\n"
    write_files(tmp_path / "work", {"main.py": service + "@app.get('/')\ndef route(): ...\n" * 3})
    _, verdict = hold_hearing(Store(), tmp_path / "work", rubric)
    assert [(one.final_score, one.points_earned) for one in verdict.criteria] == [(4, 9), (None, None), (None, None)]


@pytest.mark.parametrize("name", shipped_rubrics())
def test_every_score_has_words(name):
    assert all(sorted(dimension.levels) == [1, 2, 3, 4, 5] for dimension in shipped_rubrics()[name].dimensions)


def test_a_report_limited_to_1_for_its_errors_is_not_told_that_nothing_in_it_holds():
    dimension = shipped_rubrics()["auditor"].dimension("report_accuracy")
    result = result_of(dimension, votes(4, on=dimension.id), [fact("report.fictional"), fact("report.claims_hold")])
    assert result.final_score == 1
    assert result.level.startswith("The report is wrong in very many places, or")
