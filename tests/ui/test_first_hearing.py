"""From the form to a verdict, as an instructor goes."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from courtroom.intake.samples import sample_repository
from tests.support.browser import choose, downloaded, heatmap_cells, open_page, press, settled, upload
from tests.support.git_server import git_server
from tests.support.hearings import SHELL_TOOL, rubric_json, small_repository
from tests.support.repositories import git, write_files

pytestmark = pytest.mark.browser


@pytest.fixture
def host(tmp_path):
    with git_server(tmp_path / "host") as host:
        yield host


def open_form(page, server, link=""):
    page.goto(server.address())
    page.get_by_role("textbox", name="Repository link").fill(link)
    settled(page)


def test_a_link_and_a_pdf_become_a_verdict_with_every_view(page, server, host, tmp_path):
    sample = sample_repository("flawed")
    link, commit = host.publish(sample), git(sample, "rev-parse", "HEAD")
    git(tmp_path, "clone", "--quiet", sample, "work")
    report = (tmp_path / "work/reports/final_report.pdf").rename(tmp_path / "handed_in.pdf")
    open_form(page, server, f"  {link}/tree/main ")
    upload(page, "Report", report)
    press(page, "Start the hearing")

    banner = page.locator(".banner")
    expect(banner.get_by_role("heading")).to_have_text("For the prosecution")
    expect(banner).to_contain_text("It is not a probability")
    expect(banner).to_contain_text("rule bench")
    expect(page.locator(".particulars")).to_contain_text("handed_in.pdf")
    expect(page.locator(".factors h3")).to_have_text(["For the defense", "For the prosecution", "Neutral"])
    verdict = downloaded(page, "Download")
    assert "student/project" in verdict and commit in verdict and "Remediation plan" in verdict
    page.get_by_role("tab", name="Scores").click()
    expect(page.locator(".steps:visible")).to_have_count(10)
    page.get_by_role("tab", name="Remediation").click()
    expect(page.get_by_role("heading", name="src/tools/repo_tools.py")).to_be_visible()
    page.get_by_role("tab", name="Export").click()
    expect(page.get_by_role("heading", name="Executive summary")).to_be_visible()
    assert json.loads(downloaded(page, "Download the JSON"))["submission"]["commit"] == commit

    open_page(page, "Disagreements")
    expect(heatmap_cells(page)).to_have_count(60)
    expect(page.get_by_text("A security finding limits this criterion")).to_be_visible()

    open_page(page, "Judges")
    page.get_by_role("radio", name="Safe tool engineering").click()
    expect(page.locator(".opinion h3")).to_have_text(["Prosecutor", "Defense", "Tech Lead"])
    page.locator(".opinion.Prosecutor").get_by_role("button", name="through a shell").click()
    expect(page.locator(".cited-fact:visible .line.cited")).to_contain_text(re.compile("os.system|shell=True"))
    page.keyboard.press("Escape")

    open_page(page, "Evidence")  # The criterion comes along.
    pinned = page.locator(".fact").filter(has_text="through a shell").first.get_by_role("link")
    expect(pinned).to_have_attribute("href", re.compile(rf"/blob/{commit}/src/tools/repo_tools.py#L\d+$"))
    page.get_by_role("radio", name="Architecture diagram").click()
    expect(page.get_by_alt_text("The diagram in the report")).to_be_visible()
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text("START")
    press(page, "See page")
    expect(page.get_by_role("dialog").get_by_alt_text(re.compile(r"Page \d of the report"))).to_be_visible()


def test_a_sample_is_one_click_away(page, server):
    page.goto(server.address())
    press(page, "A strong submission")
    expect(page.locator(".banner h2")).to_have_text("For the defense")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_contain_text("strong-sample")


def test_a_zip_is_heard_with_an_uploaded_rubric_and_test_results(page, server, tmp_path):
    archive = shutil.make_archive(tmp_path / "work", "zip", write_files(tmp_path / "files", {"main.py": SHELL_TOOL}))
    write_files(tmp_path, {"small.json": rubric_json(), "junit.xml": '<testsuite><testcase name="runs"/></testsuite>'})
    open_form(page, server)
    press(page, "Start the hearing")
    expect(page.get_by_role("alert")).to_contain_text("Paste the repository's link first.")
    choose(page, "Rubric", "of my own")
    upload(page, "Rubric file", tmp_path / "small.json")
    page.get_by_text("More: a zip").click()
    upload(page, "A zip of the work", tmp_path / archive)
    upload(page, "Test results", tmp_path / "junit.xml")
    press(page, "Start the hearing")
    expect(page.get_by_role("heading", name="1 criterion waits for you")).to_be_visible()  # A zip has no history.
    expect(page.get_by_role("button", name="1 Safety")).to_be_visible()
    submission = server.store.hearings.submission(server.store.hearings.search("work.zip")[0].id)
    assert [case.passed for case in submission.test_results] == [True]


def test_a_private_repository_says_so_and_opens_with_a_token_that_is_kept_nowhere(page, server, host, tmp_path):
    link = host.publish(small_repository(tmp_path / "private"), "student/private")
    host.login = "oauth2:open-sesame-1234"
    open_form(page, server, link)
    press(page, "Start the hearing")
    expect(page.get_by_role("alert")).to_contain_text("private and needs your git login or a token")
    page.get_by_role("textbox", name="Access token").fill("open-sesame-1234")
    press(page, "Try again")
    expect(page.locator(".banner")).to_be_visible()
    assert "open-sesame" not in page.content()
    assert not [file for file in server.home.rglob("*") if file.is_file() and b"open-sesame" in file.read_bytes()]


def test_a_missing_model_is_explained_in_the_forms_own_words(page, server, model):
    page.goto(server.address())
    choose(page, "Bench", "Ollama")
    expect(page.get_by_text("is ready to run")).to_be_visible()
    settled(page)
    choose(page, re.compile(r"(^|\. )Model$"), "absent", typed=True)
    expect(page.get_by_text("name another under Model")).to_be_visible()
