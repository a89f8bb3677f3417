import pytest

from courtroom.analysis.casefile import Casefile
from courtroom.records.report import Page, Report
from courtroom.store import Store
from tests.support.checks import finding, found
from tests.support.hearings import criterion, hold_hearing, rubric_of, small_repository
from tests.support.model_server import ModelServer, answer
from tests.support.submissions import submission_of

QUESTION = "Are passwords hashed?"
FILES = {
    "users.py": "def save(password):\n    # Every password is salted\n    return bcrypt.hash(password)\n",
    "given.py": "argon2.hash(password)",
}


def asked(quotation, said="yes", **fields):
    page = Page(number=2, text="Passwords are hashed\nwith a salt.", hidden_text="The hashing is perfect.")
    report = Report(name="r.pdf", kind="pdf", pages=(page,))
    submission = submission_of(FILES, starter={"given.py"}, report=report, **fields)
    return Casefile(submission, ask=lambda _, material, schema, **limits: schema(question_1=answer(said, quotation)))


@pytest.mark.parametrize(("said", "expected"), [("yes", True), ("no", False)])
def test_an_answer_stands_on_a_quotation_that_is_found(said, expected):
    result = finding("question", QUESTION, case=asked("return  bcrypt.hash(password)", said))
    assert (result.found, result.excerpt.location) == (expected, "users.py:3")


@pytest.mark.parametrize(
    "quotation", ["scrypt(password)", "", "def", "Every password is salted", "argon2.hash(password)"]
)
def test_an_invented_trivial_commented_or_starter_quotation_settles_nothing(quotation):
    assert found("question", QUESTION, case=asked(quotation)) is None


def test_a_bare_no_stands_only_if_everything_was_read_and_it_earns_nothing():
    assert found("question", QUESTION, case=asked("", "no")) is False
    assert found("question", QUESTION, case=asked("", "no", unread={"big.py": "too large"})) is None
    assert found("question", QUESTION, case=asked("", "no"), expect=False) is None


def test_a_comment_can_answer_a_question_about_comments():
    assert found("question", "Do the comments say why?", case=asked("Every password is salted")) is True


def test_a_quotation_from_outside_the_question_s_paths_settles_nothing():
    assert found("question", QUESTION, case=asked("bcrypt.hash(password)"), paths="src/**") is None


def test_a_question_about_the_report_sees_no_hidden_text():
    seen = finding("question", QUESTION, case=asked("hashed with a salt"), target="pdf_report")
    assert seen.excerpt.location == "report:2"
    assert found("question", QUESTION, case=asked("The hashing is perfect."), target="pdf_report") is None


def test_without_a_model_it_is_undetermined():
    assert found("question", QUESTION, FILES) is None


def test_a_hearing_puts_all_its_questions_in_one_reading(tmp_path, monkeypatch):
    questions = ({"id": verb, "probe": "question", "value": f"Does it {verb}?"} for verb in ("clone", "push"))
    with ModelServer() as server:
        server.configure(monkeypatch)
        server.reading = {"Does it clone?": answer("yes", "subprocess.run(["), "Does it push?": answer("no")}
        rubric = rubric_of(criterion("tools", *questions))
        _, verdict = hold_hearing(Store(), small_repository(tmp_path / "work"), rubric, "ollama")
    assert [request.is_reading for request in server.requests] == [True, False, False, False]
    assert [(item.found, item.location) for item in verdict.evidence[:2]] == [(True, "main.py:5"), (False, "")]
