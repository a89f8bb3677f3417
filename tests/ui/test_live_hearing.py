"""A slow hearing, which the scripted model holds up for as long as a test likes."""

import pytest
from playwright.sync_api import expect

from courtroom.intake.samples import sample_repository
from tests.support.browser import choose, click_cell, heatmap_cells, open_page, press, settled
from tests.support.hearings import small_repository
from tests.support.model_server import Status

pytestmark = pytest.mark.browser


def start_with_ollama(page, server, repository):
    page.goto(server.address())
    page.get_by_role("textbox", name="Repository link").fill(str(repository))
    choose(page, "Bench", "Ollama")
    expect(page.get_by_text("is ready to run llama3.2")).to_be_visible()
    press(page, "Start the hearing")


def test_the_heatmap_fills_in_and_nothing_is_lost_to_a_reload_a_page_switch_or_a_stop(page, server, model):
    model.allow(15)
    start_with_ollama(page, server, sample_repository("strong"))
    half = ["1", "5", "4", "4"] * 5  # Three scores and their variance, for five of the ten criteria.
    expect(heatmap_cells(page)).to_have_text(half)
    expect(page.locator(".milestones")).to_contain_text("15 of 30 opinions · about")
    expect(page.get_by_text("Model use: 15 calls")).to_be_visible()

    page.reload()
    expect(heatmap_cells(page)).to_have_text(half)
    click_cell(page, 0)
    expect(page.locator(".opinion.Defense")).to_contain_text("has weighed the evidence on Git history")

    open_page(page, "Evidence")
    expect(page.get_by_text("The court is in session")).to_be_visible()
    expect(page.get_by_role("heading", name="Commit timeline")).to_be_visible()

    open_page(page, "Live hearing")
    press(page, "Stop")
    expect(page.get_by_text("What was heard is saved")).to_be_visible()
    model.allow()
    press(page, "Resume")
    expect(page.locator(".banner")).to_contain_text("llama3.2 on Ollama")
    assert len(model.requests) == 31  # Only the call that was in flight is made again.


def test_a_model_that_refuses_us_stops_the_hearing_with_the_cause_and_no_score(page, server, model, tmp_path):
    model.script = [Status(404, "model 'llama3.2' not found")] * 3
    start_with_ollama(page, server, small_repository(tmp_path / "work"))
    expect(page.locator(".note.warn")).to_contain_text("llama3.2")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    open_page(page, "Verdict")
    expect(page.get_by_role("heading", name="There is no verdict yet")).to_be_visible()


def test_the_form_says_before_the_run_that_work_would_leave_the_machine(page, server):
    page.goto(server.address())
    settled(page)
    choose(page, "Bench", "Groq")  # It has no key here, so it is never contacted.
    expect(page.get_by_text("Students' work will leave this machine")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("GROQ_API_KEY")
