"""From a pasted assignment to a gradebook in the course's own points, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, downloaded, heatmap_cells, press, settled, upload
from tests.support.gradebooks import canvas, filled_canvas
from tests.support.repositories import commit
from tests.ui.rubric.test_rubric_page import field
from tests.ui.test_docket import open_tab

pytestmark = pytest.mark.browser

ASSIGNMENT = """# Harbour project

Build a small service, and explain it.

## Grading

- Container
  - 0 points: There is none
  - 20 points: There is a Dockerfile
- Write-up
  - 0 points: There is none
  - 5 points: It names the project
  - 20 points: It also gives the reasons for the design
"""


def test_pasted_text_becomes_a_gradebook_in_the_courses_points(page, server, tmp_path):
    commit(tmp_path / "ada", {"Dockerfile": "FROM python\n", "README.md": "# Tides\n\nThe service lists the tides.\n"})
    commit(tmp_path / "bo", {"README.md": "# Moorings\n"})
    (tmp_path / "roster.csv").write_text(f"student,repo\nAda,{tmp_path / 'ada'}\nBo,{tmp_path / 'bo'}\n")
    (tmp_path / "canvas.csv").write_text(canvas(("Ada", "1", ""), ("Bo", "2", "")))

    page.goto(server.address())
    page.get_by_role("link", name="Bring your rubric").click()
    field(page, "Paste the assignment's page").fill(ASSIGNMENT)
    press(page, "Read the rubric")
    expect(page.get_by_role("heading", name="40 points")).to_be_visible()
    press(page, "Create the rubric")

    field(page, "New criterion").fill("Tests")
    press(page, "Add the criterion")
    expect(page.get_by_text("44 points in all")).to_be_visible()
    press(page, "Remove the criterion")
    expect(page.get_by_text("40 points in all")).to_be_visible()

    choose(page, "Add a check of your own", "A file exists")
    field(page, "File names").fill("Dockerfile")
    field(page, "File names").blur()
    expect(page.locator(".rubric-row", has_text="file matching")).to_contain_text("Dockerfile")
    press(page.locator(".rubric-row", has_text="20 points"), "Edit")
    choose(page, "It needs all of these checks", "Dockerfile")
    expect(page.get_by_text("Needs:")).to_be_visible()

    page.goto(server.address("Docket", docket="new"))
    upload(page, "Roster", tmp_path / "roster.csv")
    expect(page.get_by_text("2 criteria, 40 points. With the rule bench, you score the 1 with no")).to_be_visible()
    press(page, "Grade the class")
    expect(heatmap_cells(page)).to_have_text(["20", "–", "–", "0", "–", "–"])

    open_tab(page, "Review")
    expect(page.get_by_role("heading", name="Ada")).to_be_visible()
    field(page, "Or any points").fill("13")
    press(page, "Set the score")
    expect(page.get_by_role("heading", name="Bo")).to_be_visible()
    press(page, "It names the project")
    expect(page.get_by_text("No flag is left")).to_be_visible()

    open_tab(page, "Export")
    upload(page, "downloaded from", tmp_path / "canvas.csv")
    choose(page, "Assignment", "Project")
    expect(page.get_by_role("spinbutton", name="Full marks")).to_have_value("40")
    expect(page.get_by_text("A 1 earns")).to_have_count(0)
    settled(page)
    expected = filled_canvas(("Ada", 0, "1", "", "33.00"), ("Bo", 1, "2", "", "5.00"))
    assert downloaded(page, "Download with 2 grades") == expected
