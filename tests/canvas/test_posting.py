from datetime import timedelta
from decimal import Decimal

import pytest

from courtroom.canvas import posting
from courtroom.canvas.ledger import link
from courtroom.canvas.plan import Choices
from courtroom.canvas.posting import Poster
from courtroom.errors import CourtroomError
from courtroom.hearing.settle import override_score
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, rubric_of, small_repository

NAMES = ("Ada Reed", "Bo Stone", "Cy Vale")
ADA, BO, CY = 901, 902, 903
USUAL = Choices()


@pytest.fixture
def poster(site, canvas, address, store, tmp_path):
    """Each of the three has earned full marks."""
    repository = small_repository(tmp_path / "work")
    for name in NAMES:
        site.enrol(name)
    return Poster(canvas, graded_class(store, [entry(name, repository) for name in NAMES], rubric_of(SAFETY)), address)


def post(poster, choices=USUAL):
    return poster.post(poster.preview(choices))


def rescore(poster, place, score):
    override_score(poster.record.store, poster.record.students[place].hearing.id, "safety", score, "A private reason")


def with_rubric(site, poster, **settings):
    name = poster.record.rubric.dimensions[0].name.upper()
    row = {"id": "_1", "description": name, "points": 10, "ratings": [{"id": "top", "points": 10}]}
    site.assignment |= {"rubric": [row], **settings}


def test_a_preview_changes_nothing_and_a_second_post_adds_nothing(site, poster):
    rescore(poster, 1, 3)
    plan = poster.preview(USUAL)
    assert [change.grade for change in plan.due] == ["40.00", "20.00", "40.00"] and not site.jobs
    assert poster.post(plan).posted == list(NAMES)
    assert poster.post(plan).posted == post(poster).posted == []
    assert (site.scores(), list(map(len, site.comments())), len(site.jobs)) == ([40, 20, 40], [1, 1, 1], 1)
    assert "private reason" not in site.comments()[1][0]


def test_our_own_grade_is_updated_and_one_that_someone_changed_or_cleared_is_not(site, poster):
    post(poster)
    site.grade(BO, 33)
    site.grade(CY, None)
    for place in range(3):
        rescore(poster, place, 4)
    assert post(poster).posted == ["Ada Reed"]
    assert (site.scores(), list(map(len, site.comments()))) == ([30, 33, None], [2, 1, 1])
    assert "Bo Stone (33.00 there, 30.00 here)" in poster.preview(USUAL).left_alone[0]
    post(poster, Choices(replacing=True))
    assert site.scores() == [30, 30, 30]


def test_a_grade_entered_after_the_preview_is_kept_even_when_replacing(site, poster):
    plan, replacing = poster.preview(USUAL), poster.preview(Choices(replacing=True))
    site.grade(BO, 0)
    with pytest.raises(CourtroomError, match="changed for: Bo Stone"):
        poster.post(replacing)
    assert poster.post(plan).problems == ["Bo Stone: Someone else graded this in Canvas."]
    assert site.scores() == [40, 0, 40]


def test_the_last_comment_is_always_the_one_that_holds(site, poster):
    for score in (3, 4, 3, 3):
        rescore(poster, 0, score)
        post(poster)
        site.submissions[ADA]["submission_comments"].append({"author_id": ADA, "comment": "Why?"})
    assert [text.split()[1] for text in site.comments()[0] if text != "Why?"] == ["3.0", "4.0", "3.0"]


def test_a_class_from_another_assignment_is_pointed_out(poster):
    link(poster.record.store, poster.record.docket.id, poster.address.model_copy(update={"assignment": 344}))
    assert poster.preview(USUAL).remarks[0].endswith("assignments/344")


def test_a_stale_preview_posts_nothing(site, poster):
    plan = poster.preview(USUAL)
    rescore(poster, 0, 1)
    with pytest.raises(CourtroomError, match="changed for: Ada Reed"):
        poster.post(plan)
    assert not site.jobs


