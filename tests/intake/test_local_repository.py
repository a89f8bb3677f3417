import shutil

import pytest

from courtroom.errors import CourtroomError
from tests.support.git_server import git_server
from tests.support.intake import read
from tests.support.repositories import commit, git, write_files


@pytest.fixture
def repo(tmp_path):
    commit(tmp_path / "repo", {"a.py": "x = 1\n"})
    return tmp_path / "repo"


def assert_read_at_its_own_head(folder):
    head = commit(folder, {"b.py": "y = 2\n"})
    write_files(folder, {"uncommitted.py": ""})
    submission = read(folder)
    assert (submission.filing.commit, set(submission.texts), len(submission.commits)) == (head, {"a.py", "b.py"}, 2)
    assert "Only committed work" in " ".join(submission.notices)


@pytest.mark.parametrize("head", ["--detach", "-bdraft"])
def test_a_worktree_is_read_at_its_own_head(repo, tmp_path, head):
    git(repo, "worktree", "add", "--quiet", head, "../élève (1)")
    assert_read_at_its_own_head(tmp_path / "élève (1)")


def test_a_submodule_is_read_at_its_own_head(repo, tmp_path):
    commit(tmp_path / "course", {"notes.md": ""})
    git(tmp_path / "course", "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", repo, "week 2/élève #1")
    assert_read_at_its_own_head(tmp_path / "course/week 2/élève #1")


def test_a_separate_git_folder_is_followed_only_once_it_links_back(repo, tmp_path):
    git(repo, "init", "--quiet", "--separate-git-dir", tmp_path / "apart")
    assert ".git file was not followed" in " ".join(read(repo).notices)
    assert len(read(tmp_path / "apart").commits) == 1
    git(repo, "config", "core.worktree", repo)
    assert_read_at_its_own_head(repo)


def test_a_worktree_of_a_shallow_clone_has_an_unknown_history(repo, tmp_path):
    head = commit(repo, {"a.py": "x = 2\n"})
    git(tmp_path, "clone", "--quiet", "--depth=1", repo.as_uri(), "shallow")
    git(tmp_path / "shallow", "worktree", "add", "--quiet", "../work")
    submission = read(tmp_path / "work")
    assert (submission.filing.commit, submission.commits) == (head, None)
    with pytest.raises(CourtroomError, match="no branch, tag or commit"):
        read(tmp_path / "work", commit="HEAD~1")


def test_a_worktrees_settings_run_nothing(repo, tmp_path):
    git(repo, "worktree", "add", "--quiet", "../work")
    git(repo, "config", "extensions.worktreeConfig", "true")
    for key in ("core.fsmonitor", "core.alternateRefsCommand", "uploadpack.packObjectsHook"):
        git(tmp_path / "work", "config", "--worktree", key, f"touch {tmp_path}/ran")
    assert (len(read(tmp_path / "work").commits), (tmp_path / "ran").exists()) == (1, False)


def test_a_copied_or_linked_git_file_does_not_open_the_repository_that_it_names(repo, tmp_path):
    git(repo, "worktree", "add", "--quiet", "../work")
    copied, linked = (write_files(tmp_path / name, {"mine.py": ""}) for name in ("copied", "linked"))
    shutil.copy(tmp_path / "work/.git", copied)
    (linked / ".git").symlink_to(tmp_path / "work/.git")
    assert [set(read(folder).texts) for folder in (copied, linked)] == [{"mine.py"}] * 2
    assert read(shutil.make_archive(tmp_path / "work", "zip", tmp_path / "work")).filing.commit is None


@pytest.mark.parametrize("own", [".own", ".own/worktrees/work"])
def test_a_link_back_that_the_student_wrote_opens_no_other_repository(repo, tmp_path, own):
    folder = tmp_path / "work"
    files = {"HEAD": "ref: refs/heads/main\n", "gitdir": f"{folder}/.git\n", "commondir": f"{repo}/.git\n"}
    write_files(folder / own, files | {"config": f"[core]\nworktree = {folder.as_posix()}\n"})
    write_files(folder, {".git": f"gitdir: {own}\n"})
    assert read(folder).filing.commit is None
    (folder / own / "objects").mkdir()
    with pytest.raises(CourtroomError, match="points outside"):
        read(folder)


@pytest.mark.parametrize("pointer", [b"", b"gitdir: ", b"gitdir: \0", b"gitdir: gone", b"\xff\xfe", b"gitdir: .own"])
def test_a_folder_with_a_broken_git_file_is_a_plain_folder(tmp_path, pointer):
    folder = write_files(tmp_path / "work", {".git": pointer, ".own/config": b"\xff no [section", "a.py": ""})
    assert "a.py" in read(folder).texts


def test_a_branch_that_only_a_remote_has_is_found_by_each_of_its_names(repo, tmp_path):
    final = git(repo, "rev-parse", "HEAD")
    git(repo, "branch", "final")
    commit(repo, {"a.py": "x = 2\n"})
    git(tmp_path, "clone", "--quiet", repo, "fresh")
    names = ("final", "origin/final", "remotes/origin/final")
    assert {read(tmp_path / "fresh", commit=name).filing.commit for name in names} == {final}
    with git_server(tmp_path / "host") as host:
        assert read(host.publish(repo), commit="origin/final").filing.commit == final

    git(tmp_path / "fresh", "update-ref", "refs/remotes/fork/final", "main")
    with pytest.raises(CourtroomError, match="could be fork/final or origin/final"):
        read(tmp_path / "fresh", commit="final")
