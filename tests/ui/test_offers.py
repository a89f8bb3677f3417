from courtroom.hearing.settle import override_score
from tests.support.hearings import hold_hearing, scores, small_repository
from tests.support.pages import run_page
from tests.support.repositories import commit


def test_a_decision_on_other_work_at_the_link_is_taken_with_a_tick(store, tmp_path):
    repo = small_repository(tmp_path / "work")
    override_score(store, hold_hearing(store, repo)[0], "history", 2, "Rushed.")
    commit(repo, {"notes.md": "Done."})
    final, _ = hold_hearing(store, repo)
    page = run_page("pages/14_Verdict.py", hearing=final)
    page.checkbox[0].check()
    next(button for button in page.button if button.label == "Take the ticked ones").click().run()
    assert (scores(store.hearings.verdict(final))["history"], len(page.checkbox)) == (2, 0)
