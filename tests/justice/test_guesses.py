import pytest

from courtroom.records.verdict import Guess
from tests.support.court import FILING, criterion, entry, fact, result_of, ruled, votes

REASON = "Other work may be the one that was meant."
CRITERIA = [
    criterion("code", checks=["imports"]),
    criterion("by_hand", manual=True),
    criterion("history", checks=["commits"]),
    criterion("text", checks=["section"], target_artifact="pdf_report"),
    criterion("figure", target_artifact="pdf_images"),
    criterion("claims", checks=["paths"], target_artifact="pdf_report"),
    criterion("mixed", checks=["imports", "section"]),
]
EVIDENCE = [
    fact("imports"),
    fact("commits", evidence_class="HISTORY"),
    fact("section", evidence_class="REPORT"),
    fact("paths", evidence_class="CLAIM"),
]


def guessing(*abouts):
    return FILING.model_copy(update={"guesses": tuple(Guess(about=about, reason=REASON) for about in abouts)})


@pytest.mark.parametrize(
    ("abouts", "flagged"),
    [
        ((), set()),
        (("code",), {"code", "by_hand", "history", "claims", "mixed"}),
        (("history",), {"history"}),
        (("report",), {"text", "figure", "claims", "mixed"}),
        (("code", "history"), {"code", "by_hand", "history", "claims", "mixed"}),
    ],
)
def test_a_guess_flags_the_criteria_that_rest_on_that_work_and_changes_no_score(abouts, flagged):
    cast = [vote for one in CRITERIA for vote in votes(5, on=one.id)]
    for result in ruled(CRITERIA, cast, EVIDENCE, filing=guessing(*abouts)).criteria:
        assert result.review_reasons == ((REASON,) if result.criterion_id in flagged else ())
        assert result.re_evaluation_required is (result.criterion_id in flagged)
        assert result.final_score == (None if result.criterion_id == "by_hand" else 5)


@pytest.mark.parametrize(("seen", "reviewed"), [(guessing("code"), True), (FILING, False)])
def test_an_acceptance_covers_only_the_guesses_that_were_shown(seen, reviewed):
    accepted = entry(1, "accept", basis=result_of(criterion(), votes(4), filing=seen).basis)
    assert result_of(criterion(), votes(4), filing=guessing("code"), corrections=[accepted]).reviewed is reviewed
