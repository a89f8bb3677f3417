from threading import Event, Thread

import psutil
import pytest

from courtroom.errors import CourtroomError, Stopped
from courtroom.intake import limits
from courtroom.intake.checkout import check_source
from courtroom.intake.git_command import start_git
from courtroom.intake.links import locate
from courtroom.intake.scratch import scratch_folder
from courtroom.paths import home
from courtroom.records.request import Access, Login
from tests.support.git_server import git_server
from tests.support.intake import read
from tests.support.repositories import commit, git
from tests.support.waiting import PATIENCE

TOKEN = Access((Login("127.0.0.1", "ada", "s3cret"),))
REPORT = "# Report\n\n" + "The judges run side by side. " * 40


@pytest.fixture
def server(tmp_path):
    with git_server(tmp_path / "host") as server:
        yield server


@pytest.fixture
def link(server, tmp_path):
    repo = tmp_path / "repo"
    commit(repo, {"top.py": "x = 1", "docs/paper.md": REPORT}, "Start")
    git(repo, "switch", "--quiet", "-c", "feature/week2")
    commit(repo, {"week2/app.py": "y = 2\n"}, "Week two")
    git(repo, "switch", "--quiet", "main")
    return server.publish(repo)


def git_children():
    """Also those that have lost their parent."""
    return [p for p in psutil.process_iter(["cwd"]) if (p.info["cwd"] or "").startswith(str(home()))]


def test_a_link_is_cloned_and_nothing_is_left(link):
    submission = read(link + ".git")
    assert set(submission.texts) == {"top.py", "docs/paper.md"}
    assert submission.filing.web_url == link
    assert (list((home() / "scratch").iterdir()), git_children()) == ([], [])


def test_a_branch_with_a_slash_and_a_folder_are_told_apart(link):
    submission = read(f"{link}/tree/feature/week2/week2")
    assert (submission.filing.folder, set(submission.texts)) == ("week2", {"app.py"})
    assert [(c.message, c.added_lines) for c in submission.commits] == [("Week two", {"app.py": 1})]


def test_a_link_to_the_report_gives_the_repository_and_that_report(link):
    submission = read(f"{link}/blob/main/docs/paper.md")
    assert (submission.filing.report, "top.py" in submission.texts) == ("docs/paper.md", True)
    assert read(link, report_link=f"{link}/blob/main/docs/paper.md").report.name == "docs/paper.md"
    assert "could not be fetched" in read(link, report_link=f"{link}/blob/main/gone.pdf").filing.report_problem


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        ("-gone", "no such repository"),
        ("/tree/dev", "no branch, tag or commit 'dev'"),
        ("/tree/main/x", "no file or folder"),
    ],
)
def test_what_is_not_there_is_named(link, tail, cause):
    with pytest.raises(CourtroomError, match=cause):
        read(link + tail)


def test_a_link_can_be_checked_without_cloning(link):
    check_source(link, Access(), Event())
    with pytest.raises(CourtroomError, match="no such repository"):
        check_source(link + "-gone", Access(), Event())


def test_a_private_repository_never_prompts_and_opens_with_a_token(server, link, tmp_path, monkeypatch):
    server.login = "ada:s3cret"
    (tmp_path / "gitconfig").write_text(f"[credential]\nhelper = store --file {tmp_path}/saved\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    with pytest.raises(CourtroomError, match="private"):
        read(link)
    assert "top.py" in read(link, TOKEN).texts
    assert not (tmp_path / "saved").exists()

    (tmp_path / "saved").write_text(server.url.replace("://", "://ada:s3cret@") + "\n")
    assert "top.py" in read(link).texts  # The instructor's own login.
    stored, logins = locate(link.replace("://", "://ada@"))  # A user's name, as in Bitbucket's links.
    assert "top.py" in read(stored, Access(logins)).texts


def test_a_token_goes_to_no_other_server(server, link, tmp_path):
    server.login = "ada:s3cret"
    with git_server(tmp_path / "first") as first:
        first.redirect_to = server.url
        with pytest.raises(CourtroomError, match="private"):
            read(f"{first.url}/student/project", TOKEN)
    with pytest.raises(CourtroomError, match="private"):
        read(link, Access((Login("git.example.edu", "ada", "s3cret"),)))
    assert set(server.authorizations) == {None}


@pytest.mark.parametrize(
    ("limit", "cause"), [("CLONE_SECONDS", "took over 1 seconds"), ("STALL_SECONDS", "sent nothing")]
)
def test_a_stalled_clone_ends_at_the_limit_and_leaves_nothing(server, link, monkeypatch, limit, cause):
    server.stall = True
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(CourtroomError, match=cause):
        read(link)
    assert (list((home() / "scratch").iterdir()), git_children()) == ([], [])


def test_a_clone_can_be_stopped(server, link):
    server.stall, stop = True, Event()
    Thread(target=lambda: server.contacted.wait(30) and stop.set()).start()
    with pytest.raises(Stopped):
        read(link, stop=stop)


def test_ctrl_c_before_git_is_in_hand_leaves_nothing(server, link, monkeypatch):
    def interrupted_start(*arguments):
        started.append(start_git(*arguments))
        assert server.contacted.wait(PATIENCE)
        raise KeyboardInterrupt

    server.stall, started = True, []
    monkeypatch.setattr("courtroom.intake.clone.start_git", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        read(link)
    assert (list((home() / "scratch").iterdir()), git_children()) == ([], [])
    started[0].communicate()


def test_a_killed_runs_folder_is_swept_and_a_live_ones_is_kept():
    (home() / "scratch/1-1+abc/clone.git").mkdir(parents=True)
    with scratch_folder() as first, scratch_folder() as second:
        assert set((home() / "scratch").iterdir()) == {first, second}
