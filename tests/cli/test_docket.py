import csv
import json
import random
import signal
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

import psutil
import pytest

from courtroom.cli import main
from courtroom.export.registry import EXPORTS
from courtroom.hearing.settle import override_score
from courtroom.store import Store
from tests.support.command import COMMAND as COURTROOM
from tests.support.gradebooks import canvas
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, rubric_json, small_repository
from tests.support.repositories import commit, write_files
from tests.support.waiting import is_gone, wait_until

COMMAND = ["docket", "class/roster.csv", "--out", "out", "--rubric", "small.json", "--judges", "rules", "--jobs", "1"]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_repository(tmp_path / "class/safe")
    small_repository(tmp_path / "class/unsafe", SHELL_TOOL)
    Path("small.json").write_text(rubric_json())


def roster(*lines, titles="student,repo"):
    Path("class/roster.csv").write_text("\n".join([titles, *lines]), encoding="utf-8")


def grades(column="overall_score"):
    return [row[column] for row in csv.DictReader(Path("out/grades.csv").read_text(encoding="utf-8").splitlines())]


def files(folder="out"):
    return sorted(path.name for path in Path(folder).iterdir())


def override(position, score):
    store = Store()
    student = store.dockets.students(store.dockets.all()[0].id)[position]
    override_score(store, student.hearing.id, "history", score, "Seen in class")


def test_everyone_gets_a_row_and_no_bad_row_stops_the_rest(capsys):
    report = criterion("theory", {"id": "report.dialectical_synthesis"}, target_artifact="pdf_report")
    Path("small.json").write_text(rubric_json(HISTORY, report))
    write_files(Path("class"), {"a.md": "# Report\n\nIt clones a repository.", "not.zip": "text"})
    roster(
        "Sam,safe,a.md", "Sam,safe,gone.pdf", "None given,,", "Typo,saef,", "Zip,not.zip,", titles="student,repo,report"
    )
    assert main(COMMAND) == 3
    assert files() == ["Sam (2).json", "Sam (2).md", "Sam.json", "Sam.md", "grades.csv"]
    assert (grades(), grades("history")) == (["2.0", "", "", "", ""], ["3", "3", "", "", ""])
    causes = ["complete", "gone.pdf: No such file", "gives no repository", "no such repository", "whole zip file"]
    assert [cause for cause, status in zip(causes, grades("status"), strict=True) if cause not in status] == []
    assert "1 of 5 students fully graded" in capsys.readouterr().out

    assert main(["audit", "class/safe", "--report", "class/a.md", *COMMAND[4:8], "--json", "single.json"]) == 0
    in_class, single = (json.loads(Path(path).read_text(encoding="utf-8")) for path in ("out/Sam.json", "single.json"))
    assert (in_class["criteria"], in_class["evidence"]) == (single["criteria"], single["evidence"])


def test_running_again_follows_new_commits_a_new_roster_and_a_new_rubric_with_overrides_kept(capsys):
    write_files(Path("class/folder"), {"main.py": "print(1)\n"})
    Path("small.json").write_text(rubric_json(HISTORY, SAFETY))
    roster("Ada,safe", "Bo,unsafe", "Cy,folder")
    main(COMMAND)
    override(0, 5)
    Path("out/notes.md").write_text("Mine")
    commit(Path("class/safe"), {"main.py": SHELL_TOOL}, "Clone with a shell")
    write_files(Path("class/folder"), {"main.py": "print(2)\n"})
    capsys.readouterr()

    main([*COMMAND, "--keep-commits"])
    said = capsys.readouterr().err
    assert ("Ada: the commit is now" in said, "Cy: the files have changed" in said) == (True, True)
    assert (grades(), "Already graded: 3" in said) == (["5.0", "2.0", ""], True)

    roster("Ada,safe")
    assert main([*COMMAND, "--new-commits"]) == 0
    assert "Your corrections are kept" in capsys.readouterr().err
    assert (grades("history"), grades("safety")) == (["5"], ["1"])
    assert files() == ["Ada.json", "Ada.md", "grades.csv", "notes.md", "superseded"]
    assert files("out/superseded") == ["Bo.json", "Bo.md", "Cy.json", "Cy.md"]

    Path("small.json").write_text(rubric_json(HISTORY))
    assert (main(COMMAND), grades(), len(Store().dockets.all())) == (0, ["5.0"], 1)


