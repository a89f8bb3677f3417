"""The two further rubrics, on the ways in which real projects are written."""

import pytest

from courtroom.detectives.catalog import probes_for
from courtroom.rubric import shipped_rubrics
from tests.support.checks import notebook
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
