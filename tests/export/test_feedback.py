import pytest

from courtroom.export.feedback import feedback_markdown
from courtroom.export.markdown import verdict_markdown
from tests.support.court import FILING, criterion, entry, fact, ruled, shell, votes
from tests.support.rendering import RENDERER, visible

LIMIT = {"when": {"wrong": True}, "at_most": 2, "reason": "It cannot be relied on."}


def feedback(*case, **options):
    return visible(feedback_markdown(ruled(*case, **options)))


def test_it_shows_how_the_scores_become_a_percentage():
    verdict = ruled([criterion("a", weight=3), criterion("b")], votes(4, on="a") + votes(2, on="b"))
    text = feedback_markdown(verdict)
    assert "| A | 4 of 5 | 3 |" in text
    assert "the weighted mean" in text and "with 1 as 0% and 5 as 100%, 3.5 is 62.5%" in text
    assert "A gradebook may give more for a 1" in text


def test_it_shows_what_the_checks_weigh_and_come_to():
    dimension = criterion(checks=[{"id": "a", "weight": 2}, "b", "d"])
    text = feedback([dimension], votes(3), [fact("a"), fact("b", False), fact("d", None)])
    assert "✓ Goal A (weight 2): yes" in text
    assert "checks met: 2 of 4, with 1 undetermined" in text and "comes to 3 to 4" in text


@pytest.mark.parametrize("scores", [(5, 5, 5), (2, 2, 2), (1, 2, 2)])
def test_it_names_the_limit_that_holds_a_score_down_and_its_grounds(scores):
    evidence = [fact("a"), fact("wrong", rationale="Four files are missing.")]
    text = feedback([criterion(checks="a", statutes=[LIMIT])], votes(*scores), evidence)
    assert "It cannot be relied on. The rubric then allows at most 2. Four files are missing." in text


def test_a_limit_that_rests_on_a_correction_keeps_its_reason_private():
    log = [entry(1, "fact", "wrong", found=True, reason="Private")]
    dimension = criterion(checks="a", statutes=[LIMIT])
    text = feedback([dimension], votes(5), [fact("a"), fact("wrong", False)], corrections=log)
    assert "at most 2" in text and "Private" not in text


@pytest.mark.parametrize(("target", "matters"), [("pdf_report", True), ("github_repo", False)])
def test_a_missing_report_is_mentioned_only_where_it_matters(target, matters):
    filing = FILING.model_copy(update={"report": None, "report_problem": "No report was handed in."})
    assert ("No report" in feedback([criterion(target_artifact=target)], votes(3), filing=filing)) is matters


def test_it_names_both_security_caps():
    criteria = [criterion(seen=[shell().evidence_id]), criterion("other")]
    text = feedback(criteria, votes(5) + votes(5, on="other"), [shell()])
    assert "limits this score to 3" in text and "capped at 3 because a shell command" in text


def test_a_check_that_fails_only_for_its_prerequisite_says_so():
    dimension = criterion(checks=[{"id": "leak", "expect": False, "requires": "app"}])
    text = feedback([dimension], votes(1), [fact("leak", False), fact("app", False)])
    assert "“Goal APP” was not found, and without it the rubric gives no credit for “Goal LEAK”." in text


@pytest.mark.parametrize("document", [feedback_markdown, verdict_markdown])
@pytest.mark.parametrize("target", ["", "c"])
def test_a_comment_keeps_its_lines(document, target):
    log = [entry(1, "comment", target, reason="Good.\n\n- one\n- <b>two</b>")]
    html = RENDERER.render(document(ruled([criterion()], votes(3), corrections=log)))
    assert "<p>Good.</p>\n<p>- one<br />\n- &lt;b&gt;two&lt;/b&gt;</p>" in html


def test_work_that_was_graded_by_hand_says_so_and_misses_no_report_that_was_not_asked_for():
    filing = FILING.model_copy(update={"report": None, "report_problem": "No report was handed in."})
    text = feedback([criterion()], votes(None), filing=filing, corrections=[entry(1, "score", score=4)])
    assert "Graded by: your instructor" in text
    assert not any(untrue in text for untrue in ("No report", "fixed rules", "its checks", "✓"))


@pytest.mark.parametrize(("points", "is_asked"), [(0, True), (1.5, True), (2, False)])
def test_points_taken_off_by_hand_come_with_what_the_rubric_asks_for(points, is_asked):
    scale = [{"points": 0, "text": "None"}, {"points": 2, "text": "Every path is tested"}]
    log = [entry(1, "score", score=1, points=points, out_of=2)]
    text = feedback([criterion(scale=scale)], votes(None), corrections=log)
    assert ("the rubric asks: “Every path is tested”" in text) is is_asked
    assert "abstained" not in verdict_markdown(ruled([criterion(scale=scale)], votes(None), corrections=log))
