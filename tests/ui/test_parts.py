"""The small pieces that pages are made of."""

from threading import Event

import pytest

from courtroom.errors import CourtroomError
from courtroom.intake.links import repository_name
from courtroom.records.request import Access, Login
from courtroom.ui.hearing.parts.progress import seconds_left
from courtroom.ui.hearing.parts.report_pages import around
from courtroom.ui.parts.credentials import access_for
from courtroom.ui.parts.excerpts import code_lines
from courtroom.ui.parts.wording import duration
from courtroom.ui.shell import background
from tests.support.waiting import wait_until


@pytest.mark.parametrize(
    ("repo", "name"),
    [
        ("https://github.com/ada/engine/tree/main/src", "ada/engine"),
        ("git@gitlab.com:course/ada/engine.git", "course/ada/engine"),
        ("/home/teacher/engine", "engine"),
        ("C:\\marking\\engine\\.git", "engine"),
        ("engine.zip", "engine.zip"),
    ],
)
def test_a_repository_has_a_short_name(repo, name):
    assert repository_name(repo) == name


def test_an_excerpt_keeps_its_line_numbers_and_marks_the_cited_line():
    lines = code_lines('\nnote = """<b>\n"""\nrun()\n', "src/tool.py:13", 10)
    assert [(line.number, line.cited) for line in lines] == [(10, False), (11, False), (12, False), (13, True)]
    assert "&lt;b&gt;" in lines[1].html


def test_an_excerpt_with_no_known_start_or_language_has_no_numbers():
    assert [(line.number, line.html) for line in code_lines("a < b", "notes.unheard-of", None)] == [(None, "a &lt; b")]


def test_a_passage_is_marked_in_a_report_without_pages_however_its_lines_break():
    assert around("Judges (all three) run…", "First. Judges (all\nthree) run at once.") == [
        "First. ",
        "Judges (all\nthree) run",
        " at once.",
    ]
    assert around("", "First.") == ["First."]


def test_the_time_left_is_told_only_once_there_is_a_pace():
    assert seconds_left(elapsed=40, cast=2, remaining=28) is None
    assert duration(seconds_left(elapsed=60, cast=6, remaining=24)) == "4 minutes"


def test_a_token_is_bound_to_the_host_of_the_link_and_keeps_the_servers_limits():
    shared = Access(allowed_hosts=frozenset({"git.example.edu"}))
    typed = access_for("https://git.example.edu/ada/engine", " secret ", shared)
    assert typed == Access((Login("git.example.edu", "oauth2", "secret"),), shared.allowed_hosts)
    assert access_for("https://ada:pw@git.example.edu/ada/engine", "", shared).logins[0].token == "pw"
    assert access_for("/a/folder", "secret", shared) == shared


def test_work_in_the_background_starts_once_and_can_be_stopped():
    runs, began = [], Event()

    def work(stop):
        runs.append(stop)
        began.set()
        stop.wait(60)

    background.start("twice", work)
    background.start("twice", work)
    assert began.wait(60) and background.is_running("twice")
    background.stop("twice")
    wait_until(lambda: not background.is_running("twice"))
    assert len(runs) == 1


def test_a_failure_in_the_background_keeps_its_cause():
    def work(stop):
        raise CourtroomError("The disk is full.")

    background.start("failing", work)
    wait_until(lambda: not background.is_running("failing"))
    assert background.failure("failing") == "The disk is full."
