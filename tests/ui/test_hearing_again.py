"""A second hearing keeps what the first was given, and reads what its form promises."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from courtroom.bench.choice import choose_bench
from courtroom.errors import CourtroomError
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.records.request import Attachment, Request
from tests.support.browser import press, settled
from tests.support.git_server import git_server
from tests.support.hearings import file_hearing, hold_hearing, rubric_of, small_repository
from tests.support.repositories import commit
from tests.support.waiting import wait_until

pytestmark = pytest.mark.browser


def next_hearing(page, server, earlier):
    press(page.get_by_role("dialog"), "Start the hearing")
    page.wait_for_url(lambda url: "hearing=" in url and earlier not in url)
    wait_until(lambda: server.store.hearings.search()[0].status == "done")
    return server.store.hearings.search()[0]


def test_changing_the_link_keeps_the_report_the_name_the_commit_and_the_rubric(page, server, tmp_path):
    first = commit(tmp_path / "work", {"main.py": "print(1)"}, "Begin the work")
    small_repository(tmp_path / "work")
    report = Attachment(name="final.md", data=b"# Report\n\nThe tool clones a repository, and reads it.")
    failed = file_hearing(server.store, tmp_path / "wrok", student="Ada", commit=first, report=report)
    with pytest.raises(CourtroomError):
        hear(server.store, failed)
    page.goto(server.address("Live hearing", hearing=failed))
    press(page, "Change the link")
    page.get_by_label("Repository link").fill(str(tmp_path / "work"))
    mended = next_hearing(page, server, failed)
    assert (mended.request.student, mended.filing.commit, mended.rubric_name) == ("Ada", first, "Small")
    assert server.store.hearings.request(mended.id).report.data == report.data


def test_reading_afresh_takes_in_new_commits_before_the_same_bench(page, server, model, tmp_path):
    first = commit(tmp_path / "work", {"main.py": "print(1)"}, "Begin the work")
    request = Request(repo=str(tmp_path / "work"), commit=first[:8], deadline=datetime(2099, 1, 1, tzinfo=UTC))
    earlier = open_hearing(server.store, request, rubric_of(), choose_bench("ollama"))
    hear(server.store, earlier)
    newest = commit(tmp_path / "work", {"main.py": "print(2)"}, "Finish the work")
    page.goto(server.address("Verdict", hearing=earlier))
    press(page, "Hear again")
    page.get_by_text("Read it afresh").click()
    expect(page.get_by_text("Leave out commits made after 1 Jan 2099")).to_be_visible()
    settled(page)
    later = next_hearing(page, server, earlier)
    assert later.filing.commit == newest
    assert later.bench == server.store.hearings.get(earlier).bench


def test_reading_afresh_goes_past_a_commit_that_the_link_names(page, server, tmp_path):
    first = commit(tmp_path / "work", {"main.py": "print(1)"}, "Begin the work")
    newest = commit(tmp_path / "work", {"main.py": "print(2)"}, "Finish the work")
    with git_server(tmp_path / "host") as host:
        earlier, verdict = hold_hearing(server.store, f"{host.publish(tmp_path / 'work')}/commit/{first}")
        page.goto(server.address("Verdict", hearing=earlier))
        press(page, "Hear again")
        page.get_by_text("Read it afresh").click()
        expect(page.get_by_label("Commit, branch or tag")).to_be_empty()
        settled(page)
        assert (verdict.submission.commit, next_hearing(page, server, earlier).filing.commit) == (first, newest)
