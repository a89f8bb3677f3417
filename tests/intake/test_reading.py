import io
import json
import os
import stat
import subprocess
import sys
import zipfile
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.records.request import Attachment
from tests.support.intake import KEY, read
from tests.support.repositories import START, commit, git, write_files

REPORT = "# Report\n\n" + "The detectives run side by side and join before the judges. " * 20


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Attachment(name="work.zip", data=buffer.getvalue())


@pytest.fixture
def repo(tmp_path):
    return tmp_path / "repo"


def test_a_repository_is_pinned_to_a_commit_with_its_history(repo):
    first = commit(repo, {"a.py": "x = 1\ny = 2\n", "notes.md": "hi"}, "Start")
    git(repo, "mv", "a.py", "b.py")
    last = commit(repo, {"c.py": "z = 3\n"}, "Move a\n\nAnd add c.", minutes=90)
    (repo / "uncommitted.py").write_text("")

    submission = read(repo)
    assert submission.filing.commit == last
    assert set(submission.texts) == {"b.py", "c.py", "notes.md"}
    assert [(c.message, c.at, c.added_lines) for c in submission.commits] == [
        ("Start", START, {"a.py": 2}),
        ("Move a\n\nAnd add c.", START + timedelta(minutes=90), {"b.py": 0, "c.py": 1}),
    ]
    earlier = read(repo / ".git", commit=first[:8])
    assert (earlier.filing.commit, set(earlier.texts), len(earlier.commits)) == (first, {"a.py", "notes.md"}, 1)


def test_a_deadline_picks_the_last_commit_before_it(repo):
    on_time = commit(repo, {"a.py": "1"})
    commit(repo, {"a.py": "2"}, minutes=120)
    submission = read(repo, deadline=START + timedelta(hours=1))
    assert submission.filing.commit == on_time
    assert "backdated" in " ".join(submission.notices)
    with pytest.raises(CourtroomError, match="no commit before the deadline"):
        read(repo, deadline=START - timedelta(hours=1))


def test_a_shallow_clone_has_an_unknown_history_not_a_short_one(repo, tmp_path):
    commit(repo, {"a.py": "1"})
    commit(repo, {"a.py": "2"})
    git(tmp_path, "clone", "--quiet", "--depth=1", repo.as_uri(), "shallow")
    assert read(tmp_path / "shallow").commits is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_the_same(repo, encoding):
    text = "# Café naïve\nname = 'Zoë'\n"
    write_files(repo, {"a.py": text.replace("\n", "\r\n").encode(encoding)})
    assert read(repo).texts["a.py"] == text


def test_environments_and_data_are_passed_over(repo):
    files = {"app/main.py": "x = 1", "data.csv": "1,2\n" * 10**6, "uv.lock": "x"}
    vendored = {"myenv/pyvenv.cfg": "", "myenv/bin/tool.py": "import os", "lib/site-packages/m.py": "import os"}
    commit(repo, files | vendored)
    submission = read(repo)
    assert (set(submission.sizes), set(submission.texts)) == (set(files), {"app/main.py"})


def test_a_project_whose_own_folder_is_an_environment_is_still_read(repo):
    installed = {"week2/pyvenv.cfg": "", "week2/bin/activate_this.py": "", "week2/lib/python3/site.py": ""}
    assert set(read(write_files(repo, installed | {"week2/src/app.py": ""})).sizes) == {
        "week2/pyvenv.cfg",
        "week2/src/app.py",
    }


def test_source_that_cannot_be_read_is_named_with_the_cause(repo):
    write_files(repo, {"big.py": "x = 1\n" * limits.SOURCE_FILE_BYTES, "broken.ipynb": "{", "fine.py": ""})
    submission = read(repo)
    assert submission.unread == {
        "big.py": "it is over the limit of 2 MB for a source file",
        "broken.ipynb": "it is not a valid notebook",
    }
    assert set(submission.texts) == {"fine.py"}


