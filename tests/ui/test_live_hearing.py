"""A slow hearing, which the scripted model holds up for as long as a test likes."""

import pytest
from playwright.sync_api import expect

from courtroom.bench.asking import ATTEMPTS
from courtroom.intake.samples import sample_repository
from tests.support.browser import choose, click_cell, heatmap_cells, open_page, press, settled
from tests.support.hearings import HISTORY, file_hearing, hold_hearing, rubric_of, small_repository
from tests.support.model_server import Say, Status
from tests.support.waiting import wait_until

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
    half = ["1", "5", "4", "4 · dissent"] * 5  # Three scores and their variance, for five of the ten criteria.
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


def test_a_dissent_shows_as_soon_as_three_opinions_are_in_and_no_click_is_lost(page, server, model, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 800})
    rubric = rubric_of(*(HISTORY | {"id": f"part_{number}", "name": f"Part {number}"} for number in range(10)))
    hearing_id = file_hearing(server.store, small_repository(tmp_path / "work"), rubric, "ollama")
    model.allow(2)
    page.goto(server.address("Live hearing", hearing=hearing_id))
    press(page, "Resume")
    pane = page.locator(".st-key-live_opinions")
    expect(heatmap_cells(page)).to_have_text(["1", "5"])
    expect(page.locator(".dissent")).to_have_count(0)

    model.allow(6)
    expect(pane.locator(".dissent")).to_contain_text("The judges are 4 points apart: the Prosecutor gave 1")
    expect(pane.locator(".opinion.Prosecutor")).to_be_in_viewport()
    expect(page.locator(".dissents article")).to_have_count(2)
    for answers, (cell, name) in enumerate([(0, "Part 0"), (5, "Part 1")] * 3, 7):
        model.allow(answers)  # So that the heatmap is being drawn again.
        click_cell(page, cell)
        expect(pane.get_by_role("heading", level=2)).to_have_text(name)

    open_page(page, "Judges")
    expect(page.locator(".dissent")).to_contain_text("4 points apart")
    expect(page.get_by_text("The court is in session")).to_be_visible()
    model.allow()
    wait_until(lambda: server.store.hearings.verdict(hearing_id))  # Or it would go on asking during the next test.


def test_judges_who_abstained_are_asked_again_from_the_verdict(page, server, model, tmp_path):
    model.script = [Say("No opinion.")] * ATTEMPTS
    rubric = rubric_of(HISTORY | {"name": "Asked twice"})
    hearing_id, verdict = hold_hearing(server.store, small_repository(tmp_path / "work"), rubric, "ollama")
    assert len(verdict.abstentions) == 1
    page.goto(server.address("Verdict", hearing=hearing_id))
    press(page, "Ask the judges who abstained again")
    wait_until(lambda: not server.store.hearings.verdict(hearing_id).abstentions)
    expect(page.get_by_role("button", name="Ask the judges who abstained again")).to_have_count(0)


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
