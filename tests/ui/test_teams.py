"""Teams and extensions, in Chromium."""

import csv
import io
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, downloaded, press, settled
from tests.support.classes import entry, graded_class
from tests.support.hearings import SHELL_TOOL, small_repository
from tests.support.repositories import START, commit

pytestmark = pytest.mark.browser


def test_two_on_one_link_become_a_team_with_one_review_and_one_adjusted_member(server, page, tmp_path):
    work = small_repository(tmp_path / "work", SHELL_TOOL)
    commit(work, {"notes.md": "Later"}, minutes=24 * 60)
    record = graded_class(server.store, [entry("Ada", work), entry("Bo", work)], deadline=START + timedelta(hours=1))
    page.goto(server.address("Docket", docket=record.docket.id, tab="Roster"))
    expect(page.get_by_text("Commits after the deadline were left out")).to_be_visible()
    press(page, "Make them a team")
    expect(page.get_by_text("They are a team.")).to_be_visible()
    settled(page)

    page.get_by_text("Teams: who wrote what").click()
    choose(page, "Member", "Bo")
    page.get_by_role("spinbutton", name="Add, in % of full marks").fill("-10")
    press(page, "Adjust this member")
    expect(page.get_by_role("alert")).to_contain_text("Give a reason")
    page.get_by_role("textbox", name="Reason").fill("Absent for a month")
    press(page, "Adjust this member")
    expect(page.get_by_text("Saved the adjustment of Bo")).to_be_visible()

    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    expect(page.get_by_role("heading", name="Ada & Bo")).to_be_visible()
    expect(page.get_by_text("1 left to review")).to_be_visible()
    page.goto(server.address("Docket", docket=record.docket.id, tab="Export"))
    rows = csv.DictReader(io.StringIO(downloaded(page, "Points")))
    assert [(row["team"], row["percent"]) for row in rows] == [("Ada & Bo", "25"), ("Ada & Bo", "15")]
