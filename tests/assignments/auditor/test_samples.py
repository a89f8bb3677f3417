import subprocess
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest

from courtroom.catalogue import SAMPLES
from courtroom.errors import CourtroomError
from courtroom.intake.samples import sample_repository
from courtroom.paths import home
from scripts.sample_reports import REPORTS, report_pdf
from scripts.sample_reports import SAMPLES as SOURCES


def git(repository, *arguments):
    return subprocess.run(["git", f"--git-dir={repository}", *arguments], capture_output=True, check=True).stdout


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_repository_holds_exactly_its_files_by_a_neutral_author(name):
    repository = sample_repository(name)
    files = [path for path in (SOURCES / name).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    committed = git(repository, "ls-tree", "-r", "--name-only", "HEAD").decode().split()
    assert set(committed) == {path.relative_to(SOURCES / name).as_posix() for path in files}
    assert set(git(repository, "log", "--format=%an %cn").split()) == {b"Sample"}
    assert repository.is_relative_to(home())


@pytest.mark.parametrize("name", SAMPLES)
def test_the_committed_report_is_what_the_script_writes(name):
    def text_of(data):
        with pypdfium2.PdfDocument(data) as document:
            return [page.get_textpage().get_text_range().split() for page in document]

    committed = git(sample_repository(name), "show", "HEAD:reports/final_report.pdf")
    assert text_of(committed) == text_of(report_pdf(*REPORTS[name]))
    assert report_pdf(*REPORTS[name]) == report_pdf(*REPORTS[name])


def test_the_commit_is_the_same_whatever_the_users_git_settings(tmp_path, monkeypatch):
    usual = git(sample_repository("strong"), "rev-parse", "HEAD")
    settings = "[user]\nname = Other\n[commit]\ngpgsign = true\n[core]\nautocrlf = true\n[init]\ndefaultBranch = x\n"
    (tmp_path / ".gitconfig").write_text(settings)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setenv("COURTROOM_HOME", str(tmp_path / "another home"))
    assert git(sample_repository("strong"), "rev-parse", "HEAD") == usual


def test_builders_that_race_end_with_one_whole_repository():
    with ThreadPoolExecutor(4) as pool:
        (repository,) = set(pool.map(sample_repository, ["flawed"] * 4))
    assert list(repository.parent.iterdir()) == [repository]
    assert git(repository, "rev-list", "--count", "HEAD").strip() == b"4"


def test_it_is_built_once_and_without_git_the_error_says_so(monkeypatch):
    built = sample_repository("strong")
    monkeypatch.setenv("PATH", "")
    assert sample_repository("strong") == built
    with pytest.raises(CourtroomError, match="flawed sample could not be built with git"):
        sample_repository("flawed")


def test_an_unknown_sample_is_named_with_the_known_ones():
    with pytest.raises(CourtroomError, match=r"middling.*strong and flawed"):
        sample_repository("middling")
