"""Every page can be drawn, whatever state its hearing is in."""

from contextlib import suppress

import pytest

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.regrade import regrade
from courtroom.errors import CourtroomError, Stopped
from courtroom.hearing.conduct import hear
from courtroom.intake.samples import sample_repository
from courtroom.paths import home
from courtroom.store import Store
from courtroom.ui.hearing.verdict import TABS
from tests.support.classes import entry, graded_class, hear_class
from tests.support.hearings import HISTORY, SHELL_TOOL, criterion, file_hearing, rubric_of, small_repository
from tests.support.pages import SCRIPTS, run_page, text_of

LIVE, VERDICT = "pages/10_Live_hearing.py", "pages/14_Verdict.py"
ABOUT_ONE = (LIVE, "pages/11_Evidence.py", "pages/12_Judges.py", "pages/13_Disagreements.py", VERDICT)


def heard(repo, rubric=None, **options):
    store = Store()
    hearing_id = file_hearing(store, repo, rubric)
    with suppress(CourtroomError, Stopped):
        hear(store, hearing_id, **options)
    return hearing_id


@pytest.mark.parametrize("script", ABOUT_ONE)
def test_with_no_hearing_a_page_says_how_to_get_one(script):
    assert "No hearing is open" in text_of(run_page(script))
    assert "There is no such hearing" in text_of(run_page(script, hearing="gone"))


@pytest.mark.parametrize("script", ABOUT_ONE)
def test_a_failed_hearing_shows_its_cause_and_no_score(script, tmp_path):
    shown = text_of(run_page(script, hearing=heard(tmp_path / "nowhere")))
    assert "there is no such repository" in shown and "of 5" not in shown


def test_a_stopped_hearing_shows_the_opinions_that_it_has(tmp_path):
    def stop_at_first_vote(event):
        if not isinstance(event, str):
            raise Stopped

    hearing_id = heard(small_repository(tmp_path / "work"), progress=stop_at_first_vote)
    assert "of 6 opinions" in text_of(run_page(LIVE, hearing=hearing_id))
    for script in ABOUT_ONE[1:]:
        assert "This hearing has not finished" in text_of(run_page(script, hearing=hearing_id))


def test_points_weights_and_levels_are_shown(tmp_path):
    rubric = rubric_of(HISTORY | {"points": 10, "weight": 2, "levels": {"3": "Halfway there."}})
    hearing_id = heard(small_repository(tmp_path / "work"), rubric)
    for shown in (run_page(ABOUT_ONE[2], hearing=hearing_id), run_page(VERDICT, hearing=hearing_id, tab="Scores")):
        assert all(words in text_of(shown) for words in ("10 of 20 points", "Weight 2", "Halfway there."))


@pytest.mark.parametrize("tab", TABS)
def test_a_verdict_with_nothing_scored_has_every_tab(tab, tmp_path):
    hearing_id = heard(small_repository(tmp_path / "work"), rubric_of(criterion("style", manual=True)))
    assert "None" not in text_of(run_page(VERDICT, hearing=hearing_id, tab=tab)).replace("None was needed", "")


def test_found_missing_and_undetermined_are_told_apart_from_met_and_unmet(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/main.py").write_text(SHELL_TOOL)  # A folder has no history.
    checks = [{"id": "history.commits"}, {"id": "tools.shell_execution", "expect": False}, {"id": "state.typed"}]
    app = run_page(ABOUT_ONE[1], hearing=heard(tmp_path / "plain", rubric_of(criterion("all", *checks))))
    shell, state, history = text_of(app).split("panel fact")[1:]
    assert 'tag bad">Found<' in shell and 'tag bad">Not found<' in state and 'tag open">Undetermined<' in history


def test_a_store_that_cannot_be_opened_is_a_message():
    (home() / "courtroom.sqlite").write_text("This is no database, though it is long enough for a header." * 9)
    assert "not a Courtroom store" in text_of(run_page("app.py"))


def test_a_students_hearing_says_when_it_no_longer_gives_their_grade(store, tmp_path):
    record = graded_class(store, [entry("Ada", small_repository(tmp_path / "work"))])
    docket_id, earlier = record.docket.id, record.students[0].hearing.id
    assert "Week 2" not in text_of(run_page(VERDICT, hearing=earlier))

    regrade(store, docket_id, rubric_of(HISTORY))
    later = hear_class(store, docket_id).students[0].hearing.id
    assert "Another hearing gives this student's grade in the class Week 2" in text_of(
        run_page(VERDICT, hearing=earlier)
    )
    assert "Week 2" not in text_of(run_page(VERDICT, hearing=later))
    assert text_of(run_page("pages/20_Past_hearings.py")).count("Does not count") == 1

    enrol(store, docket_id, Intake([entry("Bo", small_repository(tmp_path / "other"))]))
    assert "This hearing gives no grade in the class Week 2" in text_of(run_page(VERDICT, hearing=later))


def test_similar_code_tells_namesakes_apart(store):
    same, other = sample_repository("strong"), sample_repository("flawed")
    graded_class(store, [entry("Sam Lee", other, id="1"), entry("Sam Lee", same, id="2"), entry("Bo", same)])
    shown = text_of(run_page(next(script for script in SCRIPTS if "Docket" in script), tab="Similar code"))
    assert "<h2>Sam Lee (2)</h2>" in shown and "<h2>Bo</h2>" in shown