def test_the_excused_and_those_not_given_the_assignment_get_nothing(site, poster):
    site.submissions[ADA]["excused"] = True
    del site.submissions[BO]
    assert post(poster, Choices(feedback=False, replacing=True)).posted == ["Cy Vale"]
    assert (site.scores(), site.comments()) == ([None, 40], [[], []])


def test_rubric_scores_do_not_displace_the_grade_or_someones_remarks(site, poster):
    with_rubric(site, poster, use_rubric_for_grading=True)
    rescore(poster, 1, 2)
    site.submissions[CY]["rubric_assessment"] = {"_1": {"points": None, "comments": "See me."}}
    post(poster)
    assert site.scores() == [40, 10, None]
    assert [one["rubric_assessment"]["_1"] for one in site.submissions.values()] == [
        {"points": 10, "rating_id": "top"},
        {"points": 2.5},
        {"points": None, "comments": "See me."},
    ]


def test_a_rubric_with_other_criteria_is_left_empty(site, poster):
    site.assignment["rubric"] = [{"id": "_1", "description": "Poise", "points": 40}]
    plan = poster.preview(USUAL)
    assert "Poise" in plan.remarks[1] and not any(change.rubric for change in plan.due)


@pytest.mark.parametrize(
    "cut", ["GET .*progress/1", "GET .*progress/2", "POST"], ids=["after the scores", "after the grades", "at once"]
)
def test_a_post_that_was_cut_off_resumes(site, poster, cut):
    with_rubric(site, poster, use_rubric_for_grading=True)
    site.faults.append((cut, (400, {}, b"") if cut == "POST" else (503, {}, b"")))
    with pytest.raises(CourtroomError):
        post(poster)
    assert post(poster).problems == poster.preview(USUAL).left_alone == []
    site.finish_jobs()
    assert (site.scores(), list(map(len, site.comments()))) == ([40] * 3, [1] * 3)


def test_a_post_whose_answer_was_lost_is_not_sent_again_while_canvas_may_be_at_it(site, poster, monkeypatch):
    site.loses_next_answer = True
    for cause in ("could not be reached", "earlier post"):
        with pytest.raises(CourtroomError, match=cause):
            post(poster)
    site.finish_jobs()
    monkeypatch.setattr(posting, "UNANSWERED_FOR", timedelta(0))
    assert (post(poster).posted, list(map(len, site.comments()))) == ([], [1] * 3)


def test_of_two_who_post_at_once_one_is_stopped(site, poster):
    with_rubric(site, poster)
    other = Poster(poster.canvas, poster.record, poster.address)
    poster.say = lambda step: "grades" in step and post(other)
    with pytest.raises(CourtroomError, match="somewhere else"):
        post(poster)
    assert list(map(len, site.comments())) == [1] * 3


def test_a_job_that_fails_for_one_student_is_reported(site, poster):
    poster.say = lambda _: site.submissions.pop(BO)
    outcome = post(poster)
    assert outcome.posted == ["Ada Reed", "Cy Vale"]
    assert "Couldn't find" in outcome.problems[0] and outcome.problems[1].startswith("Bo Stone")


@pytest.mark.parametrize(("singly", "scores"), [(False, [None, None, 40]), (True, [40, 20, 40])])
def test_one_members_grade_never_lands_on_the_whole_group(site, poster, singly, scores):
    site.groups = {"Owls": [ADA, BO], "Bats": [CY]}
    site.assignment |= {"group_category_id": 5, "grade_group_students_individually": singly}
    rescore(poster, 1, 3)
    post(poster)
    assert site.scores() == scores


def test_complete_or_incomplete_needs_a_pass_mark(site, poster):
    site.assignment["grading_type"] = "pass_fail"
    rescore(poster, 1, 2)
    with pytest.raises(CourtroomError, match="pass mark"):
        post(poster)
    assert post(poster, Choices(pass_mark=Decimal("0.5"))).problems == []
    assert site.scores() == [40, 0, 40]
