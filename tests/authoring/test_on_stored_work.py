import pytest

from courtroom.authoring.calibration import Agreement, ScorePair, agreements, still_to_grade
from courtroom.authoring.preview import preview
from courtroom.authoring.stored_work import decided_hearings, was_graded_by
from courtroom.authoring.trial import names_in_use, try_check, warning_about
from courtroom.catalogue import shipped_rubric
from courtroom.hearing.conduct import hear
from courtroom.hearing.settle import override_score
from courtroom.records.rubric import Check
from courtroom.store.rubrics import BlindGrade, Rubrics
from tests.support.hearings import (
    HISTORY,
    SAFETY,
    SHELL_TOOL,
    criterion,
    hold_hearing,
    renamed,
    rubric_of,
    scores,
    small_repository,
)
from tests.support.model_server import ModelServer

RUNS = {"id": "runs", "probe": "call", "value": "subprocess.run"}


def shifts(move):
    return [
        (one.name, one.before and one.before.number, one.after and one.after.number, one.note) for one in move.shifts
    ]


@pytest.fixture
def safe(store, tmp_path):
    return hold_hearing(store, small_repository(tmp_path / "safe"))[0]


def regraded(store, hearing_id, rubric):
    later = store.hearings.reopen(hearing_id, rubric, store.hearings.get(hearing_id).bench)
    return later, hear(store, later)


def test_a_trial_shows_who_matches_where_and_warns_when_it_tells_nobody_apart(store, safe, tmp_path):
    shell, _ = hold_hearing(store, small_repository(tmp_path / "shell", SHELL_TOOL))

    def trials(**change):
        return [try_check(store, one, Check(**RUNS | change), "github_repo") for one in (safe, shell)]

    assert [[match.location for match in trial.matches] for trial in trials()] == [["main.py:5"], []]
    assert warning_about(trials()) == ""
    assert warning_about(trials(value="input")).startswith("Everyone matches")
    assert warning_about(trials(value="subprocess.rn")).startswith("No one matches")
    assert "undetermined for everyone" in warning_about(trials(probe="report_text"))


def test_the_preview_is_what_the_regrade_gives_and_overrides_and_the_earlier_verdict_stay(store, safe):
    earlier = override_score(store, safe, "history", 2, "Rushed.")
    changed = rubric_of(HISTORY | {"weight": 3}, criterion("tools", RUNS))
    move = preview(store, safe, changed)
    assert len(store.hearings.search()) == 1
    later, verdict = regraded(store, safe, changed)
    assert scores(move.after) == scores(verdict) == {"history": 2, "tools": 5}
    assert (move.after.overall_score, move.change) == (verdict.overall_score, -0.7)
    assert shifts(move) == [("Tools", None, 5, "new"), ("Safety", 5, None, "removed")]
    assert store.hearings.verdict(safe) == earlier
    assert [hearing.id for hearing in decided_hearings(store)] == [later]


def test_a_check_that_is_defined_anew_is_looked_for_anew(store, tmp_path):
    hearing_id, _ = hold_hearing(store, small_repository(tmp_path / "work"), rubric_of(criterion("tools", RUNS)))
    assert not preview(store, hearing_id, rubric_of(criterion("tools", RUNS | {"goal": "Reworded"}))).moves
    stricter = rubric_of(criterion("tools", RUNS | {"at_least": 2}))
    assert shifts(preview(store, hearing_id, stricter)) == [("Tools", 5, 1, "")]


def test_a_preview_asks_no_model_and_says_what_the_model_must_hear(store, tmp_path, monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch)
        hearing_id, _ = hold_hearing(store, small_repository(tmp_path / "work"), None, "ollama")
        asked = len(server.requests)
        move = preview(store, hearing_id, rubric_of(HISTORY | {"weight": 2}, SAFETY | {"levels": {"5": "Safe"}}))
        assert len(server.requests) == asked
    assert shifts(move) == [("Safety", 4, None, "to be asked")]


def test_a_criterion_with_no_checks_waits_with_its_passages(store, safe):
    _, verdict = regraded(store, safe, rubric_of(criterion("clone", forensic_instruction="How does it clone?")))
    assert scores(verdict) == {"clone": None}
    assert [item.location for item in verdict.evidence if item.evidence_class == "PASSAGE"] == ["main.py:1"]


def test_blind_grades_are_compared_with_the_courts_own_score_and_outlive_a_regrade(store, safe):
    rubrics, rubric = Rubrics(store.database), rubric_of()
    override_score(store, safe, "history", 1, "Rushed.")
    rubrics.save_blind_grade(safe, BlindGrade(scores={"history": 1, "safety": 5}))
    assert agreements(store, decided_hearings(store), rubric) == []
    rubrics.save_blind_grade(safe, BlindGrade(scores={"history": 1, "safety": 5}, handed_in=True))
    regraded(store, safe, rubric)
    hearings = decided_hearings(store)
    assert [(one.within(0), one.lean) for one in agreements(store, hearings, rubric)] == [(0, 2), (1, 0)]
    assert still_to_grade(store, hearings) == []
    assert (was_graded_by(hearings[0], rubric), was_graded_by(hearings[0], shipped_rubric())) == (True, False)


def test_a_blind_grade_is_of_one_students_work_under_one_rubric_and_a_skip_comes_round_again(store, tmp_path):
    repo, rubrics, other = small_repository(tmp_path / "team"), Rubrics(store.database), renamed(rubric_of(), "Other")
    ada, bo, cy = (hold_hearing(store, repo, student=name)[0] for name in ("Ada", "Bo", "Cy"))
    under_other, _ = hold_hearing(store, repo, other, student="Ada")
    rubrics.save_blind_grade(ada, BlindGrade(scores={"history": 1}, handed_in=True))
    hearings = [one for one in decided_hearings(store) if was_graded_by(one, rubric_of())]
    assert [len(one.pairs) for one in agreements(store, hearings, rubric_of())] == [1]
    (second,) = (one for one in decided_hearings(store) if was_graded_by(one, other))
    assert [one.id for one in still_to_grade(store, [second])] == [under_other]
    for skips, (skipped, then) in enumerate(((bo, cy), (cy, bo)), 1):
        rubrics.save_blind_grade(skipped, BlindGrade(skips=skips))
        assert [one.id for one in still_to_grade(store, hearings)] == [then, skipped]


def test_a_preview_has_the_decisions_that_the_regrade_will_have(store, safe):
    override_score(store, safe, "history", 1, "Rushed.")
    copy = renamed(rubric_of(), "A copy")
    assert [scores(preview(store, safe, copy, is_an_edit=said).after)["history"] for said in (False, True)] == [3, 1]


@pytest.mark.parametrize(
    ("instructor", "court", "kappa"),
    [
        ("12345", "12345", 1),
        ("12345", "54321", -1),
        ("12345", "33333", 0),
        ("33333", "33333", None),
        ("12", "12", None),
    ],
)
def test_kappa(instructor, court, kappa):
    pairs = tuple(ScorePair(None, int(mine), int(theirs)) for mine, theirs in zip(instructor, court, strict=True))
    assert Agreement(None, pairs).kappa == kappa


def test_the_names_that_submissions_use_are_suggested(store, safe):
    assert names_in_use(store, [safe], "import") == ["subprocess"]
    assert names_in_use(store, [safe], "call", ["sp.run"]) == ["subprocess.run"]
