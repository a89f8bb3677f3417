import io
import zipfile
from datetime import timedelta

import pytest

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.general.project import ci, readme
from courtroom.detectives.history.probes import single_upload
from courtroom.detectives.investigation import investigate
from courtroom.errors import CourtroomError
from tests.support.git_server import git_server
from tests.support.intake import read
from tests.support.repositories import START, commit, git, write_files

README = {"README.md": "This project sorts numbers. " * 12}
PROJECT = {"app.py": "total = 1 + 2\n" * 1000}
STUB = {"main.py": "pass\n"}


@pytest.fixture
def repo(tmp_path):
    commit(tmp_path / "repo", README)
    return tmp_path / "repo"


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def outcome(source, **fields):
    """Whether the code is flagged, and what is said of something that is not in the files that were read."""
    submission = read(source, **fields)
    is_flagged = any(guess.about == "code" for guess in submission.filing.guesses)
    return is_flagged, investigate(Casefile(submission), [ci])[0].found


CLEAR, FLAGGED, UNSEEN = (False, False), (True, False), (True, None)


def on_branch(repo, name, files, minutes=0):
    git(repo, "switch", "--quiet", "-c", name)
    commit(repo, files, minutes=minutes)
    git(repo, "switch", "--quiet", "main")


@pytest.mark.parametrize(
    ("beside", "folder", "right"),
    [
        ({}, "project", UNSEEN),
        ({}, "lib/project", UNSEEN),
        (STUB, "project", UNSEEN),
        (PROJECT, "backend", FLAGGED),
        (PROJECT, "third_party/json", CLEAR),
        (STUB, "docs/themes/plain", CLEAR),
    ],
)
def test_code_in_a_submodule_or_nested_repository_is_not_absent(repo, beside, folder, right):
    commit(repo / folder, PROJECT)
    commit(repo, beside)
    assert outcome(repo) == right


def test_what_was_seen_still_counts_and_the_history_does_not(repo):
    commit(repo / "project", PROJECT)
    commit(repo, {})
    submission = read(repo)
    assert [fact.found for fact in investigate(Casefile(submission), [readme, single_upload])] == [True, None]
    assert "nested repository, which was not read: project." in " ".join(submission.notices)


def test_a_download_with_an_empty_submodule_is_not_absent(tmp_path):
    folder = write_files(tmp_path / "download", {".gitmodules": '[submodule "p"]\r\n\tpath = project\r\n'})
    assert outcome(folder) == UNSEEN
    assert outcome(write_files(folder, {"project/app.py": "x = 1\n"})) == CLEAR


def test_the_starters_submodule_and_archive_are_not_the_students(repo, tmp_path):
    commit(repo / "grader", PROJECT)
    commit(repo, STUB | {"examples.zip": zip_of(PROJECT)})
    git(tmp_path, "clone", "--quiet", repo, "fork")
    assert outcome(tmp_path / "fork", starter=str(repo)) == CLEAR


def test_a_zip_that_holds_all_the_code_is_read_and_flagged(repo, tmp_path):
    packed = {"work.zip": zip_of({"work/src/app.py": "x = 1\n", "work/.venv/a.py": "import os\n"})}
    commit(repo, packed)
    for source in (repo, write_files(tmp_path / "folder", README | packed)):
        assert read(source).texts == README | {"src/app.py": "x = 1\n"}
        assert outcome(source) == FLAGGED


@pytest.mark.parametrize(
    ("files", "right"),
    [
        (STUB | {"work.zip": zip_of({"main.py": "print('the solution')\n"})}, UNSEEN),
        ({"one.zip": zip_of(STUB), "two.zip": zip_of(PROJECT)}, UNSEEN),
        ({"work.zip": zip_of(PROJECT)[:-30]}, UNSEEN),
        ({"work.tar.gz": b"\x1f\x8b"}, UNSEEN),
        ({"work.rar": b"Rar!"}, UNSEEN),
        (STUB | {"prices.zip": zip_of({"prices.csv": "1,2\n"}), "data/raw.tar.gz": b"\x1f\x8b"}, CLEAR),
        (PROJECT | {"backup.zip": zip_of(PROJECT), "train.7z": b"7z"}, CLEAR),
    ],
)
def test_code_in_an_archive_is_not_absent_and_data_is_no_cause_for_doubt(repo, files, right):
    commit(repo, files)
    assert outcome(repo) == right


@pytest.mark.parametrize(
    ("on_main", "branch", "right"),
    [({}, "dev", UNSEEN), (STUB, "feature/all", UNSEEN), (STUB, "gh-pages", CLEAR), (PROJECT, "dev", CLEAR)],
)
def test_work_on_another_branch_is_not_absent(repo, on_main, branch, right):
    pinned = commit(repo, on_main)
    on_branch(repo, branch, {"more.py": "y = 2\n" * 20})
    assert outcome(repo) == outcome(repo, commit=pinned) == right
    assert outcome(repo, commit=branch) == CLEAR


def test_a_branch_counts_as_it_stood_at_the_deadline(repo):
    on_branch(repo, "dev", PROJECT, minutes=90)
    assert outcome(repo, deadline=START + timedelta(minutes=60)) == CLEAR
    assert outcome(repo, deadline=START + timedelta(minutes=120)) == UNSEEN


def test_a_default_branch_with_only_the_starter_is_nearly_empty(repo, tmp_path):
    commit(repo, PROJECT)
    git(tmp_path, "clone", "--quiet", repo, "fork")
    on_branch(tmp_path / "fork", "dev", {"app.py": "total = 3\n"})
    assert outcome(tmp_path / "fork", starter=str(repo)) == UNSEEN


def test_a_default_branch_that_may_be_only_a_template_is_flagged(repo):
    commit(repo, PROJECT)
    on_branch(repo, "dev", {"solution.py": "y = 2\n" * 300})
    assert outcome(repo) == FLAGGED
    commit(repo, STUB)
    assert outcome(repo) == CLEAR


def test_links_to_a_branch_a_submodule_and_a_folder_with_a_zip(repo, tmp_path):
    commit(repo / "week1", PROJECT)
    commit(repo, {"week2/work.zip": zip_of(STUB), "week3/app.py": "x = 1\n"})
    on_branch(repo, "dev", {"week3/more.py": "y = 2\n" * 20})
    with git_server(tmp_path / "host") as server:
        link = server.publish(repo)
        with pytest.raises(CourtroomError, match="'week1' is a submodule"):
            read(f"{link}/tree/main/week1")
        assert read(f"{link}/tree/main/week2").texts == STUB
        assert (outcome(f"{link}/tree/main/week3"), outcome(f"{link}/tree/dev/week3")) == (UNSEEN, CLEAR)
