import pytest

from courtroom.analysis.casefile import Casefile
from courtroom.records.report import Page, Report
from courtroom.store import Store
from tests.support.checks import finding, found
from tests.support.hearings import criterion, hold_hearing, rubric_of, small_repository
from tests.support.model_server import ModelServer, Say
from tests.support.submissions import submission_of

QUESTION = "Are passwords hashed?"
FILES = {
    "users.py": "def save(password):\n    # Every password is salted\n    return bcrypt.hash(password)\n",
    "given.py": "argon2.hash(password)",
}


def asked(quotation, answer="yes"):
    page = Page(number=2, text="Passwords are hashed\nwith a salt.", hidden_text="The hashing is perfect.")
    submission = submission_of(FILES, starter={"given.py"}, report=Report(name="r.pdf", kind="pdf", pages=(page,)))
    return Casefile(submission, ask=lambda instruction, material, schema: schema(quotation=quotation, answer=answer))


@pytest.mark.parametrize(("answer", "expected"), [("yes", True), ("no", False)])
def test_an_answer_stands_on_a_quotation_that_is_found(answer, expected):
    result = finding("question", QUESTION, case=asked("return  bcrypt.hash(password)", answer))
    assert (result.found, result.excerpt.location) == (expected, "users.py:3")


@pytest.mark.parametrize(
    "quotation", ["scrypt(password)", "", "def", "Every password is salted", "argon2.hash(password)"]
)
def test_an_invented_trivial_commented_or_starter_quotation_settles_nothing(quotation):
    assert found("question", QUESTION, case=asked(quotation)) is None


def test_a_comment_can_answer_a_question_about_comments():
    assert found("question", "Do the comments say why?", case=asked("Every password is salted")) is True


def test_a_question_about_the_report_sees_no_hidden_text():
    seen = finding("question", QUESTION, case=asked("hashed with a salt"), target="pdf_report")
    assert seen.excerpt.location == "report:2"
    assert found("question", QUESTION, case=asked("The hashing is perfect."), target="pdf_report") is None


def test_without_a_model_it_is_undetermined():
    assert found("question", QUESTION, FILES) is None


def test_a_hearing_puts_the_question_to_its_bench(tmp_path, monkeypatch):
    rubric = rubric_of(criterion("tools", {"id": "clones", "probe": "question", "value": "Does it clone with git?"}))
    with ModelServer() as server:
        server.configure(monkeypatch)
        server.script = [Say('{"quotation": "subprocess.run([", "answer": "yes"}')]
        _, verdict = hold_hearing(Store(), small_repository(tmp_path / "work"), rubric, "ollama")
    assert "subprocess.run" in server.requests[0].prompt
    assert [(item.found, item.location) for item in verdict.evidence if item.evidence_id == "clones"] == [
        (True, "main.py:5")
    ]
