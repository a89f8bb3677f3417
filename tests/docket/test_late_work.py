"""Extensions, a late policy, and test results for a class."""

import csv
import io
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from threading import Event
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from courtroom.docket import run
from courtroom.docket.deadline import read_deadline
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.personal import adjust, extend
from courtroom.docket.regrade import regrade
from courtroom.docket.reports import match_reports, reports_in_zip
from courtroom.docket.roster import read_roster
from courtroom.errors import CourtroomError
from courtroom.export.class_record import with_commits_left_out, zipped
from courtroom.export.feedback import feedback_markdown
from courtroom.export.grades import grades_csv, points_csv
from courtroom.hearing import settle
from courtroom.records.request import Access
from courtroom.store.classes import LatePolicy
from tests.support.classes import WorkerInThisProcess, entry, graded_class, hear_class, open_class, overall
from tests.support.hearings import criterion, rubric_of
from tests.support.repositories import START, commit

DEADLINE, DAY = START + timedelta(hours=1), 24 * 60
POLICY = LatePolicy(percent=10, days=3)
SOLVED = criterion("solved", {"id": "done", "probe": "file", "value": "solution.py"})


def solved_after(folder, minutes, begun=0):
    commit(folder, {"main.py": "x = 1\n"}, minutes=begun)
    commit(folder, {"solution.py": "y = 2\n"}, minutes=minutes)
    return folder


def late_class(store, *entries, rubric=None):
    return graded_class(store, entries, rubric or rubric_of(SOLVED), deadline=DEADLINE, late=POLICY)


def standing(record):
    return [(one.days_late, one.share) for one in record.reloaded().students]


@pytest.mark.parametrize(
    ("begun", "minutes", "days", "share"),
    [
        (0, 60, 0, "1"),
        (0, 61, 1, "0.9"),
        (0, 60 + DAY, 1, "0.9"),
        (0, 60 + 3 * DAY, 3, "0.7"),
        (0, 61 + 3 * DAY, 0, "0"),
        (DAY, DAY + 61, 2, "0.8"),
    ],
)
def test_each_day_begun_costs_its_share(store, tmp_path, begun, minutes, days, share):
    record = late_class(store, entry("Ada", solved_after(tmp_path / "ada", minutes, begun)))
    assert standing(record) == [(days, Decimal(share))]
    assert bool(with_commits_left_out(record)) is (share == "0")


def test_a_late_touch_up_costs_nothing_and_work_past_the_allowance_gets_no_grade(store, tmp_path):
    commit(solved_after(tmp_path / "ada", 0), {"README.md": "# Lab\n"}, minutes=DAY)
    record = late_class(store, entry("Ada", tmp_path / "ada"), entry("Bo", solved_after(tmp_path / "bo", 9999, 9999)))
    assert standing(record) == [(0, 1), (0, None)]
    assert "no commit before the deadline" in record.students[1].cause


def test_an_extension_from_the_page_outlasts_the_roster_until_the_roster_gives_another(store, tmp_path):
    work = solved_after(tmp_path / "work", 2 * DAY)
    rows = [entry("Ada", work, team="Owls"), entry("Bo", work, team="Owls"), entry("Cy", work)]
    record = late_class(store, *rows)
    extend(store, record.docket.id, record.students[1].id, DEADLINE + timedelta(days=3))
    enrol(store, record.docket.id, Intake(rows))
    assert standing(hear_class(store, record.docket.id)) == [(0, 1), (0, 1), (2, Decimal("0.8"))]
    rows[1] = entry("Bo", work, team="Owls", deadline=(DEADLINE + timedelta(days=1)).isoformat())
    enrol(store, record.docket.id, Intake(rows))
    assert [days for days, _ in standing(hear_class(store, record.docket.id))] == [1, 1, 2]


