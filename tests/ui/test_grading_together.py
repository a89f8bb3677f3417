"""Review in a browser: grading by hand, settling a group, and two graders at once."""

import pytest
from playwright.sync_api import expect

from courtroom.export.feedback import feedback_markdown
from tests.support.browser import act_between_runs, dashboard, free_port, new_page, press, settled
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, SHELL_TOOL, criterion, rubric_of, small_repository
from tests.support.identity_provider import identity_provider, settings
from tests.support.repositories import commit

pytestmark = pytest.mark.browser
USAGE = criterion("usage", scale=[{"points": 0, "text": "No guide"}, {"points": 2, "text": "A guide that works"}])


def has_come_up(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    settled(page)
    page.wait_for_function("!document.querySelector('[class*=st-key-levels_]')?.getAnimations().length")


def numbers(record):
    return [student.scorecard.grades[0].number for student in record.reloaded().students]


def test_a_line_is_found_and_commented_on_and_a_key_picks_the_level(server, page, tmp_path):
    work = small_repository(tmp_path / "work")
    commit(work, {"README.md": "# Usage\n\nThis guide is short.\n", "lib/Ada.txt": "one\n<b>two</b> by Ada\n"})
    record = graded_class(server.store, [entry("Ada", work), entry("Bo", work)], rubric_of(USAGE))
    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    press(page, "README.md, line 1")
    expect(page.locator(".whole-file")).to_contain_text("This guide is short.")
    page.get_by_role("textbox", name="Search all files").fill("<B>two")
    page.keyboard.press("Enter")
    press(page, "lib/Ada.txt, line 2")
    expect(page.locator(".whole-file")).to_contain_text("<b>two</b> by Ada")
    page.get_by_text("Hide names").click()
    expect(page.locator(".whole-file")).to_contain_text("<b>two</b> by [hidden]")
    page.get_by_text("Hide names").click()
    has_come_up(page, "Ada")

    press(page, "Comment on line 2")
    page.get_by_role("textbox", name="Comment on this line").press_sequentially("0 tags here, please")
    press(page, "Pin it")
    expect(page.locator(".pin")).to_contain_text("lib/Ada.txt, line 2")
    has_come_up(page, "Ada")
    page.keyboard.press("2")
    has_come_up(page, "Bo")
    page.locator("body").dispatch_event("keydown", {"key": "2", "code": "Digit2", "keyCode": 50, "repeat": True})
    press(page, "0 tags here, please")
    expect(page.get_by_role("textbox", name="Comment")).to_have_value("0 tags here, please")
    assert numbers(record) == [2, None]
    assert "<b>two</b> by Ada\n```\n\n> 0 tags" in feedback_markdown(next(record.verdicts())[1])


def test_one_decision_settles_a_group_and_one_undo_takes_it_back(server, page, tmp_path):
    unsafe, safe = small_repository(tmp_path / "unsafe", SHELL_TOOL), small_repository(tmp_path / "safe")
    entries = [entry("Ada", unsafe), entry("Bo", safe), entry("Cyril", unsafe), entry("Di", unsafe)]
    record = graded_class(server.store, entries, rubric_of(SAFETY))
    page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
    page.get_by_role("radio", name="3").click()
    page.get_by_label("Reason").fill("We taught it this way")
    press(page, "Set the score")
    offer = page.locator(".st-key-card_alike")
    expect(offer).to_contain_text("Cyril and Di")
    expect(offer.locator(".code").first).to_contain_text("os.system")
    expect(page.get_by_role("heading", name="The same evidence, and different scores")).to_be_visible()

    press(page, "Give them 3 too")
    expect(page.get_by_text("No flag is left")).to_be_visible()
    has_come_up(page, "Bo")
    assert numbers(record) == [3, 5, 3, 3]
    page.reload()
    press(page, "Undo for the group")
    expect(page.get_by_text("2 left to review")).to_be_visible()
    assert numbers(record) == [3, 5, 1, 1]


def test_two_graders_at_once_never_overwrite_each_other_unseen(browser, tmp_path):
    port, emails = free_port(), ("kim@example.edu", "lee@example.edu")
    with identity_provider() as provider:
        secrets = settings(f"http://127.0.0.1:{port}", provider.url).replace("Teacher@example.edu", '", "'.join(emails))
        (tmp_path / "secrets.toml").write_text(secrets, encoding="utf-8")
        with dashboard(tmp_path, port=port) as server:
            work = small_repository(tmp_path / "work")
            record = graded_class(server.store, [entry("Ada", work), entry("Bo", work)], rubric_of(USAGE))
            kim, lee = pages = [new_page(browser), new_page(browser)]
            for page, email in zip(pages, emails, strict=True):
                provider.claims = {"email": email}
                act_between_runs(page)
                page.goto(server.address("Docket", docket=record.docket.id, tab="Review"))
                press(page, "Sign in")
                has_come_up(page, "Ada")

            kim.get_by_role("textbox", name="Comment").fill("Clear.")
            press(kim, "A guide that works")
            has_come_up(kim, "Bo")
            lee.get_by_role("textbox", name="Comment").fill("Too short.")
            press(lee, "No guide")
            expect(lee.get_by_text("Your score of 0 was not saved: kim@example.edu settled this")).to_be_visible()
            expect(lee.get_by_role("textbox", name="Comment")).to_have_value("Clear.\n\nToo short.")

            press(lee, "Split")
            for field in ("Graders", "Your part"):
                lee.get_by_role("spinbutton", name=field).fill("2")
                lee.keyboard.press("Enter")
                expect(lee.get_by_role("button", name=f"Part {1 + (field != 'Graders')} of 2")).to_be_visible()
            lee.keyboard.press("Escape")
            has_come_up(lee, "Bo")
            press(lee, "No guide")
            expect(lee.get_by_text("No flag is left")).to_be_visible()

            assert numbers(record) == [2, 0]
            logs = [[(one.kind, one.by[:3]) for one in verdict.corrections] for _, verdict in record.verdicts()]
            assert logs == [[("comment", "kim"), ("score", "kim"), ("comment", "lee")], [("score", "lee")]]
            for page in pages:
                page.context.close()
            assert "Traceback" not in server.log, server.log
