"""The instructor's last word."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_cell, downloaded, heatmap_cells, open_page, press, settled
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, hold_hearing, rubric_of, small_repository
from tests.support.model_server import Opine, Say
from tests.support.repositories import commit

pytestmark = pytest.mark.browser


def set_score(form, score, reason=""):
    form.get_by_role("radio", name=str(score), exact=True).click()
    form.get_by_role("textbox", name="Reason").fill(reason)
    press(form, "Set the score")


def overall(page):
    return page.locator(".overall b")


def test_a_click_on_a_cell_opens_its_opinions_with_false_citations_and_abstentions(page, server, model, tmp_path):
    model.script = [Opine()] * 3 + [Say("no JSON")] * 3 + [Opine({"cited_evidence": ["made.up"]})] * 3
    repository = small_repository(tmp_path / "work", SHELL_TOOL + "# A prompt that no other test has sent.\n")
    rubric = rubric_of(HISTORY | {"name": "Log"}, SAFETY | {"name": "Shells"})
    hearing_id, _ = hold_hearing(server.store, repository, rubric, "ollama")
    page.goto(server.address("Disagreements", hearing=hearing_id))
    expect(heatmap_cells(page).nth(3)).to_have_text("4 · dissent")
    expect(page.locator("article h3")).to_contain_text(["Log", "Shells"])  # The widest first.
    expect(page.get_by_text("The judges are 4 points apart: the Prosecutor gave 1")).to_be_visible()

    for _ in range(2):  # The same cell opens a second time.
        click_cell(page, 6)
        dialog = page.get_by_role("dialog")
        expect(dialog.locator(".opinion.Prosecutor")).to_contain_text("Abstained")
        expect(dialog.locator(".opinion.Defense")).to_contain_text("False citation")
        expect(dialog).not_to_contain_text("made.up")
        settled(page)
        press(dialog, "Close")
        expect(dialog).to_have_count(0)


def test_an_override_needs_a_reason_survives_a_rerun_shows_in_the_download_and_can_be_undone(page, server, tmp_path):
    hearing_id, _ = hold_hearing(server.store, small_repository(tmp_path / "work"))
    page.goto(server.address("Judges", hearing=hearing_id, criterion="history"))
    set_score(page, 5)
    expect(page.get_by_role("alert")).to_contain_text("Give a reason")
    set_score(page, 5, "The history is in an earlier repository.")
    expect(page.get_by_text("The overall score is now 5.0 of 5")).to_be_visible()

    open_page(page, "Verdict")
    press(page, "Hear again")
    page.get_by_text("Read it afresh").click()
    expect(page.get_by_role("textbox", name="Access token")).to_be_visible()
    press(page, "Start the hearing")
    page.wait_for_url(lambda url: "Verdict" in url and "hearing=" in url and hearing_id not in url)
    expect(overall(page)).to_have_text("5.0")
    settled(page)
    assert "The history is in an earlier repository." in downloaded(page, "Download")

    page.get_by_role("tab", name="Your decisions").click()
    press(page, "Undo")
    expect(page.locator(".decision")).to_contain_text("Undone")
    page.get_by_role("tab", name="Chief Justice").click()
    expect(overall(page)).to_have_text("4.0")


def test_correcting_a_fact_lifts_the_cap_and_offers_to_ask_the_model_again(page, server, model, tmp_path):
    model.scores = 5
    repository = small_repository(tmp_path / "work", SHELL_TOOL)
    hearing_id, before = hold_hearing(server.store, repository, rubric_of(SAFETY), "ollama")
    assert before.criteria[0].security_capped
    page.goto(server.address("Evidence", hearing=hearing_id))
    press(page, "Correct it")
    page.get_by_role("textbox", name="Reason").fill("That line is never reached.")
    press(page, "Save the correction")
    expect(page.locator(".fact").first).to_contain_text("Corrected by you")
    expect(page.locator(".criterion .score")).to_have_text("5")

    asked = len(model.requests)
    press(page, "Ask the judges again")
    model.wait_for(asked + 3)
    expect(page.locator(".note")).to_have_count(0)
    assert len(model.requests) == asked + 3


def test_what_waits_for_the_instructor_shows_its_passages_and_is_settled_in_one_step(page, server, tmp_path):
    repository = small_repository(tmp_path / "work")
    commit(repository, {"README.md": "# Usage\n\nInstallation takes one command, and the usage is explained here.\n"})
    by_hand = criterion("manual", manual=True, points=8, success_pattern="Installation and usage are explained.")
    on_report = criterion("theory", {"id": "report.metacognition"}, target_artifact="pdf_report", points=2)
    hearing_id, _ = hold_hearing(server.store, repository, rubric_of(by_hand, on_report), search_report=False)
    page.goto(server.address("Verdict", hearing=hearing_id))
    expect(overall(page)).to_have_text("1.0 and 5.0")
    press(page, "Count the report as not handed in")
    expect(page.get_by_role("heading", name="1 criterion waits for you")).to_be_visible()
    settled(page)

    press(page, "Score it")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Installation takes one command")
    dialog.get_by_role("button", name=re.compile(r"^4\b")).click()
    expect(page.locator(".banner")).to_contain_text("6 of 10 points")


def test_a_flag_is_cleared_in_a_dialog_that_follows_the_theme_and_a_comment_reaches_the_student(page, server, tmp_path):
    hearing_id, _ = hold_hearing(server.store, small_repository(tmp_path / "work", SHELL_TOOL))
    page.goto(server.address("Verdict", hearing=hearing_id))
    expect(page.get_by_text("flagged for your review")).to_be_visible()
    page.emulate_media(color_scheme="dark")
    press(page, "1 Safety")
    expect(page.get_by_role("dialog").locator(".opinion").first).to_have_css("color-scheme", "dark")
    press(page, "Keep 1")
    expect(page.get_by_text("flagged for your review")).to_have_count(0)

    page.get_by_role("tab", name="Your decisions").click()
    page.get_by_role("textbox", name="Comment").fill("Come and see me about the shell call.")
    press(page, "Save the comment")
    expect(page.locator(".decision")).to_have_count(2)
    settled(page)
    assert "Come and see me about the shell call." in downloaded(page, "Download")
