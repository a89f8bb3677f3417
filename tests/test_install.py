"""The product as users install it: in a clean environment, and run from another folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from courtroom.intake.samples import sample_repository
from tests.support.browser import chromium, dashboard, new_page, settled
from tests.support.repositories import commit, write_files

pytestmark = [pytest.mark.install, pytest.mark.browser]
ROOT = Path(__file__).parent.parent
PASTED = """# Harbour project

- Container
  - 0 points: There is none
  - 20 points: There is a Dockerfile
"""


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    uv("venv", "--python", sys.executable, folder)
    return folder


@pytest.fixture(params=["wheel", "git URL"])
def command(request, environment, tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "dist"))
    if request.param == "wheel":
        uv("build", "--wheel", project)
        (package,) = (project / "dist").glob("*.whl")
    else:
        commit(project, {})
        package = f"git+{project.as_uri()}"
    uv("pip", "install", "-p", environment, "-c", ROOT / "requirements.txt", "--reinstall-package=courtroom", package)
    shutil.rmtree(project)
    return environment / "bin" / "courtroom"


def points_by_a_pasted_rubric(command, folder):
    imported = subprocess.check_output([command, "rubric", "import", "-"], input=PASTED, text=True, cwd=folder)
    rubric = json.loads(imported)
    (container,) = rubric["dimensions"]
    container["checks"] = [{"id": "dockerfile", "probe": "file", "value": "Dockerfile"}]
    container["scale"][1]["needs"] = ["dockerfile"]
    write_files(folder, {"mine.json": json.dumps(rubric), "roster.csv": "student,repo\nAda,ada\nBo,bo\n"})
    commit(folder / "ada", {"Dockerfile": "FROM python\n", "app.py": "print('tides')\n"})
    commit(folder / "bo", {"app.py": "print('moorings')\n"})

    docket = [command, "docket", "roster.csv", "--rubric", "mine.json", "--judges", "rules", "--out", "graded"]
    subprocess.run(docket, cwd=folder, check=True)
    verdicts = {file.stem: json.loads(file.read_bytes()) for file in (folder / "graded").glob("*.json")}
    return {student: verdict["criteria"][0]["points_earned"] for student, verdict in verdicts.items()}


def test_an_audit_a_class_on_a_pasted_rubric_and_the_dashboard_work_from_a_students_folder(command, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    folder = write_files(tmp_path / "student", dict.fromkeys(["streamlit.py", "courtroom.py", "pypdfium2.py"], trap))

    audit = [command, "audit", sample_repository("strong"), "--judges", "rules", "--json", "verdict.json"]
    subprocess.run(audit, cwd=folder, check=True)
    assert json.loads((folder / "verdict.json").read_text())["ruling"]["winner"] == "defense"
    assert points_by_a_pasted_rubric(command, folder) == {"Ada": 20, "Bo": 0}

    with (
        dashboard(tmp_path / "home", cwd=folder, command=[command, "serve", "--port"]) as server,
        chromium() as browser,
    ):
        page = new_page(browser)
        page.goto(server.address("Verdict", hearing=server.store.hearings.search("strong")[0].id))
        settled(page)
        expect(page.get_by_text("finds for the defense").first).to_be_visible()
    assert not (tmp_path / "ran").exists()
