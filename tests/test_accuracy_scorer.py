import json
import subprocess
import sys
from pathlib import Path

from tests.support.hearings import SHELL_TOOL, rubric_json, small_repository
from tests.support.repositories import git


def test_it_counts_wrong_facts_and_grades_and_what_got_no_verdict(tmp_path):
    safe, shell = small_repository(tmp_path / "a+safe"), small_repository(tmp_path / "a+shell", SHELL_TOOL)
    (tmp_path / "small.rubric").write_text(rubric_json())
    for name, repo, commit, safety in (("right", shell, "HEAD", 1), ("wrong", safe, "HEAD", 2), ("gone", safe, "", 5)):
        label = {
            "repo": repo.name.replace("+", "/"),
            "commit": git(repo, "rev-parse", commit) if commit else "no-such-branch",
            "facts": {"tools.shell_execution": True, "history.commits": None},
            "grades": {"safety": safety},
        }
        (tmp_path / f"{name}.json").write_text(json.dumps(label))
    options = ["--labels", tmp_path, "--repos", tmp_path, "--rubric", tmp_path / "small.rubric", "--verbose"]
    command = [sys.executable, "-m", "benchmark.accuracy", *options]
    said = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    figures = json.loads(said.splitlines()[-1])
    assert "wrong: safety counts as 5, and is labelled 2" in said
    assert [figures[name] for name in ("no_verdict", "facts", "confidently_wrong")] == [1, 0.333, 0.5]
    assert [figures[name] for name in ("within_one", "unscored", "bias", "missed")] == [0.333, 1, 1.5, 0.5]
