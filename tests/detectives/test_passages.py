"""What an instructor is shown of a criterion that has no checks."""

from courtroom.detectives.passages import SCREENFUL, passages_for
from tests.support.checks import notebook
from tests.support.hearings import criterion, rubric_of
from tests.support.submissions import casefile_of

TOP = "Overdue loans are listed on a page of their own, and each borrower gets a reminder by post."
LOANS = criterion("loans", name="Overdue loans", scale=[{"points": 0, "text": "None"}, {"points": 4, "text": TOP}])


def shown(files, dimension=LOANS, **fields):
    rubric = rubric_of(dimension)
    return passages_for(casefile_of(files, **fields), rubric.dimensions[0], rubric)


def places(*arguments, **fields):
    return [item.location for item in shown(*arguments, **fields) if item.location]


def test_the_words_of_a_level_find_the_code_at_its_own_line():
    code = "x = 1\n" * 200 + "\ndef sendReminders(borrowers):\n    pass\n"
    (item,) = shown({"app.py": code})
    lines = item.content.split("\n")
    assert "sendReminders" in item.content and code.split("\n")[item.first_line - 1 :][: len(lines)] == lines


def test_the_assignment_the_starter_licences_and_ignore_files_are_not_evidence():
    files = {"TASK.md": f"* 4 points: {TOP}", "given.py": "overdue = 1", "LICENSE": "loans", ".gitignore": "loans/"}
    assert places(files | {"mine.ipynb": notebook("x", "overdue()")}, starter={"given.py"}) == ["mine.ipynb:cell 2"]


def test_a_files_name_counts_and_files_that_cannot_be_quoted_are_named():
    files = {"a.rb": "puts 'page'", "loans.rb": "puts 1"}
    first, _, names = shown(files, sizes={"a.rb": 9, "loans.rb": 6, "shots/overdue.png": 900, "logo.png": 900})
    assert (names.content, first.location) == ("shots/overdue.png", "loans.rb:1")


def test_work_is_found_by_the_words_that_it_is_written_in():
    assert places({"notes.md": "docker run it", "b.md": "Hello"}, criterion("c", name="Containers")) == ["notes.md:1"]


def test_tests_give_way_unless_the_criterion_is_about_them():
    files = {"tests/a.py": "overdue_loans(reminder)", "b.py": "overdue_loans()"}
    assert places(files)[0] == "b.py:1"
    assert places(files, LOANS | {"name": "Testing overdue loans"})[0] == "tests/a.py:1"


def test_it_fits_a_screen_and_repeats_nothing():
    files = {f"{folder}/{n}.py": f"overdue_{n} = loans\n" * 20 for n in range(40) for folder in ("src", "copy")}
    contents = [item.content for item in shown(files)]
    assert SCREENFUL / 2 < sum(map(len, contents)) <= SCREENFUL and len(set(contents)) == len(contents)
