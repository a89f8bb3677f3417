"""Links, tabs, the list and the comparison."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, open_page, press
from tests.support.classes import entry, graded_class
from tests.support.hearings import SHELL_TOOL, hold_hearing, small_repository
from tests.support.repositories import commit

pytestmark = pytest.mark.browser


def test_two_tabs_keep_their_own_hearings(page, server, tmp_path):
    tabs = {"ada": page, "brian": page.context.new_page()}
    for name, tab in tabs.items():
        hearing_id, _ = hold_hearing(server.store, small_repository(tmp_path / name))
        tab.goto(server.address("Verdict", hearing=hearing_id))
        expect(tab.locator(".banner")).to_be_visible()
    for name, tab in tabs.items():
        tab.bring_to_front()
        open_page(tab, "Past hearings")
        open_page(tab, "Judges")
        tab.reload()
        expect(tab.get_by_role("heading", level=1)).to_have_text(f"Judges {name}")


def test_a_hearing_is_found_by_search_and_deleted_only_once_confirmed(page, server, tmp_path):
    hold_hearing(server.store, small_repository(tmp_path / "other"))
    hearing_id, _ = hold_hearing(server.store, small_repository(tmp_path / "work"), student="Zofia Quill")
    page.goto(server.address("Past hearings"))
    page.get_by_placeholder("Search by student").fill("quill")
    expect(page.locator(".hearing-row")).to_have_count(1)
    press(page, "Delete")
    press(page, "Keep it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert server.store.hearings.find(hearing_id)

    press(page, "Delete")
    press(page, "Delete for good")
    expect(page.get_by_role("heading", name="No hearing matches")).to_be_visible()
    page.goto(server.address("Verdict", hearing=hearing_id))
    expect(page.get_by_role("heading", name="There is no such hearing")).to_be_visible()


def test_an_interim_and_a_final_hand_in_are_compared_fact_by_fact(page, server, tmp_path):
    repository = small_repository(tmp_path / "improving", SHELL_TOOL)
    interim, _ = hold_hearing(server.store, repository)
    commit(repository, {"main.py": "import subprocess\n\nsubprocess.run(['git', 'status'])\n"}, "Drop the shell call")
    final, _ = hold_hearing(server.store, repository)
    page.goto(server.address("Verdict", hearing=final))
    open_page(page, "Compare")
    safety = page.get_by_role("row").filter(has_text="Safety")
    expect(safety).to_contain_text("+4")
    safety.get_by_text("1 fact differs").click()
    expect(safety.get_by_role("listitem")).to_contain_text("found → not found")
    assert f"first={interim}" in page.url and f"second={final}" in page.url


def test_the_kept_copy_is_judged_by_another_bench_once_the_repository_is_gone(page, server, model, tmp_path):
    repository = small_repository(tmp_path / "vanishing")
    hearing_id, _ = hold_hearing(server.store, repository)
    repository.rename(tmp_path / "elsewhere")
    page.goto(server.address("Verdict", hearing=hearing_id))
    press(page, "Hear again")
    choose(page, "Bench", "Ollama")
    expect(page.get_by_text("is ready to run")).to_be_visible()
    press(page, "Start the hearing")
    expect(page.locator(".banner")).to_contain_text("llama3.2 on Ollama")
    expect(page.locator(".scorecard button")).to_have_count(2)  # Under the rubric that it had.


def test_a_list_is_not_shown_before_its_styles(server, page, tmp_path):
    graded_class(server.store, [entry("Ada", small_repository(tmp_path / "a"))])
    held = []
    page.route("**/Html.*.js", lambda route: held.append(route))
    page.goto(server.address("Past hearings"))
    row = page.locator("[data-press]").first
    expect(row).to_be_attached()
    expect(row).to_be_hidden()
    held[0].continue_()
    expect(row).to_be_visible()
