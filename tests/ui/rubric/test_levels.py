"""A course's own scale in the editor, in Chromium."""

import pytest
from playwright.sync_api import expect

from courtroom.records.rubric import rubric_from
from tests.support.browser import choose, press, settled
from tests.support.hearings import criterion, rubric_of
from tests.support.waiting import wait_until
from tests.ui.rubric.test_rubric_page import field, open_saved

pytestmark = pytest.mark.browser


def test_a_criterion_is_given_levels_with_their_points_words_and_needs(page, server):
    check = {"id": "docker", "goal": "There is a Dockerfile", "probe": "file", "value": "Dockerfile"}
    saved = open_saved(page, server, rubric_of(criterion("container", check, points=2, levels={"1": "None."})))
    press(page, "Give it levels of your own")
    press(page, "Add a level")
    expect(field(page, "Worth, in points")).to_have_value("3")
    for label, typed in {"Worth, in points": "7.5", "Label": "Good", "What work at this level": "It builds."}.items():
        field(page, label).fill(typed)
        field(page, label).blur()
        wait_until(lambda typed=typed: typed in map(str, saved()["dimensions"][0]["scale"][-1].values()))
        settled(page)
    choose(page, "It needs all of these checks", "There is a Dockerfile")
    expect(page.get_by_text("Needs: There is a Dockerfile")).to_be_visible()
    expect(page.get_by_text("7.5 points in all.")).to_be_visible()

    (edited,) = rubric_from(saved()).dimensions
    levels = [(level.points, level.label, level.text, level.needs) for level in edited.scale]
    assert levels == [(0, "", "None.", ()), (2, "", "", ()), (7.5, "Good", "It builds.", ("docker",))]
