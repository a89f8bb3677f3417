import json
import re

import pytest
from playwright.sync_api import expect

from courtroom.docket.enrolment import Intake, enrol
from courtroom.hearing.conduct import hear
from courtroom.hearing.settle import override_score
from courtroom.records.rubric import document_of
from courtroom.records.verdict import BenchChoice
from courtroom.store.classes import Entry, Terms
from courtroom.store.rubrics import Rubrics
from tests.support.browser import (
    act_between_runs,
    choose,
    downloaded,
    finish_double_click,
    open_page,
    press,
    settled,
    upload,
)
from tests.support.checks import DRAFTED, PUBLISHED
from tests.support.hearings import (
    HISTORY,
    SAFETY,
    SHELL_TOOL,
    criterion,
    hold_hearing,
    rubric_of,
    scores,
    small_repository,
)
from tests.support.model_server import Say
from tests.support.repositories import commit, write_files
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser
SERVICE = "from fastapi import FastAPI as Web\n\napp = Web()\n\n\n@app.get('/stock')\ndef stock(): ...\n"


def field(page, label):
    return page.get_by_label(re.compile(f"^{re.escape(label)}")).locator("visible=true").first


def criterion_name(page):
    return page.get_by_label("Criterion", exact=True).first


def add_criterion(page, name):
    field(page, "New criterion").fill(name)
    press(page, "Add the criterion")
    expect(criterion_name(page)).to_have_value(name)
    settled(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def open_saved(page, server, rubric, **parameters):
    rubric_id = Rubrics(server.store.database).add(document_of(rubric))
    page.goto(server.address("Rubric", rubric=rubric_id, **parameters))
    settled(page)
    return lambda: Rubrics(server.store.database).get(rubric_id)


def test_a_rubric_is_built_in_forms_tried_used_changed_and_applied(page, server, tmp_path):
    commit(tmp_path / "shop", {"main.py": SERVICE})
    hold_hearing(server.store, tmp_path / "shop", student="Shop")
    page.goto(server.address("Rubric", rubric="new", tab="Start afresh"))
    field(page, "Name of the assignment").fill("Web week")
    press(page, "Create the rubric")

    add_criterion(page, "Routes")
    choose(page, "Add a check of your own", "uses a decorator")
    field(page, "Decorators").fill("fastapi.*.gte")
    press(page, "Try it")
    expect(page.get_by_text("No one matches")).to_be_visible()
    page.get_by_text("fastapi.FastAPI.get").click()
    expect(page.locator(".trial summary", has_text="Shop")).to_contain_text("main.py, line 6")
    add_criterion(page, "Manual")
    choose(page, "Add a ready-made check", "A README describes", typed=True)
    expect(page.get_by_text("forty words")).to_be_visible()
    add_criterion(page, "Leaks")
    choose(page, "Add a ready-made check", "A real key is committed", typed=True)
    expect(page.get_by_text("Must be false")).to_be_visible()
    press(page, "Add a limit")
    choose(page, "and all of these are false", "A README describes", typed=True)
    page.keyboard.press("Escape")
    expect(page.get_by_text("Choose at least one fact")).to_have_count(0)
    settled(page)

    press(page, "Grade a submission")
    field(page, "Repository link").fill(str(tmp_path / "shop"))
    press(page, "Start the hearing")
    expect(page.get_by_role("heading", level=1).first).to_contain_text("Verdict")
    (first,) = server.store.hearings.search("Web week")
    assert scores(server.store.hearings.verdict(first.id)) == {"routes": 5, "manual": 1, "leaks": 2}

    open_page(page, "Rubric")
    press(page, "Routes")
    expect(criterion_name(page)).to_have_value("Routes")
    page.get_by_label("Weight", exact=True).fill("4")
    open_tab(page, "Preview and regrade")
    expect(page.get_by_role("heading", name="1 of 1 score would move")).to_be_visible()
    expect(page.locator(".moves")).to_contain_text(re.compile(r"2\.7\s+3\.8\s+\+1\.1"))
    press(page, "Regrade 1 hearing")
    expect(page.get_by_role("heading", name="Regraded 1 of 1")).to_be_visible()
    assert [one.scorecard.overall_score for one in server.store.hearings.search("Web week")] == [3.8, 2.7]


def test_no_edit_is_lost_to_a_page_switch_or_a_reload_and_a_removal_can_be_undone(page, server):
    saved = open_saved(page, server, rubric_of(criterion("files", {"id": "mine", "probe": "file", "value": "a"})))
    press(page, "Edit and try")
    field(page, "File names").fill("*<b>x</b>*\n![a](http://example.org/a)")
    open_page(page, "Past hearings")
    open_page(page, "Rubric")
    criterion_name(page).fill("**Files**")
    wait_until(lambda: saved()["dimensions"][0]["name"] == "**Files**")
    page.reload()
    expect(page.get_by_role("button", name="**Files**")).to_be_visible()
    press(page, "Remove the criterion")
    expect(page.get_by_text("No criteria yet")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("*<b>x</b>*")).to_be_visible()
    settled(page)
    (check,) = json.loads(downloaded(page, "Download"))["dimensions"][0]["checks"]
    assert check["value"] == ["*<b>x</b>*", "![a](http://example.org/a)"]


def test_limits_are_read_in_words_and_edited_or_removed_one_at_a_time(page, server):
    limits = [
        {"when": {"mine": False}, "at_most": 1, "reason": "It is absent."},
        {"when": {"mine": True}, "at_most": 4, "reason": "It is there."},
    ]
    check = {"id": "mine", "goal": "Has a licence", "probe": "file", "value": "LICENSE"}
    saved = open_saved(page, server, rubric_of(criterion("two__bars", check, statutes=limits)))
    first, second = (page.locator(".rubric-row", has_text=f"At most {score}") for score in (1, 4))
    expect(first).to_contain_text("If false: Has a licence")
    press(second, "Edit")
    field(page, "Reason").fill("Reworded.")
    expect(second).to_contain_text("Reworded.")
    press(first, "Remove")
    expect(first).to_have_count(0)
    assert saved()["dimensions"][0]["statutes"] == [limits[1] | {"reason": "Reworded."}]


def test_a_slow_click_is_not_lost_to_the_redraw_that_it_causes(page, server):
    open_saved(page, server, rubric_of(criterion("files", {"id": "mine", "probe": "file", "value": "a"})))
    press(page, "Edit and try")
    field(page, "File names").fill("b")
    page.get_by_role("button", name="Close").click(delay=1500)
    expect(page.get_by_role("button", name="Edit and try")).to_be_visible()


def test_a_double_click_removes_one_check_and_the_keyboard_keeps_its_place(page, server):
    saved = open_saved(page, server, rubric_of(criterion("set", {"id": "general.readme"}, {"id": "history.commits"})))
    press(page.locator(".rubric-row"), "Remove")
    expect(page.locator(".rubric-row")).to_have_count(1)
    finish_double_click(page.locator(".rubric-row").get_by_role("button", name="Remove"))
    page.get_by_role("button", name="Edit and try").press("Enter")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    assert saved()["dimensions"][0]["checks"] == [{"id": "history.commits"}]


def test_a_late_press_on_a_list_that_is_gone_does_nothing(page, server):
    saved = open_saved(page, server, rubric_of(criterion("set", {"id": "general.readme"})))
    remove = page.locator(".rubric-row").get_by_role("button", name="Remove")
    report_press = remove.evaluate_handle("button => button.closest('.court').parentElement.onclick")
    button = remove.element_handle()
    remove.click()
    expect(page.locator(".rubric-row")).to_have_count(0)
    report_press.evaluate("(report, target) => report({ target, detail: 1 })", button)
    press(page, "Undo")
    expect(page.locator(".rubric-row")).to_have_count(1)
    assert saved()["dimensions"][0]["checks"] == [{"id": "general.readme"}]
    assert "Traceback" not in server.log


def test_a_list_of_values_is_saved_while_it_is_typed(page, server):
    saved = open_saved(page, server, rubric_of(criterion("files", {"id": "mine", "probe": "file", "value": "a"})))
    press(page, "Edit and try")
    field(page, "File names").fill("b\nc")
    wait_until(lambda: saved()["dimensions"][0]["checks"][0]["value"] == ["b", "c"])
    expect(field(page, "File names")).to_be_focused()


def test_a_second_tab_neither_rewords_the_wrong_limit_nor_undoes_the_others_work(page, server):
    limits = [{"when": {"history.commits": False}, "at_most": score, "reason": str(score)} for score in (1, 2, 3)]
    saved = open_saved(page, server, rubric_of(HISTORY | {"statutes": limits}))
    page.get_by_label("Weight", exact=True).fill("2")
    press(page.locator(".rubric-row", has_text="At most 2"), "Edit")
    expect(field(page, "Reason")).to_have_value("2")
    wait_until(lambda: saved()["dimensions"][0].get("weight") == 2)

    other = page.context.new_page()
    act_between_runs(other)
    other.goto(page.url)
    press(other.locator(".rubric-row", has_text="At most 1"), "Remove")
    expect(other.locator(".rubric-row", has_text="At most 1")).to_have_count(0)
    page.bring_to_front()
    field(page, "Reason").fill("Meant for the second.")
    expect(page.get_by_text("Another tab has changed this rubric")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert saved()["dimensions"][0]["statutes"] == limits[1:]


def test_a_class_is_previewed_regraded_and_scored_blind(page, server, tmp_path):
    store = server.store
    docket_id = store.dockets.open(Terms(name="Autumn", bench=BenchChoice(kind="rules")), rubric_of())
    repos = {"Ada": small_repository(tmp_path / "a"), "Bo": small_repository(tmp_path / "b", SHELL_TOOL)}
    enrol(store, docket_id, Intake([Entry(student=name, repo=str(repo)) for name, repo in repos.items()]))
    for student in store.dockets.students(docket_id):
        hear(store, student.hearing.id)
        override_score(store, student.hearing.id, "history", 2, "Rushed.")
    open_saved(page, server, rubric_of(HISTORY, SAFETY | {"weight": 3}), tab="Preview and regrade")
    expect(page.get_by_text("Nothing to compare yet")).to_be_visible()  # Its criteria are the class's, by chance.
    choose(page, "Whose scores?", "Autumn")
    expect(page.get_by_text("graded with another rubric, Small")).to_be_visible()
    expect(page.get_by_role("button", name="Regrade the class")).to_have_count(0)
    page.get_by_text("It is an edit of that one").click()
    press(page, "Regrade the class")
    expect(page.get_by_role("heading", name="Regraded 2 of 2")).to_be_visible()
    assert [student.scorecard.overall_score for student in store.dockets.students(docket_id)] == [4.3, 1.3]

    open_tab(page, "Calibrate")
    choose(page, "Which submissions?", "Autumn")
    expect(page.get_by_role("heading", name="submission 1 of 2")).to_be_visible()
    settled(page)
    page.get_by_role("radiogroup", name="History").get_by_text("5").click()
    press(page, "Finish and compare")
    expect(page.locator(".agreement")).to_contain_text("you 5, court 3")


def test_a_page_is_imported_beside_its_source_and_a_faulty_file_is_explained(page, server, tmp_path):
    write_files(tmp_path, {"bad.json": '{"dimension": []}'})
    page.goto(server.address("Rubric", rubric="new"))
    upload(page, "Or upload its file", tmp_path / "bad.json")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'dimensions'?")

    page.reload()
    listed = (
        "* Tests\n  * 0 points: None\n  * 3 points: All\n* Style (2 points)\n* Bonus (1 point)\n* Late work (-1 point)"
    )
    field(page, "Paste the assignment's page").fill(f"# Shop\n\nBuild `<b>`.\n\n{listed}")
    press(page, "Read the rubric")
    expect(page.get_by_role("heading", name="3 criteria, 5 points in all, and 1 more as a bonus")).to_be_visible()
    expect(page.get_by_role("region", name="Your page")).to_contain_text("Build <b>.")
    expect(page.locator(".source-line.left-out")).to_contain_text("Late work")
    expect(page.get_by_role("region", name="What was read")).to_contain_text("3 points. All")
    press(page, "Create the rubric")
    expect(criterion_name(page)).to_have_value("Tests")
    kept = next(iter(Rubrics(server.store.database).all().values()))
    assert "Build <b>." in kept["brief"]


def test_a_draft_is_kept_only_once_it_is_approved(page, server, model):
    model.script = [Say(json.dumps(DRAFTED))]
    before = Rubrics(server.store.database).all()
    page.goto(server.address("Rubric", rubric="new", tab="Draft with a model"))
    field(page, "Or its text").fill(PUBLISHED)
    choose(page, "Bench", "Ollama")
    press(page, "Draft the checks")
    expect(page.get_by_text("Container: Whether the image builds.")).to_be_visible()
    settled(page)
    assert Rubrics(server.store.database).all() == before
    press(page, "Approve and edit")
    expect(criterion_name(page)).to_have_value("Container")
    (kept,) = next(iter(Rubrics(server.store.database).all().values()))["dimensions"]
    assert [len(level.get("needs", ())) for level in kept["scale"]] == [0, 1, 2]
