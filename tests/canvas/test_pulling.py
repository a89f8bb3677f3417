import pytest

from courtroom.canvas.pulling import pull
from courtroom.docket.roster import read_roster

LINK = "https://git.test/ada/project"


def test_the_roster_has_teams_links_reports_and_each_students_due_date(site, canvas, address):
    ada = site.enrol("Ada Reed", "Owls", "2026-03-01T23:59:00Z", sis_user_id="20261", email="ada@example.edu")
    site.enrol("Bo Stone", "Owls", "2026-03-05T10:00:00Z")
    del site.submissions[site.enrol("Not Assigned")]
    site.enrol("Cy Vale")
    site.hand_in(ada, {"old.pdf": b"old"})
    site.hand_in(ada, url=LINK)
    site.hand_in(ada, {"../final.PDF": b"new", "notes.md": b"notes"})
    pulled = pull(canvas, address)
    entries = read_roster("roster.csv", pulled.roster_csv).entries()
    assert [(one.student, one.id, one.team, one.repo, one.deadline) for one in entries] == [
        ("Ada Reed", "20261", "Owls", LINK, "2026-03-01T23:59:59+00:00"),
        ("Bo Stone", "canvas-902", "Owls", "", "2026-03-05T10:00:00+00:00"),
        ("Cy Vale", "canvas-904", "", "", ""),
    ]
    assert pulled.files == {entries[0].report: b"new"} and ".." not in entries[0].report


@pytest.mark.parametrize(
    ("handed_in", "repo", "remarks"),
    [
        ({"body": f'<p>See <a href="{LINK}?a=1&amp;b=2">{LINK}/</a>.</p>'}, LINK, 0),
        ({"url": "https://me:secret@git.test/ada/project"}, LINK, 0),
        ({"body": f"{LINK} or https://git.test/bo/project"}, "", 1),
        ({"url": "file:///home/teacher/solution"}, "", 0),
        ({"body": "../solution"}, "", 0),
    ],
)
def test_only_one_web_link_is_taken_for_the_repository(site, canvas, address, handed_in, repo, remarks):
    site.hand_in(site.enrol("Ada"), **handed_in)
    pulled = pull(canvas, address)
    assert (pulled.entries[0].repo, len(pulled.remarks)) == (repo, remarks)


def test_a_link_counts_in_the_students_own_comment_and_in_nobody_elses(site, canvas, address):
    ada = site.enrol("Ada")
    comments = [{"author_id": ada, "comment": LINK}, {"author_id": 1, "comment": "See https://git.test/a/solution"}]
    site.submissions[ada]["submission_comments"] = comments
    assert pull(canvas, address).entries[0].repo == LINK


def test_a_report_that_is_late_doubtful_or_missing_is_mentioned(site, canvas, address):
    site.hand_in(site.enrol("Ada"), {"gone.pdf": b"1"})
    site.hand_in(site.enrol("Bo"), {"slides.pdf": b"2", "report.pdf": b"3"})
    site.hand_in(site.enrol("Cy", due="2026-02-01T00:00:00Z"), {"late.pdf": b"4"})
    del site.storage.files["/bucket/1"]
    pulled = pull(canvas, address)
    assert [pulled.files.get(entry.report) for entry in pulled.entries if entry.report] == [None, None, b"4"]
    for remark, words in zip(pulled.remarks, ("is missing", "several files", "after the due date"), strict=True):
        assert words in remark
