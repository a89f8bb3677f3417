import csv
import io
import random
from contextlib import suppress

import pytest
from openpyxl import Workbook

from courtroom.docket.roster import pasted_roster, read_roster
from courtroom.errors import CourtroomError
from tests.support.classes import entry

A, B = "https://example.org/ada/p", "https://example.org/bo/p"


def read(text):
    return read_roster("r.csv", text.encode()).entries()


@pytest.mark.parametrize(
    "text",
    [
        f"student,repo\nAda Okafor,{A}\nBo Löf,{B}",
        f"\ufeffWeek 2, spring;;\n;;\nREPO ;Notes; Student\n{A};late;Ada  Okafor\n;;\n{B};;Bo Löf\n",
        f"First name,Last name,Repository URL\nAda,Okafor,{A}\nBo,Löf,{B}",
        f"Name,Surname,Link\nAda Okafor,Okafor,{A}\nBo,Löf,{B}",
        f"Timestamp,Full name (as enrolled),Where is your work?\n1,Ada Okafor,{A}\n2,Bo Löf,{B}",
        f"Classe de printemps\nÉlève;Dépôt\nAda Okafor;{A}\nBo Löf;{B}",
        f"Ada Okafor,{A}\nBo Löf,{B}",
        f"Name,GitHub,Project,Submission link\nAda Okafor,ada,Auditor,{A}\nBo Löf,bo,Court,{B}",
        f"Name,GitHub,Your work\nAda Okafor,ada,{A}\nBo Löf,bo,{B}",
        f"Name of student,Section,Repo\nAda Okafor,G1,{A}\nBo Löf,G1,{B}",
        f"Trainee name,Cohort,Repo\nAda Okafor,9,{A}\nBo Löf,9,{B}",
        f"Last,First,Repo\nOkafor,Ada,{A}\nLöf,Bo,{B}",
        f"| Name | Repo |\n|:--|---|\n| Ada Okafor | {A} |\n| Bo Löf | {B} |",
        f"student,repo,commit\nAda Okafor,{A},N/A\nstudent,repo,commit\nBo Löf,{B},-",
    ],
)
def test_messy_rosters_give_the_clean_ones_students(text):
    assert read(text) == [entry("Ada Okafor", A), entry("Bo Löf", B)]


def test_a_surname_is_added_though_a_given_name_starts_with_it():
    assert read(f"First name,Last name,Repo\nAnn Marie,Mar,{A}") == [entry("Ann Marie Mar", A)]


def test_github_classrooms_export_falls_back_on_the_username():
    text = (
        "assignment_name,assignment_url,starter_code_url,github_username,roster_identifier,student_repository_name,"
        f"student_repository_url\nw2,{A}1,{A}2,ada-o,ada@example.org,w2-ada,{A}\nw2,{A}1,{A}2,bo-l,,w2-bo,{B}"
    )
    assert read(text) == [entry("ada@example.org", A, email="ada@example.org"), entry("bo-l", B)]


def test_rows_with_no_link_the_same_name_or_the_same_link_all_stay():
    text = f"student,repo,id\nNan,,1\nSam,{A},2.0\nSam,{A},3\n,,4"
    assert read(text) == [entry("Nan", id="1"), entry("Sam", A, id="2"), entry("Sam", A, id="3"), entry("4", id="4")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"student,interim,final\nAda,{A},{B}", "more than one column could be 'repo': 'interim', 'final'"),
        (f"student,repo,Repo\nAda,{A},{B}", "more than one column could be 'repo'"),
        ("student,mark\nAda,5", "no column of repositories. Its columns are 'student', 'mark'"),
        ("student,repo\n", "lists no student"),
        (f'student,repo\n"Ada,{A}\nBo,{B}\n', "quotation mark is never closed, in the row with 'Ada"),
    ],
)
def test_a_doubt_is_named_and_never_guessed(text, cause):
    with pytest.raises(CourtroomError, match=cause):
        read(text)


def test_the_instructor_can_settle_which_column_is_which():
    roster = read_roster("r.csv", f"student,interim,final\nAda,{A},{B}".encode())
    assert roster.entries({"student": 0, "repo": 2}) == [entry("Ada", B)]


def test_the_roster_is_found_among_a_workbooks_sheets():
    workbook, file = Workbook(), io.BytesIO()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Class")
    sheet.append(["Student", "ID", "Repo"])
    sheet.append(["Ada", 20261, "her work"])
    sheet["C2"].hyperlink = A
    workbook.save(file)
    assert read_roster("r.xlsx", file.getvalue()).entries() == [entry("Ada", A, id="20261")]


def test_pasted_links_take_the_name_on_their_line_or_their_own_but_never_a_token():
    text = f"1. Okafor, Ada - {A}\n\nhttps://me:s3cret@example.org/bo/p.git, git@example.org:cy/p.git\nDee"
    assert [(one.student, one.repo[:13]) for one in pasted_roster(text).entries()] == [
        ("Okafor, Ada", A[:13]),
        ("bo/p", "https://me:s3"),
        ("cy/p", "git@example.o"),
        ("Dee", ""),
    ]
    assert pasted_roster(f"Ada\t{A}\nBo\t{B}").entries() == [entry("Ada", A), entry("Bo", B)]


@pytest.mark.parametrize("seed", range(4))
def test_any_way_of_saving_gives_the_same_students(seed):
    dice = random.Random(seed)
    names = ["Ada Okafor", "Müller, Chloé", 'Bo "B" Löf', "O'Brien; Liam", "=1+1", "Inés García"]
    for _ in range(50):
        students = [
            entry(dice.choice(names), f"{A}{number}", id=f"00{number}", email=f"s{number}@example.org")
            for number in range(dice.randint(1, 6))
        ]
        titles = dice.sample(["student", "repo", "id", "email"], 4)
        rows = [[dice.choice([str, str.upper, str.title])(title) for title in titles]]
        for student in students:
            rows += [[]] * dice.randint(0, 1) + [[getattr(student, title) for title in titles]]
        text = io.StringIO()
        style = {"delimiter": dice.choice(",;\t"), "quoting": dice.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])}
        writer = csv.writer(text, lineterminator=dice.choice(["\n", "\r\n", "\r"]), **style)
        writer.writerows([["Week 2, spring"], []] * dice.randint(0, 1) + rows)
        data = text.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        assert read_roster("r.csv", data).entries() == students, data


def test_a_damaged_roster_gives_named_students_or_a_message():
    dice = random.Random(0)
    for _ in range(600):
        data = bytearray(f'student,repo,email\nAda,{A},a@example.org\n"Löf, Bo",{B},\n'.encode())
        for _ in range(dice.randint(1, 6)):
            start = dice.randrange(len(data) + 1)
            data[start : start + dice.randint(0, 12)] = dice.choices(b',;"\n\r\t /:@[\0\xff', k=dice.randint(0, 3))
        with suppress(CourtroomError):
            assert all(one.student for one in read_roster("r.csv", bytes(data)).entries())
        with suppress(CourtroomError):
            assert all(one.student for one in pasted_roster(data.decode(errors="replace")).entries())
