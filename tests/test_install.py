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


def test_audit_and_serve_work_from_a_students_folder(command, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    folder = write_files(tmp_path / "student", dict.fromkeys(["streamlit.py", "courtroom.py", "pypdfium2.py"], trap))

    audit = [command, "audit", sample_repository("strong"), "--judges", "rules", "--json", "verdict.json"]
    subprocess.run(audit, cwd=folder, check=True)
    assert json.loads((folder / "verdict.json").read_text())["ruling"]["winner"] == "defense"

    with (
        dashboard(tmp_path / "home", cwd=folder, command=[command, "serve", "--port"]) as server,
        chromium() as browser,
    ):
        page = new_page(browser)
        page.goto(server.address("Verdict", hearing=server.store.hearings.search()[0].id))
        settled(page)
        expect(page.get_by_text("finds for the defense").first).to_be_visible()
    assert not (tmp_path / "ran").exists()
