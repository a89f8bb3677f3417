import pytest

from courtroom.analysis.casefile import Excerpt
from courtroom.analysis.own_work import own_files
from tests.support.checks import notebook
from tests.support.submissions import casefile_of


def files_of(texts, starter=()):
    return own_files(casefile_of(texts, starter=frozenset(starter)))


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "Dockerfile",
        "package.json",
        "requirements.txt",
        ".github/workflows/ci.yml",
        ".env.example",
        "src/license.py",
        "src/licence_plate.js",
        "data/load.py",
        "data/README.md",
        "src/lock.py",
        "src/file-lock.js",
    ],
)
def test_what_a_student_writes_is_kept(path):
    assert [file.path for file in files_of({path: "words\n"})] == [path]


@pytest.mark.parametrize(
    "path",
    [
        "LICENSE",
        "LICENCE.md",
        "LICENSE-MIT",
        ".gitignore",
        "web/.dockerignore",
        "go.sum",
        "pnpm-lock.yaml",
        "gradlew",
        "vendor/left.js",
        "dist/app.js",
        ".idea/misc.xml",
        "data/towns.json",
        "towns.geojson",
        "api_pb2.py",
    ],
)
def test_what_tools_and_others_wrote_is_left_out(path):
    assert files_of({path: "words\n"}) == []


def test_the_starter_blank_files_and_long_data_are_left_out():
    texts = {"given.py": "x = 1\n", "blank.py": "\n", "towns.json": '{"a": 1},\n' * 2000, "a/b.py": "y", "z.py": "z"}
    assert [file.path for file in files_of(texts, starter=["given.py"])] == ["z.py", "a/b.py"]


def test_a_notebook_is_its_cells():
    (file,) = files_of({"a.ipynb": notebook("x = 1", "", "y = 2")})
    assert file.parts == (Excerpt("a.ipynb:cell 1", "x = 1"), Excerpt("a.ipynb:cell 3", "y = 2"))
