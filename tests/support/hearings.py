"""A small submission and rubric, for tests of the whole way through."""

import json

from courtroom.bench.choice import choose_bench
from courtroom.catalogue import parse_rubric
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.records.request import Request
from tests.support.repositories import commit

SAFE_TOOL = 'import subprocess\n\n\ndef main(url):\n    subprocess.run(["git", "clone", url])\n\n\nmain(input())\n'
SHELL_TOOL = 'import os\n\n\ndef main(url):\n    os.system("git clone " + url)\n\n\nmain(input())\n'


def criterion(id, *checks, **fields):
    return {"id": id, "name": id.title(), "target_artifact": "github_repo", "checks": list(checks)} | fields


HISTORY = criterion("history", {"id": "history.commits"}, {"id": "history.messages"})
SAFETY = criterion("safety", {"id": "tools.shell_execution", "expect": False})


def rubric_json(*criteria):
    return json.dumps({"rubric_metadata": {"rubric_name": "Small"}, "dimensions": criteria or [HISTORY, SAFETY]})


def rubric_of(*criteria):
    return parse_rubric(rubric_json(*criteria).encode(), "small.json")


def small_repository(folder, tool=SAFE_TOOL):
    """Scores 3 on HISTORY: one commit, with a message that says what changed."""
    commit(folder, {"main.py": tool}, "Clone the given repository")
    return folder


def file_hearing(store, repo, rubric=None, bench="rules", student_key=None, **fields):
    return open_hearing(
        store, Request(repo=str(repo), **fields), rubric or rubric_of(), choose_bench(bench), student_key
    )


def hold_hearing(store, repo, *arguments, **fields):
    hearing_id = file_hearing(store, repo, *arguments, **fields)
    return hearing_id, hear(store, hearing_id)


def scores(verdict):
    return {result.criterion_id: result.final_score for result in verdict.criteria}


def renamed(rubric, name, identity=""):
    metadata = rubric.rubric_metadata.model_copy(update={"rubric_name": name, "rubric_id": identity})
    return rubric.model_copy(update={"rubric_metadata": metadata})