def test_what_is_scored_by_hand_on_late_work_does_not_lift_the_work_that_was_in_time(store, tmp_path):
    record = late_class(store, entry("Ada", solved_after(tmp_path / "ada", DAY)), rubric=rubric_of(criterion("c")))
    for score in (3, 5):
        (student,) = record.reloaded().students
        assert student.share is None
        settle.override_score(store, student.hearing.id, "c", score, "Read it")
    assert standing(record) == [(1, Decimal("0.9"))]
    regrade(store, record.docket.id, rubric_of(criterion("c", weight=2)))
    assert standing(hear_class(store, record.docket.id)) == [(1, Decimal("0.9"))]


def test_overruling_the_court_on_the_work_in_time_is_not_escaped_through_a_late_commit(store, tmp_path):
    commit(solved_after(tmp_path / "ada", 0), {"README.md": "# Lab\n"}, minutes=DAY)
    record = late_class(store, entry("Ada", tmp_path / "ada"))
    (student,) = record.students
    settle.comment(store, student.hearing.id, "See me.")
    verdict = settle.override_score(store, student.hearing.id, "solved", 1, "Copied")
    assert (standing(record), store.hearings.verdict(student.late.id).comment) == ([(0, 0)], "See me.")
    settle.undo(store, student.hearing.id, verdict.corrections[-1].number)
    assert store.hearings.verdict(student.late.id).overall_score == 5


def test_test_results_are_matched_as_reports_are_and_kept_and_a_broken_file_is_no_failure(store, safe):
    def given(*files):
        return Intake(rows, test_results=match_reports(reports_in_zip("r", zipped(files)), rows, "junit"))

    rows = [entry(name, safe) for name in ("Ada", "Bo", "Cy")]
    passed, failed = (f'<testsuite><testcase name="a">{end}</testcase></testsuite>' for end in ("", "<failure/>"))
    intake = given(("ada.xml", passed), ("bo/results.xml", failed), ("cy.xml", "<testsuite"))
    record = graded_class(store, intake, rubric_of(criterion("tests", {"id": "general.tests_pass"})))
    assert (overall(record.students), "test results are missing" in record.students[2].problem) == ([5, 1, None], True)
    enrol(store, record.docket.id, given(("bo/results.xml", passed)))
    students = hear_class(store, record.docket.id).students
    assert (overall(students), students[0].hearing.id) == ([5, 5, None], record.students[0].hearing.id)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-15",
        "2026-03-15 23:59",
        "3/15/2026 11:59 PM",
        "15.03.2026 23:59",
        "15 March 2026",
        "2026-03-15T20:59Z",
        "2026-03-15 23:59 GMT+3",
    ],
)
def test_a_deadline_as_people_write_it(text):
    assert read_deadline(text, ZoneInfo("Africa/Nairobi")) == datetime(2026, 3, 15, 20, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize("text", ["03/04/2026", "15 March", "2", "yes", "2026-03-15 23:59 XYZ", "2026-13-01"])
def test_a_deadline_in_doubt_is_refused_by_name(store, text):
    with pytest.raises(CourtroomError, match=r"The deadline of Ada: .*Write it as"):
        Intake([]).storable(entry("Ada", deadline=text))


def test_the_exports_and_the_feedback_show_the_days_and_the_cost_and_keep_a_reason_private(store, tmp_path):
    work, rubric = solved_after(tmp_path / "work", 2 * DAY), rubric_of(SOLVED | {"points": 50})
    record = late_class(store, entry("Ada", work, team="Owls"), entry("Bo", work, team="Owls"), rubric=rubric)
    adjust(store, record.docket.id, record.students[1], -0.1, "A private reason")
    record = record.reloaded()
    for export in (grades_csv, points_csv):
        ada, bo = csv.DictReader(export(record).splitlines())
        shown = [bo[title] for title in ("team", "days_late", "late_cost", "adjustment", "percent")]
        assert (ada["percent"], shown) == ("80", ["Owls", "2", "20", "-10", "70"])
    assert bo["points_earned"] == "35"
    ada, bo = (
        feedback_markdown(verdict, student)
        for student, (_, verdict) in zip(record.students, record.verdicts(), strict=True)
    )
    assert ("2 days late, which costs 20%" in ada, "takes off" in ada, "then 80%" in ada) == (True, False, True)
    assert ("Feedback for Bo" in bo, "takes off 10%" in bo, "private" in bo) == (True, True, False)


def test_a_day_in_a_workbook_lasts_to_its_end():
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["student", "repo", "deadline"])
    book.active.append(["Ada", "a", date(2026, 3, 15)])
    book.save(saved)
    (row,) = read_roster("r.xlsx", saved.getvalue()).entries()
    assert Intake([], zone=UTC).storable(row).deadline == "2026-03-15T23:59:59+00:00"


