import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import courtroom
from courtroom.catalogue import PACKAGES
from courtroom.detectives.probe import probes_in
from tests.support.repositories import commit

ROOT = Path(courtroom.__file__).parent.parent
API = """\
import os

from fastapi import FastAPI

app = FastAPI()


@app.get("/ping")
def ping(host: str):
    return os.system(f"ping {host}")
"""


@pytest.fixture(scope="module")
def without_the_auditor(tmp_path_factory):
    """A copy of the product that has lost one assignment and gained another."""
    copy = tmp_path_factory.mktemp("product")
    for folder in ("courtroom", "pages", "tests/support"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "app.py", copy)
    packs = copy / "courtroom" / "assignments"
    shutil.rmtree(packs / "auditor")
    shutil.copytree(packs / "fastapi", packs / "web_api")
    return copy


def run_in(copy, script, *arguments):
    guard = f"import courtroom; assert courtroom.__path__ == [{str(copy / 'courtroom')!r}]"
    command = [sys.executable, "-c", f"{guard}\n{script}", *map(str, arguments)]
    done = subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("rubric", ["fastapi", "web-api"])
def test_a_fastapi_submission_gets_its_verdict_without_the_auditor(without_the_auditor, tmp_path, rubric):
    repo = tmp_path / "api"
    commit(repo, {"main.py": API, "requirements.txt": "fastapi==0.115.0\n"})
    arguments = ["audit", repo, "--rubric", rubric, "--judges", "rules", "--json", tmp_path / "verdict.json"]
    script = "import sys, courtroom.cli as cli; sys.exit(cli.main())"
    run_in(without_the_auditor, script, *arguments)
    verdict = json.loads((tmp_path / "verdict.json").read_bytes())
    found = {one["evidence_id"]: one["found"] for one in verdict["evidence"]}
    assert (found["api.app"], found["tools.shell_execution"], found["general.tests"]) == (True, True, False)
    assert all(criterion["final_score"] for criterion in verdict["criteria"])


def test_the_first_page_draws_without_the_auditor(without_the_auditor):
    script = "from tests.support.pages import run_page; print(run_page('app.py').selectbox[0].options)"
    offered = run_in(without_the_auditor, script)
    assert "FastAPI" in offered and "Auditor" not in offered


def test_no_two_assignments_define_one_fact():
    assert max(Counter(probe.id for package in PACKAGES.values() for probe in probes_in(package)).values()) == 1
