"""From Canvas's roster to posted grades."""

import pytest
from playwright.sync_api import expect

from courtroom.hearing.settle import override_score
from tests.support.browser import choose, press, settled
from tests.support.canvas_server import TOKEN, canvas_server
from tests.support.classes import entry, graded_class
from tests.support.git_server import git_server
from tests.support.hearings import SAFETY, rubric_of, small_repository
from tests.support.pages import SCRIPTS, run_page, text_of
from tests.support.waiting import wait_until

DOCKET = next(script for script in SCRIPTS if "Docket" in script)
REPORT = b"# Report\n\n" + b"The detectives gather evidence in parallel, and the judges then weigh it.\n" * 30


def give(page, label, text):
    field = page.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")
    settled(page)


@pytest.mark.parametrize("tab", ["Export", "Roster"])
def test_a_class_that_began_without_canvas_is_offered_none_of_it(store, tmp_path, monkeypatch, tab):
    monkeypatch.delenv("CANVAS_URL", raising=False)
    graded_class(store, [entry("Ada", small_repository(tmp_path / "ada"))], rubric_of(SAFETY))
    app = run_page(DOCKET, tab=tab)
    assert "Canvas" not in text_of(app) + " ".join(one.label for one in (*app.expander, *app.text_input))


@pytest.mark.browser
def test_from_canvass_roster_to_posted_grades(server, page, tmp_path):
    with canvas_server() as site, git_server(tmp_path / "host") as host:
        link = host.publish(small_repository(tmp_path / "work"))
        ada, _, cy = site.enrol("Ada Reed", "Owls"), site.enrol("Bo Stone", "Owls"), site.enrol("Cy Vale")
        for student in (ada, cy):
            site.hand_in(student, {"report.md": REPORT})
            site.hand_in(student, url=link)

        page.goto(server.address("Docket", docket="new"))
        page.get_by_text("Or take the roster from Canvas").click()
        give(page, "Address in Canvas", site.url)
        give(page, "Canvas token", TOKEN)
        choose(page, "Course", "Software Design")
        choose(page, "Assignment", "Project")
        press(page, "Take the roster")
        expect(page.get_by_role("heading", name="3 students")).to_be_visible()
        press(page, "Grade the class")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Project")
        docket_id = server.store.dockets.all()[0].id
        wait_until(lambda: all(student.scorecard for student in server.store.dockets.students(docket_id)))
        students = server.store.dockets.students(docket_id)
        for hearing in {student.hearing.id: student.hearing for student in students}.values():
            for grade in hearing.scorecard.grades:
                override_score(server.store, hearing.id, grade.criterion_id, 4, "Read by hand")
        assert [(one.title, one.report_name) for one in students] == [("Owls", "report.md")] * 2 + [
            ("Cy Vale", "report.md")
        ]

        page.goto(server.address("Docket", docket=docket_id, tab="Export"))
        give(page, "Canvas token", TOKEN)
        press(page, "Show the changes")
        expect(page.get_by_role("button", name="Post for 3 students")).to_be_visible()
        site.grade(cy, 12)
        press(page, "Post for 3 students")
        expect(page.get_by_text("Posted for 2 students.")).to_be_visible()
        press(page, "Show the changes")
        expect(page.get_by_text("There is nothing to post.")).to_be_visible()
        expect(page.get_by_text("Cy Vale (12.00 there, 30.00 here)")).to_be_visible()

    assert (site.scores(), list(map(len, site.comments()))) == ([30, 30, 12], [1, 1, 0])
    assert not any(TOKEN.encode() in path.read_bytes() for path in server.home.rglob("*") if path.is_file())
    assert not any(host.authorizations)
