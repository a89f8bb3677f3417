"""From a roster to a gradebook, in Chromium."""

import pytest
from playwright.sync_api import expect

from courtroom.bench.choice import choose_bench
from courtroom.hearing.settle import override_score
from tests.support.browser import (
    choose,
    click_cell,
    downloaded,
    finish_double_click,
    heatmap_cells,
    press,
    settled,
    upload,
)
from tests.support.classes import entry, graded_class, open_class
from tests.support.gradebooks import canvas, filled_canvas
from tests.support.hearings import SAFETY, SHELL_TOOL, criterion, rubric_json, rubric_of, small_repository

pytestmark = pytest.mark.browser


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
    settled(page)


def test_a_roster_is_graded_mended_reviewed_and_becomes_a_gradebook(server, page, tmp_path):
    safe, unsafe = small_repository(tmp_path / "safe"), small_repository(tmp_path / "unsafe", SHELL_TOOL)
    files = {
        "week 2.csv": f"Week 2;;\nNom;Repo;Repo\nAda Okafor;x;{safe}\nBo *Löf;x;{unsafe}\nCy Roe;x;{safe}-typo",
        "small.json": rubric_json(),
        "canvas.csv": canvas(("Okafor, Ada", "1", ""), ("Löf, Bo", "2", ""), ("Roe, Cy", "3", ""), ("Dee", "4", "")),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    page.goto(server.address("Docket", docket="new"))
    upload(page, "Roster", tmp_path / "week 2.csv")
    expect(page.get_by_text("Choose one for: Repository")).to_be_visible()
    choose(page, "Repository", "3. Repo")
    expect(page.get_by_role("heading", name="3 students")).to_be_visible()
    choose(page, "Rubric", "A file of my own")
    upload(page, "Rubric file", tmp_path / "small.json")
    press(page, "Grade the class")
    page.get_by_text("1 student could not be graded").click()
    expect(page.get_by_text("there is no such repository")).to_be_visible()
    expect(heatmap_cells(page)).to_have_text(["3", "5", "4.0", "3", "1 ⚑", "2.0", "failed"])

    open_tab(page, "Roster")
    page.get_by_label("Or paste the links").fill(f"Cy Roe {safe}")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("checkbox", name="Take 2 students out of the class")).not_to_be_checked()
    press(page, "Update and grade")
    expect(page.get_by_text("The roster is updated")).to_be_visible()
    expect(page.get_by_text("could not be graded")).to_have_count(0)

    open_tab(page, "Export")
    expect(page.get_by_text("1 flag is still unreviewed")).to_be_visible()
    open_tab(page, "Review")
    expect(page.get_by_role("heading", name="Bo *Löf")).to_be_visible()
    expect(page.get_by_text("1 left to review")).to_be_visible()
    expect(page.locator(".code").first).to_contain_text("os.system")
    page.get_by_role("radio", name="2").click()
    page.get_by_label("Reason").fill("He mended it in class")
    press(page, "Set the score")
    expect(page.get_by_role("heading", name="Ada Okafor")).to_be_visible()
    expect(page.get_by_text("No flag is left")).to_be_visible()

    open_tab(page, "Statistics")
    expect(page.get_by_text("Mean 3.5, median 4.0")).to_be_visible()
    open_tab(page, "Export")
    upload(page, "downloaded from", tmp_path / "canvas.csv")
    choose(page, "Assignment", "Project")
    expect(page.get_by_text("matched to nobody: Dee")).to_be_visible()
    expected = filled_canvas(
        ("Okafor, Ada", 0, "1", "", "30.00"), ("Löf, Bo", 1, "2", "", "15.00"), ("Roe, Cy", 2, "3", "", "30.00")
    )
    assert downloaded(page, "Download with 3 grades") == expected
    assert "Ada Okafor,,,75,complete" in downloaded(page, "Points")

    open_tab(page, "Scores")
    click_cell(page, 4)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Judges Bo *Löf")


def test_the_queue_moves_on_by_itself_and_can_hide_names(server, page, tmp_path):
    unsafe = small_repository(tmp_path / "unsafe", SHELL_TOOL)
    rubric = rubric_of(SAFETY, criterion("style", manual=True))
    record = graded_class(server.store, [entry(name, unsafe) for name in ("Ada", "Bo", "Cyril")], rubric)
    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    for name, button in (("Ada", "Skip"), ("Bo", "Accept 1"), ("Cyril", "Accept 1"), ("Ada", "Accept 1")):
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        settled(page)
        press(page, button)
    expect(page.get_by_text("No flag is left on this criterion")).to_be_visible()
    press(page, "Next criterion")
    expect(page.get_by_role("heading", name="Style")).to_be_visible()

    override_score(server.store, record.students[0].hearing.id, "style", 4, "From another process")
    page.get_by_text("Hide names").click()
    expect(page.get_by_text("2 left to review")).to_be_visible()
    expect(page.get_by_role("heading", name="Student ")).to_be_visible()
    expect(page.get_by_test_id("stMain")).not_to_contain_text("Cyril")


