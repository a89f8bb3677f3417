"""A class's grades as CSV: a row for every student, and an empty cell for whatever is unscored."""

from collections.abc import Sequence

from courtroom.export.class_record import ClassRecord, needs_review
from courtroom.export.csv_text import as_csv
from courtroom.export.phrases import number
from courtroom.export.standing import final_percent, final_points, standing_columns, standing_phrase
from courtroom.justice.totals import is_in_points, points_of
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store.classes import Student
from courtroom.text import counted


def grades_csv(record: ClassRecord) -> str:
    ids = [criterion.id for criterion in record.rubric.dimensions]
    bench = _bench(record.docket.terms.bench)
    after = ["status", "id", "email", "link", "verdict_file", "to_review"]
    in_points = is_in_points(record.rubric)
    after += ["points_earned", "points_possible"] * in_points
    further = standing_columns(record.students)
    further |= {"percent": final_percent} if further else {}
    rows: list[Sequence[object]] = [_titles(["student", "overall_score"], ids, [*after, *further])]
    for stem, student in zip(record.stems, record.students, strict=True):
        card, entry = student.scorecard, student.entry
        scores = {grade.criterion_id: _figure(grade.number) for grade in card.grades} if card else {}
        status = status_phrase(student, record.rubric) + f" ({bench})" * bool(card)
        whose = [entry.id, entry.email, entry.repo, card and f"{stem}.md"]
        row = [entry.student, card and card.overall_score, *map(scores.get, ids), status, *whose]
        possible = card.points_in_all if card else None
        totals = [_figure(final_points(student, possible)), _figure(possible)] * in_points
        rows.append([*row, _flags(record, student), *totals, *(cell(student) for cell in further.values())])
    return as_csv(rows)


def points_csv(record: ClassRecord) -> str:
    """What each student earned, in the rubric's points and as a percentage."""
    with_points = [criterion.id for criterion in record.rubric.dimensions if points_of(criterion)]
    totals = ["points_earned", "points_possible"] * (len(with_points) == len(record.rubric.dimensions))
    further, bench = standing_columns(record.students), _bench(record.docket.terms.bench)
    rows: list[Sequence[object]] = [
        _titles(["student", "id", "email", "percent", *totals], with_points, ["status", "bench", *further])
    ]
    for student in record.students:
        verdict = record.store.hearings.verdict(student.hearing.id) if student.hearing and with_points else None
        points = {result.criterion_id: result.points_earned for result in verdict.criteria} if verdict else {}
        possible = verdict.points_possible if verdict else None
        figures = [final_points(student, possible), possible] if totals else []
        figures += map(points.get, with_points)
        person = (student.name, student.entry.id, student.entry.email)
        after = [status_phrase(student, record.rubric), bench, *(cell(student) for cell in further.values())]
        rows.append([*person, final_percent(student), *map(_figure, figures), *after])
    return as_csv(rows)


def roster_csv(record: ClassRecord) -> str:
    """To edit, and give again."""
    titles = ["student", "id", "email", "repo", "commit", "report"]
    for title in ("team", "deadline", "junit"):
        if any(getattr(student.entry, title) for student in record.students):
            titles.append(title)
    return as_csv([titles, *([getattr(student.entry, title) for title in titles] for student in record.students)])


def status_phrase(student: Student, rubric: Rubric) -> str:
    """It starts with `complete`, `incomplete`, `failed` or `waiting`."""
    if student.scorecard is None:
        return f"failed: {student.cause}" if student.state == "failed" else "waiting: not graded yet"
    grades = student.scorecard.grades
    if unscored := {grade.criterion_id for grade in grades if grade.final_score is None}:
        lacks_report = any(one.needs_report and one.id in unscored for one in rubric.dimensions)
        cause = (lacks_report and student.cause) or "Give your own score under Docket, Review."
        return f"incomplete: {len(unscored)} of {counted(len(grades), 'criterion', 'criteria')} unscored. {cause}"
    flagged = sum(map(needs_review, grades))
    remarks = " ".join(filter(None, (student.problem, standing_phrase(student))))
    return "complete" + f", {flagged} to review" * bool(flagged) + f". {remarks}" * bool(remarks)


def _flags(record: ClassRecord, student: Student) -> str:
    """Each reason for a flag that is still open, once, after the criteria that it flags."""
    if not (
        student.hearing
        and student.scorecard
        and any(grade.flagged and not grade.reviewed for grade in student.scorecard.grades)
    ):
        return ""
    verdict = record.store.hearings.verdict(student.hearing.id)
    criteria: dict[str, list[str]] = {}
    for result in verdict.criteria if verdict else ():
        for reason in () if result.reviewed else result.review_reasons:
            criteria.setdefault(reason, []).append(result.criterion_id)
    return " | ".join(f"{', '.join(ids)}: {reason}" for reason, ids in criteria.items())


def _figure(figure: float | None) -> str | None:
    return None if figure is None else number(figure)


def _titles(before: list[str], criteria: list[str], after: list[str]) -> list[str]:
    """A criterion whose id is `status` must not pass for that column."""
    return [*before, *(f"{one} (criterion)" if one in before + after else one for one in criteria), *after]


def _bench(bench: BenchChoice) -> str:
    return "rule bench" if bench.kind == "rules" else f"{bench.model} on {bench.kind}"
