"""What is saved is what was chosen, whatever has been reworded or deleted since it was drawn."""

import pytest
from playwright.sync_api import expect

from courtroom.store.rubrics import Rubrics
from tests.support.browser import choose, press, settled
from tests.support.hearings import criterion, rubric_of, small_repository
from tests.support.waiting import wait_until
from tests.ui.rubric.test_rubric_page import criterion_name, field, open_saved

pytestmark = pytest.mark.browser
LICENCE = {"id": "licence", "goal": "Has a licence", "probe": "file", "value": "LICENSE"}
NOTICE = {"id": "notice", "goal": "Has a notice", "probe": "file", "value": "NOTICE", "requires": "licence"}


def row(page, text):
    return page.locator(".rubric-row", has_text=text).first


def test_rewording_a_check_leaves_the_ids_in_an_open_limit(page, server):
    limit = {"when": {"licence": False}, "at_most": 2}
    saved = open_saved(page, server, rubric_of(criterion("legal", LICENCE, statutes=[limit])))
    press(row(page, "At most 2"), "Edit")
    press(page, "Edit and try")
    field(page, "What it shows").fill("Is licensed")
    expect(row(page, "At most 2")).to_contain_text("Is licensed")
    settled(page)
    choose(page, "and all of these are false", "A README describes", typed=True)
    wait_until(lambda: "general.readme" in saved()["dimensions"][0]["statutes"][0]["when"])
    assert saved()["dimensions"][0]["statutes"][0]["when"] == {"licence": False, "general.readme": False}


def test_undoing_a_rewording_leaves_the_id_of_a_prerequisite(page, server):
    saved = open_saved(page, server, rubric_of(criterion("legal", LICENCE, NOTICE)))
    press(row(page, "Has a licence"), "Edit and try")
    field(page, "What it shows").fill("Is licensed")
    expect(row(page, "Is licensed")).to_be_visible()
    press(row(page, "Has a notice"), "Edit and try")
    expect(field(page, "What it shows")).to_have_value("Has a notice")
    press(page, "Undo")
    expect(row(page, "Has a licence")).to_be_visible()
    settled(page)
    criterion_name(page).fill("Law")
    wait_until(lambda: saved()["dimensions"][0]["name"] == "Law")
    assert saved()["dimensions"][0]["checks"] == [LICENCE, NOTICE]


def test_an_editor_whose_rubric_was_deleted_opens_no_other_and_can_bring_it_back(page, server):
    rubrics = Rubrics(server.store.database)
    open_saved(page, server, rubric_of(criterion("other", LICENCE)))
    saved = open_saved(page, server, rubric_of(criterion("legal", LICENCE), criterion("second")))
    expect(criterion_name(page)).to_have_value("Legal")
    mine = saved()
    rubrics.delete(next(iter(rubrics.all())))
    criterion_name(page).fill("Law")
    expect(page.get_by_text("This rubric is not here")).to_be_visible()
    expect(criterion_name(page)).to_have_count(0)
    press(page, "Bring it back")
    expect(criterion_name(page)).to_have_value("Legal")
    assert [one["dimensions"][0]["id"] for one in rubrics.all().values()][:2] == ["legal", "other"]
    assert next(iter(rubrics.all().values())) == mine


def test_the_open_criterion_stays_open_when_it_moves_and_its_removal_elsewhere_is_told(page, server):
    rubrics = Rubrics(server.store.database)
    saved = open_saved(page, server, rubric_of(criterion("legal", LICENCE), criterion("second")))
    down = page.get_by_role("button", name="Down", exact=True)
    down.click()
    expect(down).to_be_disabled()
    expect(criterion_name(page)).to_have_value("Legal")
    settled(page)
    without = saved() | {"dimensions": saved()["dimensions"][:1]}
    rubrics.save(next(iter(rubrics.all())), without)
    criterion_name(page).fill("Law")
    expect(page.get_by_text("Another tab has changed this rubric")).to_be_visible()
    assert saved() == without


def test_a_rubric_that_was_deleted_after_it_was_chosen_gives_way_to_no_other(page, server, tmp_path):
    rubrics = Rubrics(server.store.database)
    open_saved(page, server, rubric_of(criterion("legal", LICENCE)))
    press(page, "Grade a submission")
    field(page, "Repository link").fill(str(small_repository(tmp_path / "work")))
    expect(page.get_by_text("1 criterion.")).to_be_visible()
    settled(page)
    before = len(server.store.hearings.search())
    rubrics.delete(next(iter(rubrics.all())))
    press(page, "Start the hearing")
    expect(page.get_by_text("has been deleted or renamed")).to_be_visible()
    settled(page)
    assert len(server.store.hearings.search()) == before