def test_a_deadline_a_folder_of_reports_feedback_and_a_gradebook(capsys):
    commit(Path("class/safe"), {"main.py": SHELL_TOOL}, "Too late", minutes=3 * 24 * 60)
    write_files(
        Path(), {"reports/okafor_ada.md": "Words", "reports/x.md": "?", "c.csv": canvas(("Okafor, Ada", "1", ""))}
    )
    roster("Ada Okafor,safe")
    more = ["--deadline", "2026-03-03", "--reports", "reports", "--feedback", "--gradebook", "c.csv"]
    assert main([*COMMAND, *more]) == 1
    assert "say with --column" in capsys.readouterr().err
    assert main([*COMMAND, *more, "--column", "project"]) == 0
    said = capsys.readouterr().err
    assert ("can be backdated" in said, "x.md was not used" in said) == (True, True)
    assert (
        json.loads(Path("out/Ada Okafor.json").read_text(encoding="utf-8"))["submission"]["report"] == "okafor_ada.md"
    )
    assert Path("out/filled-c.csv").read_text().endswith("Section 1,30.00\n")
    assert "feedback.zip" in files()
    assert (main([*COMMAND, "--starter", "typo"]), grades()) == (1, ["4.0"])
    assert main([*COMMAND, *more[:2]]) == 0
    assert (files("out/superseded"), grades()) == (["feedback.zip", "filled-c.csv"], ["4.0"])


def test_every_export_can_be_asked_for_and_none_outlives_its_run():
    Path("c.csv").write_text(canvas(("Ada", "1", "")), encoding="utf-8")
    roster("Ada,safe")
    gradebook = ["--gradebook", "c.csv", "--column", "quiz", "--maximum", "12.5"]
    assert main([*COMMAND, *gradebook, *(f"--export={name}" for name in EXPORTS)]) == 0
    assert files() == sorted(["Ada.json", "Ada.md", "filled-c.csv", *EXPORTS])
    assert Path("out/filled-c.csv").read_text().endswith("Section 1,9.38\n")
    assert main([*COMMAND, *gradebook, "--pass-mark", "75"]) == 0
    assert Path("out/filled-c.csv").read_text().endswith("Section 1,12.50\n")
    assert main([*COMMAND, "--gradebook", "out/filled-c.csv", "--column", "quiz"]) == 1
    assert (main(COMMAND), files()) == (0, ["Ada.json", "Ada.md", "grades.csv", "superseded"])


def test_the_command_never_overwrites_what_it_reads(capsys):
    write_files(Path("class"), {"Ada.md": "Her report"})
    roster("Ada,safe,Ada.md", titles="student,repo,report")
    assert main([*COMMAND, "--out", "class"]) == 1
    assert "would overwrite it" in capsys.readouterr().err


def test_a_run_that_is_killed_at_random_points_resumes_to_the_same_grades():
    dice = random.Random(6)
    roster("S0,safe")
    main(COMMAND)
    override(0, 1)
    roster(*(f"S{number},{'unsafe' if number % 2 else 'safe'}" for number in range(24)))
    store = Store()

    def steps():
        return store.database.run("SELECT (SELECT count(*) FROM parts) + (SELECT count(*) FROM votes)")[0][0]

    for how in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL) if hasattr(signal, "SIGKILL") else [signal.SIGTERM]:
        goal = steps() + dice.randint(14, 28)
        run = subprocess.Popen([*COURTROOM, *COMMAND], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while run.poll() is None and steps() < goal:
            time.sleep(0.01)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
        assert run.wait() != 0
        wait_until(lambda family=family: all(map(is_gone, family)))
    assert main(COMMAND) == 0
    assert grades() == ["3.0", "2.0", *["4.0", "2.0"] * 11]
    assert len(files()) == 2 * 24 + 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "Project"], "Give its file with --gradebook"),
        (["--gradebook", "canvas.csv", "--column", "Porject"], "canvas.csv has no column 'Porject'"),
        (["--reports", "https://u:token@127.0.0.1/r.zip"], "Error: https://127.0.0.1/r.zip: give a file"),
        (["--export", "pints.csv"], "no export 'pints.csv'. Give --export one of these: " + ", ".join(EXPORTS)),
        (["--out", "canvas.csv/out"], "cannot write to this folder"),
    ],
)
def test_a_slip_in_the_options_is_named_before_a_class_is_opened(options, cause, capsys):
    roster("Ada,safe")
    Path("canvas.csv").write_text(canvas(("Ada", "1", "")), encoding="utf-8")
    assert main([*COMMAND, *options]) == 1
    assert cause in capsys.readouterr().err
    assert Store().dockets.all() == []


def test_an_audit_says_why_a_criterion_is_unscored(capsys):
    Path("small.json").write_text(rubric_json(criterion("theory", target_artifact="pdf_report")))
    assert main(["audit", "class/safe", *COMMAND[4:8]]) == 3
    assert "report" in capsys.readouterr().out.splitlines()[0].partition("unscored")[2]


def test_a_deadline_of_23_59_lasts_to_the_end_of_that_minute_as_on_the_page():
    roster("Ada,")
    main([*COMMAND, "--deadline", "2026-03-01T23:59+03:00"])
    assert Store().dockets.all()[0].terms.deadline == datetime(2026, 3, 1, 20, 59, 59, tzinfo=UTC)
