import zipfile

import pytest

from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.paths import home
from courtroom.records.request import Attachment
from courtroom.records.verdict import BenchChoice
from tests.support.documents import new_pdf
from tests.support.hearings import file_hearing, hold_hearing, rubric_of, small_repository
from tests.support.intake import KEY

PROSE = f"The judges run side by side.\n\n{KEY}"
JUNIT = f"""<testsuite><testcase name="a"/><testcase name="b"><failure message="bad key {KEY}"/></testcase>
<testcase name="c"><skipped/><system-out>{KEY}</system-out></testcase></testsuite>"""


def pdf_with_key():
    pdf = new_pdf(PROSE)
    pdf.set_compression(False)
    return bytes(pdf.output())


REPORTS = [
    Attachment(name="report.md", data=PROSE.encode()),
    Attachment(name="report.pdf", data=pdf_with_key()),
    Attachment(name="unreadable.pdf", data=f"<html>{PROSE}".encode()),
]


@pytest.fixture
def repo(tmp_path):
    return small_repository(tmp_path / "repo")


def key_is_on_disk():
    return any(KEY.encode() in file.read_bytes() for file in home().glob("courtroom.sqlite*"))


def test_a_key_in_a_zip_is_not_kept(store, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("main.py", f'KEY = "{KEY}"')
    hold_hearing(store, "work.zip", archive=Attachment.read(tmp_path / "work.zip"))
    assert not key_is_on_disk()


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report.name)
def test_a_key_in_a_report_is_not_kept_and_reading_afresh_gives_the_same_report(store, repo, report):
    assert KEY.encode() in report.data
    hearing_id, _ = hold_hearing(store, repo, report=report)
    first = store.hearings.submission(hearing_id)
    for _ in range(2):
        earlier, request = hearing_id, store.hearings.request(hearing_id)
        hearing_id = open_hearing(store, request, rubric_of(), BenchChoice(kind="rules"))
        store.delete_hearing(earlier)
        hear(store, hearing_id)
        again = store.hearings.submission(hearing_id)
        assert (again.report, again.filing) == (first.report, first.filing)
        assert not key_is_on_disk()


def test_a_key_in_test_results_is_never_stored(store, repo):
    hearing_id = file_hearing(store, repo, junit=Attachment(name="r.xml", data=JUNIT.encode()))
    with pytest.raises(CourtroomError, match="not JUnit"):
        file_hearing(store, repo, junit=Attachment(name="r.xml", data=KEY.encode()))
    assert not key_is_on_disk()
    hear(store, hearing_id)
    results = [(case.name, case.passed, case.message) for case in store.hearings.submission(hearing_id).test_results]
    assert results == [("a", True, ""), ("b", False, "bad key [secret]"), ("c", None, "")]