def test_a_notebook_keeps_its_source_and_drops_its_pictures(repo):
    output = {"output_type": "display_data", "data": {"image/png": "A" * 5000}}
    write_files(repo, {"n.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "f()", "outputs": [output]}]})})
    (cell,) = json.loads(read(repo).texts["n.ipynb"])["cells"]
    assert (cell["source"], cell["outputs"][0]["data"]) == ("f()", {"image/png": ""})


def test_no_secret_survives_intake(repo):
    commit(repo, {".env": f"GROQ_API_KEY={KEY}", "final_report.md": f"{REPORT}\n\n## Key {KEY}\n"}, f"Use {KEY}")
    submission = read(repo)
    assert submission.report is not None
    assert KEY not in submission.model_dump_json()
    assert submission.report.data.endswith(b"## Key [secret]\n")
    assert (".env", 1, True) in [(s.path, s.line, s.certain) for s in submission.secrets]


def test_a_starters_unchanged_files_and_commits_are_not_the_students(repo, tmp_path):
    commit(tmp_path / "starter", {"given.py": "x = 1\n", "todo.py": "pass\n"}, "Starter")
    git(tmp_path, "clone", "--quiet", "starter", repo)
    commit(repo, {"todo.py": "y = 2\n"}, "Mine")
    submission = read(repo, starter=str(tmp_path / "starter"))
    assert submission.starter == {"given.py"}
    assert [c.message for c in submission.commits] == ["Mine"]


def test_a_zip_is_unwrapped_and_has_no_history():
    submission = read("work.zip", archive=zipped({"work-main/a.py": "x = 1", "__MACOSX/._a.py": "junk"}))
    assert (submission.texts, submission.commits, submission.filing.commit) == ({"a.py": "x = 1"}, None, None)


@pytest.mark.parametrize(("top", "path"), [("auditor", "auditor/__init__.py"), ("work-main", "__init__.py")])
def test_a_zip_of_a_package_keeps_the_packages_name(top, path):
    assert list(read("work.zip", archive=zipped({f"{top}/__init__.py": ""})).sizes) == [path]


def test_a_zips_names_are_read_as_macos_writes_them():
    unflagged = zipped({"cafXX.py": "x = 1"}).data.replace(b"cafXX", "café".encode())
    assert list(read("work.zip", archive=Attachment(name="work.zip", data=unflagged)).texts) == ["café.py"]


def test_a_zip_of_too_many_files_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 2)
    with pytest.raises(CourtroomError, match="over the limit of 2 files"):
        read("work.zip", archive=zipped(dict.fromkeys("abc", "")))


def test_a_zip_entry_whose_expansion_cannot_be_bounded_is_not_unpacked():
    assert "unusual method" in read("work.zip", archive=zipped({"a.py": "x = 1"}, zipfile.ZIP_BZIP2)).unread["a.py"]


WHOLE_ZIP = zipped({zipfile.ZipInfo(name): "x = 1" for name in ("a.py", "b/c.py")}).data


@given(st.integers(0, len(WHOLE_ZIP)), st.binary(min_size=1, max_size=4))
def test_a_corrupted_zip_is_read_or_refused_by_name(position, noise):
    damaged = WHOLE_ZIP[:position] + noise + WHOLE_ZIP[position + len(noise) :]
    try:
        assert len(read("work.zip", archive=Attachment(name="work.zip", data=damaged)).sizes) <= 2
    except CourtroomError as error:
        assert str(error).startswith("work.zip: ")


def test_a_zip_with_a_damaged_name_is_refused_by_name():
    damaged = zipped({"é.py": "x = 1"}).data.replace("é".encode(), b"\xff\xff")
    with pytest.raises(CourtroomError, match=r"work\.zip: this is not"):
        read("work.zip", archive=Attachment(name="work.zip", data=damaged))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems forbid such names.")
def test_odd_file_names_are_read_with_their_history(repo):
    names = ["-x.py", "a b\t.py", "two\nlines.py", '"q".py', "[a]*.py", ":(top).py", "é.py"]
    commit(repo, dict.fromkeys([*names, os.fsdecode(b"\xff.py")], "x = 1\n"))
    submission = read(repo)
    assert set(submission.texts) == set(submission.commits[0].added_lines) == {*names, "\ufffd.py"}


def test_with_no_default_branch_the_only_one_is_read_and_several_are_named(repo):
    commit(repo, {"a.py": "x = 1"})
    git(repo, "symbolic-ref", "HEAD", "refs/heads/gone")
    assert list(read(repo).texts) == ["a.py"]
    git(repo, "branch", "draft", "main")
    with pytest.raises(CourtroomError, match="name one of draft, main"):
        read(repo)


def test_git_variables_handed_down_by_a_hook_change_nothing(repo, tmp_path, monkeypatch):
    commit(repo, {"a.py": "x = 1\n"})
    commit(tmp_path / "other", {"b.py": "y = 2\n"})
    expected = read(repo)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "other/.git"))
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(tmp_path / "other/.git/objects"))
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'log.showroot=false'")
    assert read(repo) == expected


def test_without_git_a_folder_is_read_and_a_repository_says_what_to_install(repo, tmp_path):
    commit(repo, {"a.py": "x = 1"})
    folder = write_files(tmp_path / "plain", {"b.py": "y = 2"})
    script = "import sys; from tests.support.intake import read; [print(*read(path).texts) for path in sys.argv[1:]]"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {"PATH": ""}
    done = subprocess.run([sys.executable, "-c", script, folder, repo], env=environment, capture_output=True, text=True)
    assert done.stdout == "b.py\n"
    assert f"CourtroomError: {repo}: reading it needs git" in done.stderr


