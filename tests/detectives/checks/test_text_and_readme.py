import pytest

from courtroom.records.rubric import RubricError, rubric_from
from tests.support.checks import finding, found, notebook
from tests.support.hearings import criterion
from tests.support.submissions import casefile_of


@pytest.mark.parametrize(
    ("value", "text", "expected"),
    [
        ("docker build", "Run `Docker  build -t lab .`", True),
        ("docker build", "Then docker\nbuild it.", True),
        ("docker run *-p", "docker run --rm -p 80:80 lab", True),
        ("docker{ ,-}compose", "docker-compose up", True),
        ("auc", "score = roc_auc_score(y, p)", True),
        ("auc", "An auction of sauces.", False),
        ("frame['age']", "print(frame['age'])", True),
        ("- [x]", "- x", False),
        ("*", "Anything.", True),
        ("test", "Ten tests.", True),
    ],
)
def test_words_are_found_as_people_write_them(value, text, expected):
    assert found("text", value, {"notes.md": text}) is expected


def test_a_notebook_is_searched_by_its_cells():
    files = {"eda.ipynb": notebook("x = 1", {"cell_type": "markdown", "source": ["The missing\n", "values."]})}
    assert finding("text", "missing values", files).excerpt.location == "eda.ipynb:cell 2"
    assert found("text", "cell_type", files) is False


def test_only_the_students_own_words_count():
    files = {".gitignore": "mlflow\n", "vendor/a.py": "mlflow", "brief.md": "Use mlflow.", "main.py": "x = 1"}
    assert found("text", "mlflow", case=casefile_of(files, starter=frozenset({"brief.md"}))) is False
    assert found("text", "mlflow", files, paths=".gitignore")
    assert found("text", "pytest", {".github/workflows/ci.yml": "run: pytest"})


def with_unread(path):
    case = casefile_of({"main.py": "x = 1"})
    case.submission.sizes[path] = 10
    return case


def test_a_named_file_that_was_not_read_leaves_it_open():
    assert found("text", "age", case=with_unread("data.csv"), paths="*.csv") is None
    assert found("text", "age", case=with_unread("data.csv")) is False
    assert found("text", "age", case=with_unread("docs/plot.png"), paths="docs/") is False


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("README.md", "## 1. **Problem** statement 🎯\n", True),
        ("readme.rst", "Problem\n=======\n", True),
        ("lab/Readme.md", '<h2 align="center">Problem</h2>\n', True),
        (".github/README.md", "#Problem\n", True),
        ("README.ipynb", notebook({"cell_type": "markdown", "source": "# Problem"}), True),
        ("README.md", "**Problem**\n\nWe predict churn.\n", None),
        ("README.md", "```sh\n# Problem\n```\n\n<!--\n# Problem\n-->\n", False),
        ("notes.md", "# Problem\n", False),
    ],
)
def test_headings_of_the_readme(path, text, expected):
    assert found("report_section", "Problem*", {path: text}, target="readme") is expected


@pytest.mark.parametrize("probe", ["report_section", "report_text", "text"])
def test_no_readme_is_an_absence_and_an_unread_one_is_not(probe):
    absent = finding(probe, "Problem", {"main.py": "# Problem"}, target="readme")
    assert absent.found is False
    assert "There is no README." in absent.rationale
    assert found(probe, "Problem", case=with_unread("README.pdf"), target="readme") is None


def test_a_passage_is_placed_by_its_line():
    files = {"README.md": "# Lab\n\nWe used *cross*\nvalidation.\n"}
    assert finding("report_text", "cross validation", files, target="readme").excerpt.location == "README.md:3"


def test_a_page_that_the_readme_names_may_hold_the_section():
    files = {"README.md": "See [more](docs/more.md).", "docs/more.md": "# Deployment\n"}
    assert found("report_section", "Deployment", files, target="readme") is None


def test_one_id_cannot_mean_both_the_readme_and_the_report():
    check = {"id": "method", "probe": "report_section", "value": "Method"}
    criteria = [criterion(target, check, target_artifact=target) for target in ("readme", "pdf_report")]
    with pytest.raises(RubricError, match="defined differently"):
        rubric_from({"dimensions": criteria})


def test_a_criterion_about_the_readme_needs_no_report():
    [one] = rubric_from({"dimensions": [criterion("only", target_artifact="readme")]}).dimensions
    assert not one.needs_report
