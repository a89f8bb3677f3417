from datetime import timedelta

import pytest

from courtroom.records.report import Page, Report
from courtroom.records.submission import Commit
from tests.support.checks import finding, found
from tests.support.repositories import START
from tests.support.submissions import casefile_of

TEXT = """2.1 Methods and data

We chose five-fold cross-
validation. The latest model is small.

Limitations

One limitation is the sample. Another limitation is time.
"""


def reporting(text=TEXT, headings=("2.1 Methods and data", "Limitations"), **fields):
    page = Page(number=3, text=text, headings=headings, hidden_text="Ethics\n\nWe thought about ethics.")
    return casefile_of(report=Report(name="report.pdf", kind="pdf", pages=(page,), **fields))


def test_commits_are_counted_by_their_message_without_merges():
    messages = ["feat: add a cart", "Feat(api): add orders\n\nWith tests.", "Prefix the routes", "feat: merged"]
    commits = [
        Commit(sha=f"{n}abc", message=message, at=START + timedelta(n), merge=n == 3, added_lines={f"{n}.py": 1})
        for n, message in enumerate(messages)
    ]
    case = casefile_of(commits=commits)
    assert finding("commits", "feat*", case=case, at_least=2).excerpt.location == "commit:0abc"
    assert found("commits", "feat*", case=case, at_least=3) is False
    assert found("commits", "feat*", case=case, at_least=2, paths="1.py") is False
    assert (found("commits", "test", case=case), found("commits", "fix", case=case)) == (True, False)


@pytest.mark.parametrize("probe", ["commits", "report_section", "report_text"])
def test_what_was_not_handed_in_is_undetermined(probe):
    assert found(probe, "anything", {"a.py": "pass"}) is None


@pytest.mark.parametrize(
    ("probe", "value", "at_least", "expected"),
    [
        ("report_section", "method*", 1, True),
        ("report_section", ["Methods", "Limitation"], 2, True),
        ("report_section", "model", 1, False),
        ("report_section", "Ethics", 1, False),
        ("report_text", "cross-validation", 1, True),
        ("report_text", "*limitation is*", 2, True),
        ("report_text", "*limitation is*", 3, False),
        ("report_text", "sample*time", 1, True),
        ("report_text", "test", 1, False),
        ("report_text", "ethics", 1, False),
    ],
)
def test_headings_and_passages_count_unless_hidden(probe, value, at_least, expected):
    assert found(probe, value, case=reporting(), at_least=at_least) is expected


def test_a_title_that_is_not_set_as_a_heading_is_never_called_missing():
    assert found("report_section", "Limitations", case=reporting(headings=("2.1 Methods and data",))) is None
    plain = finding("report_section", "Limitations", case=reporting(headings=()))
    assert (plain.found, plain.excerpt.location) == (True, "report:3")
    assert plain.confidence < 0.8


def test_unread_pages_leave_a_miss_undetermined():
    assert found("report_text", "budget", case=reporting(unread_pages=2)) is None
