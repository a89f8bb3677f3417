"""Markup in a commit message, a file name, a rubric and a model's argument is shown, and does nothing."""

import pytest
from playwright.sync_api import expect

from courtroom.ui.hearing.verdict import TABS
from tests.support.browser import heatmap_cells, hover_over, open_page, requests_of, settled
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, hold_hearing, rubric_of
from tests.support.repositories import commit

pytestmark = pytest.mark.browser

MARKUP = "![x](beacon.png) <img src=beacon.png> <u>u</u> **b** __init__.py"
FILE_NAME = "![x](beacon.png) __init__.py"
NODE_NAME = 'a" image="beacon.png'
GRAPH = f"""
from langgraph.graph import START, StateGraph

builder = StateGraph(dict)
builder.add_node({NODE_NAME!r}, lambda state: state)
builder.add_edge(START, {NODE_NAME!r})
builder.compile()
"""


def assert_inert(page):
    settled(page)
    assert page.locator("img[src*=beacon], a[href$='beacon.png'], image[href*=beacon], u").count() == 0


def test_markup_is_shown_as_it_was_written_on_every_page(page, server, model, tmp_path):
    model.argument = f"The judge writes {MARKUP}"
    commit(tmp_path / "work", {FILE_NAME: SHELL_TOOL + GRAPH}, MARKUP)
    rubric = rubric_of(HISTORY, SAFETY | {"name": MARKUP}, criterion("graph", {"id": "graph.exists"}))
    hearing_id, _ = hold_hearing(server.store, tmp_path / "work", rubric, "ollama", student=MARKUP)
    requested = requests_of(page)

    page.goto(server.address("Evidence", hearing=hearing_id))
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    expect(page.locator(".passage.commit").first).to_contain_text(MARKUP)
    expect(hover_over(page.locator(".js-plotly-plot .point").first)).to_contain_text(MARKUP)
    page.get_by_role("radio", name="<img src=beacon.png>").click()
    expect(page.locator(".place").first).to_contain_text(FILE_NAME)
    assert_inert(page)
    page.get_by_role("radio", name="Graph").click()
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text(NODE_NAME)

    open_page(page, "Judges")
    expect(page.locator(".opinion.Defense")).to_contain_text(MARKUP)
    assert_inert(page)
    open_page(page, "Disagreements")
    expect(hover_over(heatmap_cells(page).first)).to_contain_text("<img src=beacon.png>")
    expect(page.locator(".ytick").nth(1)).to_contain_text("<img src=beacon.png> <u>u</u>")
    assert_inert(page)

    open_page(page, "Verdict")
    for tab in TABS:
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel", name=tab).locator(".court, button").first).to_be_visible()
        assert_inert(page)
    expect(page.locator(".st-key-card_preview")).to_contain_text(f"The judge writes {MARKUP}")
    open_page(page, "Past hearings")
    expect(page.locator(".hearing-row").first).to_contain_text(MARKUP)
    assert_inert(page)
    assert [address for address in requested if "beacon" in address] == []
