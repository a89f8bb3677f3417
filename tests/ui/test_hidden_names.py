"""Hide names, in a class's Review tab."""

import pytest
from playwright.sync_api import expect

from courtroom.hearing.settle import comment
from courtroom.store import Store
from tests.support.browser import open_page, settled
from tests.support.classes import entry, graded_class
from tests.support.hearings import criterion, rubric_of, small_repository
from tests.support.pages import run_page, text_of
from tests.support.repositories import commit

THEORY = criterion("theory", target_artifact="pdf_report")
LICENCE = criterion("licence", {"id": "licence", "probe": "file", "value": "docs/*"})


def class_of_one(tmp_path, files, dimension):
    repository = small_repository(tmp_path / "work")
    commit(repository, files, "Add the papers")
    return graded_class(Store(), [entry("Ada Lovelace", repository)], rubric_of(dimension))


def review(record, **parameters):
    return run_page("pages/30_Docket.py", docket=record.docket.id, tab="Review", **parameters)


@pytest.mark.parametrize(
    ("path", "dimension"),
    [
        ("reports/alove99_final_report.pdf", THEORY),
        ("docs/Lovelace_Ada2.txt", LICENCE),
        ("docs/adalovelace-notes.txt", LICENCE),
    ],
)
def test_a_name_in_a_files_name_is_hidden(tmp_path, path, dimension):
    record = class_of_one(tmp_path, {path: "%PDF-1.7 cut short"}, dimension)
    assert path.partition("/")[2] in text_of(review(record))
    shown = text_of(review(record, names="hidden"))
    assert "Student 1" in shown and "[hidden]" in shown
    assert "alove99" not in shown and "lovelace" not in shown.lower()


def test_a_comment_that_names_the_student_is_not_rewritten(tmp_path):
    record = class_of_one(tmp_path, {"docs/notes.txt": "Notes"}, LICENCE)
    comment(Store(), record.students[0].hearing.id, "Well done, Ada Lovelace.", "licence")
    assert review(record, names="hidden").text_area[0].value == "Well done, Ada Lovelace."


@pytest.mark.browser
def test_the_switch_outlasts_a_reload_and_another_page(server, page, tmp_path):
    students = [entry("Ada Lovelace", small_repository(tmp_path / "work"))]
    page.goto(server.address("Docket", docket=graded_class(server.store, students).docket.id, tab="Review"))
    page.get_by_text("Hide names").click()
    hidden = page.get_by_role("heading", name="Student 1")
    expect(hidden).to_be_visible()
    page.reload()
    expect(hidden).to_be_visible()

    open_page(page, "Past hearings")
    page.get_by_test_id("stSidebar").get_by_role("link", name="Docket").click()
    page.get_by_role("tab", name="Review").click()
    expect(hidden).to_be_visible()
    settled(page)
    page.reload()
    expect(hidden).to_be_visible()

    page.get_by_text("Hide names").click()
    expect(page.get_by_role("heading", name="Ada Lovelace")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Ada Lovelace")).to_be_visible()
