import pytest

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.recognising import find_students
from courtroom.docket.regrade import regrade
from courtroom.docket.reports import match_reports, reports_in_zip
from courtroom.export.class_record import zipped
from courtroom.hearing.settle import override_score
from courtroom.records.request import Access
from courtroom.store.classes import Student
from tests.support.classes import entry, graded_class, hear_class, open_class, overall
from tests.support.documents import new_pdf
from tests.support.hearings import HISTORY, SAFETY, rubric_of
from tests.support.intake import KEY


@pytest.mark.parametrize(
    ("before", "after", "students"),
    [
        ([entry("A", "a"), entry("B", "b")], [entry("C", "c"), entry("B", "b2"), entry("A", "a")], {1: 1, 2: 0}),
        ([entry("Aad", "a")], [entry("Ada", "a")], {0: 0}),
        ([entry("S", "a"), entry("S", "b")], [entry("S", "b"), entry("S", "a2")], {0: 1, 1: 0}),
        ([entry("S", "a"), entry("S", "a")], [entry("S", "a"), entry("S", "a")], {0: 0, 1: 1}),
        ([entry("S", "a"), entry("S", "b")], [entry("S", "c"), entry("S", "d")], {}),
        ([entry("Ada", "x")], [entry("Bo", "x")], {}),
        ([entry("Ana Silva", "x")], [entry("Ana Souza", "x")], {}),
        ([entry("Student 1", "x")], [entry("Student 2", "x")], {}),
        ([entry("Ada Reed", "x")], [entry("Ada M. Reed", "x")], {0: 0}),
        ([entry("Ada Read", "x", id="1")], [entry("Ada Reed", "y", id="1")], {0: 0}),
        ([entry("Ada", "x", id="1")], [entry("Bo", "y", id="1")], {}),
        ([entry("Ada", "x", id="1")], [entry("Bo", "x", id="1")], {}),
        ([entry("Kim", "x", id="1", email="a@x")], [entry("Kim", "x", id="2", email="b@x")], {}),
        ([entry("Ada Reed", "x", id="20261")], [entry("Ada Stone", "y", id="20261")], {0: 0}),
        ([entry("ada/p", "git.example/ada/p")], [entry("Okafor", "git.example/ada/p")], {0: 0}),
        ([entry("S", "a", id="1")], [entry("S", "b", id="2")], {}),
        ([entry("A", "a", id="1"), entry("B", "b", id="2")], [entry("B", "b", id="1")], {0: 1}),
    ],
)
def test_students_find_their_own_seats_and_never_anothers(before, after, students):
    earlier = [Student(id=str(at), position=at, entry=one) for at, one in enumerate(before)]
    assert {at: student.position for at, student in find_students(after, earlier).items()} == students


def test_an_edited_roster_keeps_verdicts_and_overrides_even_through_an_absence(store, safe, unsafe):
    record = graded_class(store, [entry("Ada", safe), entry("Bo", safe), entry("Cy", unsafe / "typo")])
    docket_id, (ada, bo, _) = record.docket.id, record.students
    override_score(store, bo.hearing.id, "history", 5, "Seen in class")

    remarks = enrol(store, docket_id, Intake([entry("Cy", unsafe), entry("Ada", safe), entry("Dee", safe)])).remarks
    assert [remark.split(".")[0] for remark in remarks] == [
        "Dee was added to the class",
        "Bo is no longer on the roster",
    ]
    students = hear_class(store, docket_id).students
    assert (overall(students), students[1].hearing.id) == ([2.0, 4.0, 4.0], ada.hearing.id)

    enrol(store, docket_id, Intake([entry("Bo", safe, commit="main")]))
    assert overall(hear_class(store, docket_id).students) == [5.0]


def test_a_new_rubric_keeps_overrides_and_earlier_verdicts_and_needs_no_source(store, safe):
    record = graded_class(store, [entry("Ada", safe), entry("No link")])
    first = record.students[0].hearing.id
    override_score(store, first, "history", 1, "Squashed")
    safe.rename(safe.with_name("gone"))
    regrade(store, record.docket.id, rubric_of(HISTORY | {"weight": 3}, SAFETY))
    assert overall(hear_class(store, record.docket.id).students) == [2.0, None]
    assert store.hearings.verdict(first).overall_score == 3.0


def test_an_uploaded_report_stays_until_another_is_given(store, safe):
    def intake(text):
        return Intake(
            [entry("Ada", safe)], match_reports(reports_in_zip("r", zipped([("ada.md", text)])), [entry("Ada")])
        )

    docket_id = open_class(store, intake("First"))
    first = hear_class(store, docket_id).students[0].hearing.id
    enrol(store, docket_id, Intake([entry("Ada", safe)]))
    assert store.dockets.students(docket_id)[0].hearing.id == first
    enrol(store, docket_id, intake("Second"))
    assert store.hearings.request(store.dockets.students(docket_id)[0].hearing.id).report.data == b"Second"


def test_a_report_whose_file_was_not_kept_for_its_secret_still_counts(store, safe, tmp_path):
    report = tmp_path / "ada.pdf"
    new_pdf(f"My key is below.\n\n{KEY}").output(report)
    docket_id = graded_class(store, [entry("Ada", safe, report=str(report))]).docket.id
    report.unlink()
    enrol(store, docket_id, Intake([entry("Ada", safe, report=str(report), commit="main")]))
    (student,) = hear_class(store, docket_id).students
    assert (student.cause, student.hearing.request.commit) == ("", "main")
    assert "[secret]" in store.hearings.submission(student.hearing.id).report.pages[0].text


def test_a_shared_server_reads_no_path(store, safe, tmp_path):
    (tmp_path / "private.md").write_text("Not for students")
    entries = [entry("Ada", safe), entry("Bo", "https://git.example/bo/p", report=str(tmp_path / "private.md"))]
    ada, bo = store.dockets.students(open_class(store, Intake(entries, access=Access((), frozenset({"git.example"})))))
    assert (ada.hearing, bo.hearing.request.report) == (None, None)
    assert "reads no path" in ada.cause
    assert "reads no path" in bo.cause


def test_no_token_is_stored_even_from_a_link_that_is_wrong(store):
    links = ["https://me:s3cret@git.example/a/p", "ftp://me:s3cret@git.example/p", "see https://s3cret@git.example/a/p"]
    open_class(store, [entry("Ada", link, report=link) for link in links])
    assert not any(b"s3cret" in file.read_bytes() for file in store.database.path.parent.glob("*.sqlite*"))


def test_deleting_a_class_leaves_nothing_of_it(store, safe):
    record = graded_class(store, [entry("Ada", safe)])
    override_score(store, record.students[0].hearing.id, "history", 1, "Squashed")
    store.delete_docket(record.docket.id)
    tables = ("dockets", "seats", "hearings", "blobs", "corrections")
    assert [table for table in tables if store.database.run(f"SELECT 1 FROM {table}")] == []
