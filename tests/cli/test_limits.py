"""The real command on input past each limit, with its memory and its processor time capped by the system."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from courtroom.intake import limits
from courtroom.intake.report.child import limits as report_limits
from courtroom.store import Store
from tests.support.command import command_after
from tests.support.documents import new_pdf, png_bytes
from tests.support.git_server import git_server
from tests.support.hearings import hold_hearing, rubric_json, small_repository
from tests.support.repositories import commit, commit_tree, git, tree_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to these caps.")
# Each process's own, git's too. The time is less than any that Courtroom itself allows a step.
CAPS = {"RLIMIT_DATA": 600 * limits.MEGABYTE, "RLIMIT_CPU": 15}


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.json").write_text(rubric_json())
    return small_repository(tmp_path / "repo")


def audit(*arguments, lowered=()):
    caps = [f"resource.setrlimit(resource.{name}, ({cap}, {cap}))" for name, cap in CAPS.items()]
    command = command_after("import resource; from courtroom.intake import limits", *caps, *lowered)
    options = ["--judges", "rules", "--rubric", "small.json", "--json", "v.json"]
    return subprocess.run([*command, "audit", *arguments, *options], capture_output=True, text=True)


def assert_refused(run, limit):
    assert (run.returncode, limit in run.stderr.splitlines()[-1]) == (1, True), run.stderr


def blob(repo, text="x = 1\n"):
    return git(repo, "hash-object", "-w", "--stdin", feed=text)


def copies(repo, count, pattern, digest):
    return tree_of(repo, {pattern.format(number): digest for number in range(count)})


def nested(repo, tree, depth, width):
    for _ in range(depth):
        tree = copies(repo, width, "d{}", tree)
    return tree


def bomb(repo):
    """Ten objects that list a billion files."""
    return nested(repo, copies(repo, 1, "a.py", blob(repo)), 9, 10)


@pytest.mark.parametrize(
    ("tree", "limit"),
    [
        (bomb, "limit of 300,000 files"),
        (lambda repo: nested(repo, tree_of(repo, {}), 9, 10), "limit of 300,000 files and folders"),
        (lambda repo: nested(repo, copies(repo, 1, "a.py", blob(repo)), 65, 1), "limit of 64 nested folders"),
        (lambda repo: copies(repo, 10_001, "{}.py", blob(repo)), "limit of 10,000 source files"),
        (lambda repo: copies(repo, 65, "{}.py", blob(repo, "#" * 2**20)), "limit of 64 MB of source"),
        (lambda repo: copies(repo, 2049, "{}.ipynb", blob(repo, " " * 2**20)), "limit of 2,048 MB when unpacked"),
    ],
    ids=["bomb", "empty bomb", "nesting", "files", "source", "notebooks"],
)
def test_a_repository_past_a_limit(repo, tree, limit):
    commit_tree(repo, tree(repo))
    assert_refused(audit(repo), limit)


def test_a_bomb_in_the_history_costs_only_the_history(repo):
    plain = git(repo, "rev-parse", "HEAD^{tree}")
    commit_tree(repo, bomb(repo))
    commit_tree(repo, plain)
    run = audit(repo, lowered=["import atexit; atexit.register(lambda: print(resource.getrusage(-1).ru_utime))"])
    assert (run.returncode, "The history is unknown" in run.stderr) == (3, True)
    assert float(run.stdout.split()[-1]) < CAPS["RLIMIT_CPU"] / 2  # So it was not the cap that ended git.


def test_a_huge_file_is_named_and_the_rest_is_graded_with_its_history(repo):
    commit(repo, {"huge.py": "\n" * 40 * limits.MEGABYTE})
    run = audit(repo)
    assert "huge.py could not be read: it is over the limit of 2 MB" in run.stderr
    assert "unscored" not in run.stdout.splitlines()[0]


def test_a_zip_that_expands_past_a_limit(repo):
    with zipfile.ZipFile("work.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(65):
            archive.writestr(f"{number}.py", "#" * limits.MEGABYTE)
    assert_refused(audit("work.zip"), "limit of 64 MB of source")


def test_a_zip_entry_that_hides_its_size_is_not_unpacked(repo):
    with zipfile.ZipFile("work.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("main.py", "w") as entry:
            for _ in range(CAPS["RLIMIT_DATA"] // limits.MEGABYTE):
                entry.write(bytes(limits.MEGABYTE))
        archive.getinfo("main.py").file_size = 100
    assert "main.py could not be read" in audit("work.zip").stderr


def test_a_clone_that_is_too_large_or_too_slow(repo, tmp_path):
    """With the limits lowered: two gigabytes and five minutes are too much for a test."""
    commit(repo, {"data.bin": os.urandom(2 * limits.MEGABYTE)})
    with git_server(tmp_path / "host") as server:
        link = server.publish(repo)
        assert_refused(audit(link, lowered=["limits.REPOSITORY_BYTES = 2**20"]), "limit of 1 MB for a repository")
        server.stall = True
        assert_refused(audit(link, lowered=["limits.CLONE_SECONDS = 0.1"]), "0.1 seconds, which is the limit")


def test_a_file_too_large_to_load(repo):
    with Path("huge.pdf").open("wb") as file:
        file.truncate(2 * CAPS["RLIMIT_DATA"])
    assert_refused(audit(repo, "--report", "huge.pdf"), "huge.pdf: it is over the limit of 200 MB")


def test_a_disk_that_takes_no_more_is_named_and_loses_nothing(repo, store):
    hearing_id, verdict = hold_hearing(store, repo)
    assert_refused(audit(repo, lowered=["resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"]), "may be full")
    assert Store().hearings.verdict(hearing_id) == verdict


def test_a_report_of_too_many_pages(repo):
    pdf = new_pdf()
    for _ in range(report_limits.PAGES):
        pdf.add_page()
    pdf.output("long.pdf")
    run = audit(repo, "--report", "long.pdf")
    assert (run.returncode, "limit of 300" in run.stderr) == (0, True), run.stderr


def test_a_picture_of_too_many_pixels(repo):
    picture = png_bytes(Image.new("1", (13_000, 13_000)))
    commit(repo, {"report.md": "# Report\n\nThe judges run side by side.\n\n![The graph](a.png)", "a.png": picture})
    run = audit(repo)
    assert (run.returncode, "limit" in run.stderr) == (0, True), run.stderr
