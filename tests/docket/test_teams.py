"""A team has one hand-in, one hearing and one review, and every member gets the grade."""

from decimal import Decimal

import pytest

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.personal import adjust, make_team, split_team
from courtroom.docket.reports import match_reports, reports_in_zip
from courtroom.docket.roster import read_roster
from courtroom.docket.teams import sharing_a_link
from courtroom.errors import CourtroomError
from courtroom.export.class_record import zipped
from courtroom.hearing.settle import override_score
from tests.support.classes import entry, graded_class, hear_class, open_class, overall
from tests.support.hearings import SHELL_TOOL
from tests.support.repositories import commit


def after(store, record, *entries):
    remarks = enrol(store, record.docket.id, Intake(entries)).remarks
    return hear_class(store, record.docket.id), remarks


def test_a_team_is_heard_once_and_a_decision_is_every_members(store, safe, unsafe):
    rows = [entry("Ada", safe, team="Owls"), entry("Cy", unsafe), entry("Bo", team=" owls")]
    record = graded_class(store, rows)
    assert (len(store.hearings.search()), record.docket.size) == (2, 3)
    assert [one.title for one in record.hand_ins] == ["Owls", "Cy"]
    override_score(store, record.students[2].hearing.id, "history", 5, "Seen in class")
    assert overall(record.reloaded().students) == [5.0, 2.0, 5.0]


def test_a_team_keeps_its_decisions_when_renamed_and_gives_none_to_the_next_of_its_name(store, safe, unsafe):
    record = graded_class(store, [entry(name, safe, team="1") for name in ("Ada", "Bo")])
    override_score(store, record.students[0].hearing.id, "history", 1, "Squashed")
    others = [entry(name, unsafe, team="1") for name in ("Cy", "Dee")]
    record, _ = after(store, record, *others, *(entry(name, safe, team="2") for name in ("Ada", "Bo")))
    assert overall(record.students) == [2.0, 2.0, 3.0, 3.0]
    assert store.hearings.verdict(record.students[2].hearing.id).submission.student == "2"


def test_an_adjustment_is_one_members_and_does_not_follow_them_to_another_team(store, safe, unsafe):
    owls = [entry(name, safe, team="Owls") for name in ("Ada", "Eve")]
    record = graded_class(store, [*owls, entry("Bo", safe, team="Owls"), entry("Cy", unsafe, team="Elks")])
    with pytest.raises(CourtroomError, match="Give a reason"):
        adjust(store, record.docket.id, record.students[2], -0.2, " ")
    for _ in range(2):
        adjust(store, record.docket.id, record.reloaded().students[2], -0.2, "Absent for a month")
    with pytest.raises(CourtroomError, match="has just changed"):
        adjust(store, record.docket.id, record.students[2], 0.1, "From a stale tab")
    record, _ = after(store, record, *(one.entry for one in record.students))
    assert [one.share for one in record.students] == list(map(Decimal, ("0.75", "0.75", "0.55", "0.25")))
    record, remarks = after(store, record, *owls, *(entry(name, unsafe, team="Elks") for name in ("Bo", "Cy")))
    assert record.students[2].share == Decimal("0.25")
    assert remarks == ["Bo is now graded with Elks. Your corrections stay with the earlier verdict."]


def test_a_group_with_a_link_each_is_no_team(store, safe, unsafe):
    record, remarks = after(
        store, graded_class(store, []), entry("Ada", safe, team="Monday"), entry("Bo", unsafe, team="Monday")
    )
    assert (overall(record.students), "different links" in remarks[0]) == ([4.0, 2.0], True)


def test_students_who_share_a_link_stay_apart_until_made_a_team_which_keeps_their_commit_and_report(store, safe):
    rows = [entry("Ada", safe), entry("Bo", safe)]
    record = graded_class(store, Intake(rows, match_reports(reports_in_zip("r", zipped([("bo.md", "Ours")])), rows)))
    (group,) = sharing_a_link(record.students)
    own = record.students[0].hearing.id
    commit(safe, {"main.py": SHELL_TOOL})
    make_team(store, record.docket.id, [one.id for one in group], "Owls")
    record = hear_class(store, record.docket.id)
    assert (overall(record.students), record.students[0].hearing.filing.report) == ([4.0, 4.0], "bo.md")
    assert (len(record.hand_ins), sharing_a_link(record.students)) == (1, [])
    with pytest.raises(CourtroomError, match="Nothing was saved"):
        override_score(store, own, "history", 1, "From a stale tab")
    record, _ = after(store, record, *rows)
    assert len(record.hand_ins) == 1
    split_team(store, record.docket.id, record.students[0].team_key)
    assert after(store, record, *rows)[0].students[0].hearing.id == own


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("Night Owls report.pdf", "Night Owls"),
        ("bo stone.pdf", "Night Owls"),
        ("Ada Reed and Bo Stone.pdf", "Night Owls"),
        ("group_7/final.pdf", "7"),
        ("7.pdf", "7"),
        ("week 7 report.pdf", None),
        ("Ada Reed and Cy Roe.pdf", None),
    ],
)
def test_a_report_named_after_the_team_or_any_member_is_the_teams(store, safe, path, owner):
    teams = {"Ada Reed": "Night Owls", "Bo Stone": "Night Owls", "Cy Roe": "7"}
    rows = [entry(name, safe, team=team) for name, team in teams.items()]
    docket_id = open_class(store, Intake(rows, match_reports(reports_in_zip("r", zipped([(path, "Text")])), rows)))
    assert [one.name for one in store.dockets.hand_ins(docket_id) if one.stamp] == [owner] * bool(owner)


