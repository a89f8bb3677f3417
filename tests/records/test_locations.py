import pytest

from courtroom.records.locations import link, parse_location
from courtroom.records.verdict import Filing


def filing(web_url="https://github.com/o/r", commit="abc123", folder=""):
    return Filing(repo="r", commit=commit, web_url=web_url, folder=folder)


@pytest.mark.parametrize(
    ("location", "kind", "label"),
    [
        ("src/graph.py:12", "file", "src/graph.py, line 12"),
        ("work.ipynb:cell 3", "file", "work.ipynb, cell 3"),
        ("odd:name.py:4", "file", "odd:name.py, line 4"),
        ("report.py:4", "file", "report.py, line 4"),
        ("README.md", "file", "README.md"),
        ("report:2", "report", "the report, page 2"),
        ("report", "report", "the report"),
        ("commit:0123456789abcdef", "commit", "commit 0123456"),
        ("", "nowhere", ""),
    ],
)
def test_a_location_has_a_plain_label(location, kind, label):
    place = parse_location(location)
    assert (place.kind, place.label) == (kind, label)


@pytest.mark.parametrize(
    ("host", "file", "commit"),
    [
        ("github.com", "blob/abc123/a.py#L7", "commit/beef"),
        ("gitlab.school.example", "-/blob/abc123/a.py#L7", "-/commit/beef"),
        ("bitbucket.org", "src/abc123/a.py#lines-7", "commits/beef"),
        ("codeberg.org", "src/commit/abc123/a.py#L7", "commit/beef"),
    ],
)
def test_links_are_pinned_to_the_commit_in_each_hosts_form(host, file, commit):
    page = f"https://{host}/gitlab-fans/r"
    assert link(filing(page), "a.py:7") == f"{page}/{file}"
    assert link(filing(page), "commit:beef") == f"{page}/{commit}"


@pytest.mark.parametrize(
    ("location", "end"),
    [
        ("é (1)#.py:2", "%C3%A9%20%281%29%23.py#L2"),
        ("work.ipynb:cell 3", "work.ipynb"),
        ("README.md:5", "README.md?plain=1#L5"),
    ],
)
def test_a_link_holds_the_folder_and_is_percent_encoded(location, end):
    assert link(filing(folder="week 2"), location) == f"https://github.com/o/r/blob/abc123/week%202/{end}"


def test_there_is_no_link_to_the_report_or_without_a_page_and_a_commit():
    assert link(filing(), "report:2") is link(filing(), "") is None
    assert link(filing(None), "a.py") is link(filing(commit=None), "a.py") is link(filing("ssh://h/r"), "a.py") is None
