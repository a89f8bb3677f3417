from courtroom.docket.review import aliases, review_queue
from courtroom.docket.statistics import most_missed, summarise
from courtroom.hearing.settle import accept
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, criterion, rubric_of


def test_the_queue_starts_with_the_flagged_and_the_unscored_and_ends_with_the_settled(store, safe, unsafe):
    entries = [entry("Ada", safe), entry("Bo", unsafe), entry("Cy", unsafe), entry("No link")]
    record = graded_class(store, entries, rubric_of(SAFETY, criterion("style", manual=True)))
    accept(store, record.students[1].hearing.id, "safety")
    students = store.dockets.students(record.docket.id)
    assert [student.name for student, _ in review_queue(students, "safety")] == ["Cy", "Ada", "Bo"]
    assert [grade.final_score for _, grade in review_queue(students, "style")] == [None] * 3
    assert sorted(aliases(students).values()) == [f"Student {number}" for number in (1, 2, 3, 4)]

    safety, style = summarise(record.rubric, students)
    assert (safety.scores, safety.mean, style.scores, style.mean) == ({5: 1, 1: 2}, 7 / 3, {None: 3}, None)
    (miss,) = most_missed(record.rubric, students)
    assert (miss.check_id, [student.name for student in miss.students]) == ("tools.shell_execution", ["Bo", "Cy"])
