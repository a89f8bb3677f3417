"""Similar code, and feedback for Moodle, from `courtroom docket`."""

import zipfile
from pathlib import Path

import pytest

from courtroom.cli import main
from tests.support.gradebooks import moodle
from tests.support.hearings import SAFETY, rubric_json
from tests.support.programs import program
from tests.support.repositories import write_files


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"ada/main.py": program(1), "last/kim/main.py": program(1), "rubric.json": rubric_json(SAFETY)}
    write_files(tmp_path, files | {"roster.csv": "student,repo\nAda Reed,ada", "w.csv": moodle(("Ada Reed", "a@b.c"))})


def docket(*options, out="out"):
    return main(["docket", "roster.csv", "--out", out, "--rubric", "rubric.json", "--judges", "rules", *options])


def pairs(out="out"):
    return Path(out, "similarity.csv").read_text(encoding="utf-8").splitlines()[1:]


def test_earlier_work_is_kept_until_it_is_dropped_and_may_be_a_class():
    assert docket("--earlier", "nowhere") == 1
    assert docket("--earlier", "last") == docket("--export", "similarity.csv") == 0
    assert pairs() == ["Ada Reed,kim (earlier),1.00,1"]
    assert docket("--no-earlier") == 0 and pairs() == []
    assert docket("--earlier", "out", out="next") == 0
    assert pairs("next") == ["Ada Reed,Ada Reed (earlier: roster),1.00,1"]


def test_a_worksheet_gets_feedback_only_when_it_is_asked_for():
    assert docket("--gradebook", "w.csv", "--feedback") == 0
    assert "Safety: 5 of 5" in Path("out/filled-w.csv").read_text(encoding="utf-8")
    with zipfile.ZipFile("out/filled-w-feedback.zip") as archive:
        assert archive.namelist() == ["Ada Reed_700_assignfeedback_file_feedback.md"]
    assert docket("--gradebook", "w.csv") == 0
    assert "Safety" not in Path("out/filled-w.csv").read_text(encoding="utf-8")
    assert not Path("out/filled-w-feedback.zip").exists()