def test_members_who_hand_in_different_reports_get_neither_unseen(store, safe):
    rows = [entry(name, safe, team="Owls") for name in ("Ada", "Bo")]
    files = reports_in_zip("r", zipped([("ada.md", "Draft"), ("bo.md", "Final")]))
    (team,) = store.dockets.hand_ins(open_class(store, Intake(rows, match_reports(files, rows))))
    assert ("different files" in team.problem, team.hearing.request.search_report) == (True, False)


@pytest.mark.parametrize("title", ["team", "Group", "group_name", "Team name"])
def test_the_titles_of_a_column_of_teams(title):
    assert read_roster("r.csv", f"name,{title},repo\nAda,3.0,a\n".encode()).entries()[0].team == "3"
    (whole_team,) = read_roster("r.csv", f"{title},repo\nOwls,a\n".encode()).entries()
    assert (whole_team.student, whole_team.team) == ("Owls", "")


@pytest.mark.parametrize("title", ["github_username", "GitHub"])
def test_links_come_from_a_pattern_and_a_user_name_cannot_lead_elsewhere(title):
    cells = ["ada", "@bo", "https://github.com/cy/", "../../other", "x@evil.example", ""]
    roster = read_roster("r.csv", "\n".join([f"name,{title}", *(f"S,{cell}" for cell in cells)]).encode())
    links = [one.repo for one in roster.entries(link_pattern="https://git.example/c/lab-{username}")]
    assert links == [f"https://git.example/c/lab-{name}" for name in ("ada", "bo", "cy")] + ["", "", ""]
    with pytest.raises(CourtroomError, match="no column 'id'"):
        roster.entries(link_pattern="https://git.example/c/{id}")


@pytest.mark.parametrize("teams", [("", ""), ("Hawks", "Elks")])
def test_breaking_a_team_up_takes_in_no_new_commit_and_loses_no_report(store, safe, teams):
    rows = [entry(name, safe, team="Owls") for name in ("Ada", "Bo")]
    record = graded_class(store, Intake(rows, match_reports(reports_in_zip("r", zipped([("owls.md", "Ours")])), rows)))
    commit(safe, {"main.py": SHELL_TOOL})
    record, remarks = after(store, record, entry("Ada", safe, team=teams[0]), entry("Bo", safe, team=teams[1]))
    assert overall(record.students) == [4.0, 4.0]
    assert [one.hearing.filing.report for one in record.students] == ["owls.md"] * 2
    assert remarks[-1].startswith("Bo is now graded")


def test_a_pair_that_is_renamed_and_loses_a_member_keeps_its_decisions(store, safe):
    record = graded_class(store, [entry(name, safe, team="Owls") for name in ("Ada", "Bo")])
    override_score(store, record.students[0].hearing.id, "history", 1, "Squashed")
    assert overall(after(store, record, entry("Ada", safe, team="Hawks"))[0].students) == [3.0]


@pytest.mark.parametrize(("second", "is_used"), [("Draft", True), ("Final", False)])
def test_members_reports_in_the_roster_must_be_the_same_file(store, safe, tmp_path, second, is_used):
    (tmp_path / "a.md").write_text("Draft")
    (tmp_path / "b.md").write_text(second)
    rows = [entry("Ada", safe, team="Owls", report="a.md"), entry("Bo", team="Owls", report="b.md")]
    (team,) = store.dockets.hand_ins(open_class(store, Intake(rows, folder=tmp_path)))
    assert (bool(team.stamp), "different files: a.md, b.md" in team.problem) == (is_used, not is_used)


@pytest.mark.parametrize("path", ["Kim Vale.md", "Monday.md"])
def test_a_file_is_not_a_lab_sections(safe, unsafe, path):
    rows = [entry("Kim Vale", link, team="Monday") for link in (safe, unsafe)]
    assert match_reports(reports_in_zip("r", zipped([(path, "Text")])), rows).matched == {}


@pytest.mark.parametrize("cell", ["Not in a group", "No team", "individual"])
def test_words_for_having_no_team_name_none(cell):
    (row,) = read_roster("r.csv", f"student,repo,group\nAda,https://example.edu/a/b,{cell}\n".encode()).entries()
    assert row.team == ""