def test_nothing_outside_a_submission_is_read(repo, tmp_path):
    (tmp_path / "private.py").write_text("private = 1")
    write_files(repo, {"a.py": "x = 1"})
    (repo / "link.py").symlink_to(tmp_path / "private.py")
    (repo / "up").symlink_to(tmp_path)
    assert set(read(repo).sizes) == {"a.py"}
    commit(repo, {})
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")
    git(repo, "commit", "--quiet", "-m", "Add a submodule")
    assert set(read(repo).sizes) == {"a.py"}

    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive = zipped({"a.py": "x = 1", "../escape.py": "x = 2", link: str(tmp_path / "private.py")})
    assert set(read("work.zip", archive=archive).sizes) == {"a.py"}


def test_a_git_folder_that_points_at_another_repository_is_not_followed(repo, tmp_path):
    commit(tmp_path / "solution", {"answer.py": "x = 1"})
    write_files(repo, {".git": f"gitdir: {tmp_path}/solution/.git", "mine.py": ""})
    assert set(read(repo).texts) == {"mine.py"}
    git(tmp_path, "clone", "--quiet", "--shared", "solution", "borrower")
    with pytest.raises(CourtroomError, match="points outside"):
        read(tmp_path / "borrower")
    git(tmp_path, "init", "--quiet", "linker")
    (tmp_path / "linker/.git/objects/pack").rmdir()
    (tmp_path / "linker/.git/objects/pack").symlink_to(tmp_path / "solution/.git/objects/pack")
    with pytest.raises(CourtroomError, match="points outside"):
        read(tmp_path / "linker")


def test_a_repositorys_own_settings_and_hooks_run_nothing(repo, tmp_path):
    commit(repo, {"a.py": "x = 1\n", ".gitattributes": "*.py diff=mine filter=mine"})
    write_files(repo, {".git/hooks/post-checkout": f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    script = repo / ".git/hooks/post-checkout"
    script.chmod(0o755)
    for key in (
        "core.fsmonitor",
        "diff.mine.textconv",
        "filter.mine.smudge",
        "uploadpack.packObjectsHook",
        "gpg.program",
    ):
        git(repo, "config", key, script)
    assert read(repo).texts["a.py"] == "x = 1\n"
    assert not (tmp_path / "ran").exists()


def test_the_report_is_found_and_the_choice_shown(repo):
    commit(repo, {"a.py": "", "reports/interim_report.md": REPORT, "reports/final_report.md": REPORT})
    submission = read(repo)
    assert submission.filing.report == "reports/final_report.md"
    assert "found in the repository: reports/final_report.md" in " ".join(submission.notices)
    assert read(repo, search_report=False).filing.report_problem == "No report was handed in."


def test_a_broken_report_costs_only_the_report(repo):
    commit(repo, {"a.py": "x = 1"})
    submission = read(repo, report=Attachment(name="mine.pdf", data=b""))
    assert (submission.report, submission.texts) == (None, {"a.py": "x = 1"})
    assert "mine.pdf" in submission.filing.report_problem


def test_junit_results_are_read(repo):
    xml = (
        b"<testsuites><testsuite><testcase classname='t' name='a'/>"
        b"<testcase name='b'><failure message='no'/></testcase>"
        b"<testcase name='c'><skipped/></testcase></testsuite></testsuites>"
    )
    results = read(write_files(repo, {"a.py": ""}), junit=Attachment(name="r.xml", data=xml)).test_results
    assert [(r.name, r.passed, r.message) for r in results] == [("t.a", True, ""), ("b", False, "no"), ("c", None, "")]
    with pytest.raises(CourtroomError, match=r"r\.xml: this is not JUnit"):
        read(repo, junit=Attachment(name="r.xml", data=b"<html>"))


def test_bad_sources_name_themselves_and_the_cause(repo, tmp_path):
    commit(repo, {"a.py": ""})
    git(tmp_path, "init", "--quiet", "empty")
    write_files(tmp_path, {"cut.zip": zipped({"a.py": "x"}).data[:-10], "folder/a.py": ""})
    for source, fields, cause in [
        ("missing", {}, "no such repository"),
        ("empty", {}, "no commits"),
        ("cut.zip", {}, "whole zip"),
        ("repo", {"commit": "f00d"}, "no branch, tag or commit 'f00d'"),
        ("repo", {"commit": "--all"}, "no branch, tag or commit '--all'"),
        ("folder", {"commit": "main"}, "not a git repository"),
    ]:
        with pytest.raises(CourtroomError, match=f"{source}: .*{cause}"):
            read(tmp_path / source, **fields)
