from datetime import timedelta

import pytest

from courtroom.errors import CourtroomError
from tests.support.git_server import git_server
from tests.support.intake import read
from tests.support.repositories import START, commit, git

DEADLINE = START + timedelta(minutes=60)
LATE = START + timedelta(minutes=120)


@pytest.fixture
def repo(tmp_path):
    commit(tmp_path / "repo", {"main.py": "x = 1\n"}, "Start")
    return tmp_path / "repo"


@pytest.fixture
def server(tmp_path):
    with git_server(tmp_path / "host") as server:
        yield server


def graded(source, **fields):
    filing = read(source, deadline=DEADLINE, **fields).filing
    return filing.commit, [guess.about for guess in filing.guesses]


def test_a_named_commit_or_tag_beats_the_deadline_and_a_branch_does_not(repo):
    in_time = git(repo, "rev-parse", "HEAD")
    agreed = commit(repo, {"solution.py": "y = 2\n"}, minutes=120)
    git(repo, "tag", "-a", "final", "-m", "Final")
    for name in (agreed, agreed[:7].upper(), "final"):
        assert graded(repo, commit=name) == (agreed, [])
    for name in ("main", "origin/main", "HEAD"):
        assert graded(repo, commit=name) == (in_time, [])
    assert "dated after the deadline" in " ".join(read(repo, commit=agreed, deadline=DEADLINE).notices)


def test_a_late_commit_in_the_students_own_link_is_graded_and_flagged(repo, server):
    in_time = git(repo, "rev-parse", "HEAD")
    late = commit(repo, {"solution.py": "y = 2\n", "report.md": "# Report\n\n" + "We sorted it. " * 90}, minutes=120)
    link = server.publish(repo)
    assert graded(f"{link}/commit/{late}") == (late, ["code"])
    assert graded(link, report_link=f"{link}/blob/{late}/report.md") == (in_time, ["report"])
    assert graded(f"{link}/commit/{in_time}") == graded(f"{link}/tree/main") == (in_time, [])


def test_a_commit_is_read_after_its_branch_is_gone(repo, server):
    git(repo, "switch", "--quiet", "-c", "hand/in")
    pinned = commit(repo, {"week2/app.py": "y = 2\n"})
    git(repo, "switch", "--quiet", "main")
    link, hosted = server.publish(repo), server.root / "student/project"
    git(hosted, "config", "uploadpack.allowAnySHA1InWant", "true")  # As the public hosts have it.
    for copy in (repo, hosted):
        git(copy, "branch", "-D", "hand/in")

    assert graded(repo, commit=pinned) == graded(link, commit=pinned) == (pinned, [])
    assert graded(f"{link}/commit/{pinned}") == (pinned, ["code"])
    assert list(read(f"{link}/tree/hand/in/week2", commit=pinned).texts) == ["app.py"]
    with pytest.raises(CourtroomError, match="no branch, tag or commit '1111"):
        read(link, commit="1" * 40)


@pytest.mark.parametrize(
    "message", [None, "Merge remote-tracking branch 'origin/main'", "Merge branch 'main' into mine", "Get up to date"]
)
@pytest.mark.parametrize(("unpushed", "guesses"), [("notes.md", []), ("more.py", ["code"])])
def test_a_late_pull_does_not_hide_what_was_pushed_in_time(repo, tmp_path, message, unpushed, guesses):
    git(tmp_path, "clone", "--quiet", repo, "mate")
    mate = tmp_path / "mate"
    commit(mate, {unpushed: "z = 3\n"}, minutes=10)
    pushed = commit(repo, {"solution.py": "y = 2\n"}, minutes=50)
    git(mate, "pull", "--quiet", "--no-rebase", "--no-edit", at=LATE)
    if message:
        git(mate, "commit", "--quiet", "--amend", "-m", message, at=LATE)
    commit(mate, {"late.py": "w = 4\n"}, minutes=130)
    assert graded(mate) == (pushed, guesses)


@pytest.mark.parametrize("message", ["Merge branch 'idea'", "Merge pull request #2 from ada/idea"])
def test_a_branch_that_was_merged_late_is_left_out_and_flagged(repo, message):
    on_main = git(repo, "rev-parse", "HEAD")
    git(repo, "switch", "--quiet", "-c", "idea")
    commit(repo, {"solution.py": "y = 2\n"}, minutes=50)
    git(repo, "switch", "--quiet", "main")
    git(repo, "merge", "--quiet", "--no-ff", "idea", "-m", message, at=LATE)
    assert graded(repo) == graded(repo, commit=on_main) == (on_main, ["code"])


def test_work_that_was_rewritten_after_the_deadline_is_flagged(repo):
    first = git(repo, "rev-parse", "HEAD")
    commit(repo, {"solution.py": "y = 2\n"}, minutes=50)
    git(repo, "commit", "--quiet", "--amend", "-m", "Solve it", at=LATE)
    assert graded(repo) == (first, ["code"])