def test_the_queue_accepts_nobody_unseen_and_drops_nothing_that_was_entered(server, page, tmp_path):
    unsafe = small_repository(tmp_path / "unsafe", SHELL_TOOL)
    record = graded_class(server.store, [entry(name, unsafe) for name in ("Ada", "Bo", "Cyril")], rubric_of(SAFETY))
    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    page.get_by_role("textbox", name="Comment").fill("Come and see me.")
    press(page, "Accept 1")
    expect(page.get_by_role("heading", name="Bo", exact=True)).to_be_visible()
    expect(page.get_by_role("textbox", name="Comment")).to_be_empty()
    finish_double_click(page.get_by_role("button", name="Accept 1"))

    page.get_by_role("radio", name="2").click()
    press(page, "Accept 1")
    expect(page.get_by_role("alert")).to_contain_text("You chose 2")
    results = [server.store.hearings.verdict(student.hearing.id).criteria[0] for student in record.students]
    assert [(one.reviewed, one.comment) for one in results] == [(True, "Come and see me."), (False, ""), (False, "")]


def test_a_second_click_does_not_reach_the_next_student_and_skip_keeps_a_comment(server, page, tmp_path):
    unsafe = small_repository(tmp_path / "unsafe", SHELL_TOOL)
    record = graded_class(server.store, [entry(name, unsafe) for name in ("Ada", "Bo", "Cyril")], rubric_of(SAFETY))
    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    accept = page.get_by_role("button", name="Accept 1")
    settled(page)
    # Time stands still from here, 250 ms after the next form comes up, however busy the machine is.
    held = page.add_style_tag(content=".stFormSubmitButton { animation-play-state: paused !important; }")
    buttons = page.locator(".stFormSubmitButton")
    buttons.evaluate_all("buttons => buttons.flatMap(one => one.getAnimations()).forEach(one => one.finish())")
    accept.click()
    expect(page.get_by_role("heading", name="Bo", exact=True)).to_be_visible()
    settled(page)
    buttons.evaluate_all("buttons => buttons.flatMap(one => one.getAnimations()).forEach(one => one.currentTime = 250)")
    accept.click(force=True)
    held.evaluate("style => style.remove()")

    page.get_by_role("textbox", name="Comment").fill("Two things:\n- the shell call")
    press(page, "Skip")
    expect(page.get_by_role("heading", name="Cyril", exact=True)).to_be_visible()
    results = [server.store.hearings.verdict(student.hearing.id).criteria[0] for student in record.students]
    assert [one.reviewed for one in results] == [True, False, False]
    assert [one.comment for one in results] == ["", "Two things:\n- the shell call", ""]
    choose(page, "Student", "Bo")
    expect(page.locator(".as-typed")).to_have_js_property("innerText", "Two things:\n- the shell call")


def test_another_class_is_opened_from_the_menu(server, page, tmp_path):
    store, rows = server.store, [entry("Ada", small_repository(tmp_path / "a"))]
    other = graded_class(store, rows).docket
    store.dockets.amend(other.id, other.terms.model_copy(update={"name": "Spring *term*"}), rubric_of())
    page.goto(server.address("Docket", docket=graded_class(store, rows).docket.id))
    press(page, "Other classes")
    page.get_by_role("link", name="Spring *term*").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Spring *term*")


def test_a_model_run_names_its_calls_and_can_be_paused_and_resumed(server, page, model, tmp_path):
    model.allow(0)
    docket_id = open_class(server.store, [entry("Ada", small_repository(tmp_path / "a"))], bench=choose_bench("ollama"))
    page.goto(server.address("Docket", docket=docket_id))
    expect(page.get_by_text("up to about 6 calls to the model")).to_be_visible()
    press(page, "Resume")
    model.allow(2)
    expect(page.get_by_text("2 calls and 240 tokens so far")).to_be_visible()
    press(page, "Pause")
    expect(page.get_by_text("Paused, with 1 student")).to_be_visible()
    model.allow()
    press(page, "Resume")
    expect(heatmap_cells(page)).to_have_count(3)


def test_a_download_has_a_score_that_was_changed_after_its_page_was_drawn(server, page, tmp_path):
    record = graded_class(server.store, [entry("Ada", small_repository(tmp_path / "a"))], rubric_of(SAFETY))
    hearing_id = record.students[0].hearing.id
    (tmp_path / "canvas.csv").write_text(canvas(("Ada", "1", "")), encoding="utf-8")
    page.goto(server.address("Docket", docket=record.docket.id, tab="Export"))
    upload(page, "downloaded from", tmp_path / "canvas.csv")
    choose(page, "Assignment", "Project")
    expect(page.get_by_role("button", name="Download with 1 grade")).to_be_visible()
    settled(page)
    override_score(server.store, hearing_id, "safety", 2, "In another tab")
    assert "Ada,2.0,2," in downloaded(page, "Grades")
    assert "Section 1,10.00" in downloaded(page, "Download with 1 grade")

    page.goto(server.address("Verdict", hearing=hearing_id))
    settled(page)
    override_score(server.store, hearing_id, "safety", 3, "On second thoughts")
    assert "On second thoughts" in downloaded(page, "Download")


def test_hearing_a_student_again_or_deleting_the_hearing_says_what_it_means_for_the_class(server, page, tmp_path):
    record = graded_class(server.store, [entry("Ada", small_repository(tmp_path / "a"))])
    page.goto(server.address("Verdict", hearing=record.students[0].hearing.id))
    press(page, "Hear again")
    expect(page.get_by_role("dialog")).to_contain_text("The class and its exports keep the verdict")
    page.goto(server.address("Past hearings"))
    settled(page)
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("the hearing that counts in the class Week 2")