def test_a_run_hears_late_work_only_where_it_differs_and_gives_the_same_verdicts(store, tmp_path, monkeypatch):
    heard = []

    class Counting(WorkerInThisProcess):
        def hear(self, hearing_id, access):
            heard.append(store.hearings.get(hearing_id).request.student)
            super().hear(hearing_id, access)

    monkeypatch.setattr(run, "Worker", Counting)
    rows = [entry("Ada", solved_after(tmp_path / "ada", 30)), entry("Bo", solved_after(tmp_path / "bo", DAY))]
    docket_id = open_class(store, rows, rubric_of(SOLVED), deadline=DEADLINE, late=POLICY)
    run.run_docket(store, docket_id, Access(), Event())
    assert sorted(heard) == ["Ada", "Bo", "Bo"]
    for once, twice in zip(store.dockets.students(docket_id), late_class(store, *rows).students, strict=True):
        assert (once.share, once.days_late, once.late.status) == (twice.share, twice.days_late, "done")
        assert (once.late.filing, once.late.scorecard) == (twice.late.filing, twice.late.scorecard)


def test_a_version_with_no_files_does_not_stand_in_the_others_way(store, tmp_path):
    commit(tmp_path / "ada", {})
    commit(tmp_path / "ada", {"solution.py": "y = 2\n"}, minutes=DAY)
    commit(tmp_path / "bo", {"solution.py": "y = 2\n"})
    (tmp_path / "bo" / "solution.py").unlink()
    commit(tmp_path / "bo", {}, minutes=DAY)
    record = late_class(store, entry("Ada", tmp_path / "ada"), entry("Bo", tmp_path / "bo"))
    assert standing(record) == [(1, Decimal("0.9")), (0, 1)]


def test_running_again_does_not_let_a_backdated_commit_lift_late_work(store, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "Worker", WorkerInThisProcess)
    record = late_class(store, entry("Ada", solved_after(tmp_path / "ada", DAY, DAY)))
    (tmp_path / "ada").rename(tmp_path / "before")
    solved_after(tmp_path / "ada", 0)
    for new_work, expected in (("mention", (1, Decimal("0.9"))), ("grade", (0, 1))):
        run.run_docket(store, record.docket.id, Access(), Event(), run.RunOptions(new_work=new_work))
        assert standing(record) == [expected]


def test_a_decision_on_late_work_stands_when_an_extension_puts_that_work_in_time(store, tmp_path):
    record = late_class(store, entry("Ada", solved_after(tmp_path / "ada", DAY)))
    (student,) = record.students
    settle.override_score(store, student.late.id, "solved", 4, "One case is missed")
    assert standing(record) == [(1, Decimal("0.65"))]
    extend(store, record.docket.id, student.id, DEADLINE + timedelta(days=2))
    assert standing(hear_class(store, record.docket.id)) == [(0, Decimal("0.75"))]
    extend(store, record.docket.id, student.id, None)
    assert standing(hear_class(store, record.docket.id)) == [(1, Decimal("0.65"))]


def test_a_pinned_commit_that_is_gone_is_explained(store, tmp_path):
    rows = [entry("Ada", solved_after(tmp_path / "ada", 1))]
    record = graded_class(store, rows, rubric_of(SOLVED))
    (tmp_path / "ada").rename(tmp_path / "before")
    solved_after(tmp_path / "ada", 3, 2)
    enrol(store, record.docket.id, Intake(rows, match_reports(reports_in_zip("r", zipped([("ada.md", "Mine")])), rows)))
    assert "history has been rewritten" in hear_class(store, record.docket.id).students[0].cause
