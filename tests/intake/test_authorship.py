import pytest

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.general.project import readme
from tests.support.git_server import git_server
from tests.support.intake import read
from tests.support.repositories import commit, git, write_files

BADGE = "[![Review the due date of this assignment](https://example.edu/b.svg)](https://example.edu/a)\n"
GIVEN = {"README.md": "# Lab\n\n" + "Explain your design here. " * 9, "main.py": "pass\n"}
CLASSROOM = "github-classroom[bot] <1+github-classroom[bot]@users.noreply.github.com>"


@pytest.fixture
def repo(tmp_path):
    return tmp_path / "repo"


def commit_as(author, repo, files, message="Set up"):
    commit(repo, files, message)
    git(repo, "commit", "--quiet", "--amend", "--allow-empty", "--no-edit", f"--author={author}")


def lines_of(submission):
    return [(one.message, one.added_lines) for one in submission.commits]


@pytest.mark.parametrize(
    "installed",
    [
        ["env/conda-meta/history", "env/lib/python3.11/os.py", "env/x86_64-conda-linux-gnu/a.h", "env/include/z.h"],
        ["tools/py/conda-meta/a.json", "tools/py/Lib/os.py", "tools/py/Tools/demo.py", "tools/py/Library/x.h"],
        ["conda-meta/history", "lib/python3.12/pdb.py", "bin/tool.py", "include/z.h"],
        ["bin/activate_this.py", "lib/python3.8/site.py", "Scripts/pywin32_postinstall.py"],
        ["mine/Scripts/activate", "mine/Scripts/tool.py"],
        ["runtime/lib/python3.9/os.py"],
        [".pixi/envs/default/a.py", "__pypackages__/3.11/lib/a.py", "web/bower_components/a.js"],
    ],
)
def test_an_environment_of_any_kind_is_neither_read_nor_counted_in_the_history(repo, installed):
    commit(repo, {"app.py": "x = 1\n"} | dict.fromkeys(installed, "import os\n"), "Start")
    submission = read(repo)
    assert (list(submission.sizes), lines_of(submission)) == (["app.py"], [("Start", {"app.py": 1})])


def test_an_environment_that_was_deleted_again_is_not_counted(repo):
    commit(repo, {"app.py": "x = 1\n", "env/conda-meta/history": "", "env/lib/python3.11/os.py": "a\nb\n"}, "Start")
    git(repo, "rm", "--quiet", "-r", "env")
    commit(repo, {}, "Tidy")
    assert lines_of(read(repo)) == [("Start", {"app.py": 1}), ("Tidy", {})]


def test_the_students_own_lib_and_scripts_stay_beside_an_environment(repo):
    own = {"pyvenv.cfg", "lib/helpers.py", "Scripts/clean.py", "bin/run.sh", "include/shape.h"}
    assert set(read(write_files(repo, dict.fromkeys({*own, "Scripts/activate.bat"}, "x"))).sizes) == own


def test_what_pip_installed_into_the_project_is_left_out(repo):
    installed = {"deps/six.py": "import os\n", "deps/six-1.dist-info/RECORD": "six.py,sha256=a,10\r\n"}
    commit(repo, installed | {"deps/mine.py": "x = 1\n"}, "Start")
    submission = read(repo)
    assert (list(submission.sizes), lines_of(submission)) == (["deps/mine.py"], [("Start", {"deps/mine.py": 1})])


@pytest.mark.parametrize("has_starter", [True, False])
def test_a_classroom_bots_commits_files_and_badge_earn_nothing(repo, tmp_path, has_starter):
    commit(tmp_path / "starter", GIVEN)
    commit_as(CLASSROOM, repo, GIVEN)
    commit_as(CLASSROOM, repo, {".github/workflows/classroom.yml": "on: push\n"})
    commit_as(CLASSROOM, repo, {"README.md": BADGE + GIVEN["README.md"]})
    commit(repo, {"main.py": "x = 1\n"}, "Solve it")
    submission = read(repo, starter=str(tmp_path / "starter") if has_starter else None)
    assert lines_of(submission) == [("Solve it", {"main.py": 1})]
    assert (submission.starter, submission.filing.guesses) == ({"README.md", ".github/workflows/classroom.yml"}, ())


def test_a_copy_of_the_starter_earns_nothing_whoever_commits_it(repo, tmp_path):
    commit(tmp_path / "starter", GIVEN, "Starter")
    commit(repo, GIVEN, "Initial commit")
    commit(repo, {"README.md": BADGE + "\n" + GIVEN["README.md"]}, "Add a badge")
    submission = read(repo, starter=str(tmp_path / "starter"))
    assert (submission.starter, lines_of(submission)) == (set(GIVEN), [("Add a badge", {})])


def test_a_badge_adds_no_words_to_a_readme(repo):
    submission = read(write_files(repo, {"README.md": BADGE + GIVEN["README.md"]}))
    assert readme.find(Casefile(submission)).rationale.startswith("The README has 37 words")


@pytest.mark.parametrize(
    ("author", "counts"),
    [
        ("dependabot[bot] <support@github.com>", False),
        ("GitHub Action <action@github.com>", False),
        ("Formatter <project_7_bot_1@noreply.example.edu>", False),
        ("Ada Talbot <bot@example.edu>", True),
    ],
)
def test_a_bot_is_told_from_a_person(repo, author, counts):
    commit(repo, {"main.py": "x=1\ny = 2\n"}, "Mine")
    commit_as(author, repo, {"main.py": "x = 1\ny = 2\n"})
    submission = read(repo)
    assert (len(submission.commits), submission.starter, submission.filing.guesses) == (1 + counts, set(), ())


def test_code_that_a_bot_wrote_for_the_student_is_graded_and_flagged(repo):
    commit_as("builder[bot] <b@example.org>", repo, {"main.py": "x = 1\n", "README.md": "# App\n"})
    submission = read(repo)
    assert (submission.commits, submission.starter) == ((), set())
    assert [guess.about for guess in submission.filing.guesses] == ["code"]


def test_a_folders_history_goes_back_before_its_files_were_moved_there(repo, tmp_path):
    commit(repo, {"app.py": "a = 1\n" * 9, "other.py": "b = 2\n"}, "Write")
    commit(repo, {"other.py": "b = 3\n"}, "Other work", minutes=1)
    commit(repo, {"app.py": "a = 1\n" * 10}, "Extend", minutes=2)
    (repo / "draft").mkdir()
    git(repo, "mv", "app.py", "draft/main.py")
    commit(repo, {}, "Move", minutes=3)
    git(repo, "mv", "draft", "week2")
    commit(repo, {}, "Move again", minutes=4)
    commit(repo, {"app.py": "c = 4\n"}, "Next week", minutes=5)
    commit(repo, {"week2/notes.md": "Done\n"}, "Notes", minutes=6)
    with git_server(tmp_path / "host") as server:
        submission = read(f"{server.publish(repo)}/tree/main/week2")
    assert lines_of(submission) == [
        ("Write", {"main.py": 9}),
        ("Extend", {"main.py": 1}),
        ("Move", {"main.py": 0}),
        ("Move again", {"main.py": 0}),
        ("Notes", {}),
    ]
