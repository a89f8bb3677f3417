"""Checks of which any one is enough, in Chromium."""

import pytest
from playwright.sync_api import expect

from courtroom.records.rubric import rubric_from
from tests.support.browser import choose
from tests.support.hearings import criterion, rubric_of
from tests.support.waiting import wait_until
from tests.ui.rubric.test_rubric_page import open_saved

pytestmark = pytest.mark.browser


def test_alternatives_are_chosen_among_the_checks_above(page, server):
    checks = [{"id": tool, "probe": "text", "value": f"{tool} run"} for tool in ("make", "docker", "npm")]
    saved = open_saved(page, server, rubric_of(criterion("running", *checks, target_artifact="readme")))
    choose(page, "Add a check of your own", "At least one of several checks is met")
    expect(page.get_by_text("At least one of these: Has 1 line of the README holding docker run")).to_be_visible()
    choose(page, "Any one of these is enough", "make run")
    wait_until(lambda: len(saved()["dimensions"][0]["checks"][-1]["any_of"]) == 3)
    assert rubric_from(saved()).dimensions[0].checks[-1].any_of == ("docker", "npm", "make")
