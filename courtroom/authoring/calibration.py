"""How far the court agrees with scores that the instructor gave blind."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from statistics import fmean

from courtroom.records.rubric import Dimension, Rubric
from courtroom.store import Store
from courtroom.store.rubrics import Rubrics
from courtroom.store.summaries import Hearing

ENOUGH_FOR_KAPPA = 5


@dataclass(frozen=True)
class ScorePair:
    hearing: Hearing
    instructor: int  # Levels, counted from 0.
    court: int

    @property
    def levels_apart(self) -> int:
        return abs(self.court - self.instructor)


@dataclass(frozen=True)
class Agreement:
    criterion: Dimension
    pairs: tuple[ScorePair, ...]

    def within(self, levels: int) -> int:
        return sum(pair.levels_apart <= levels for pair in self.pairs)

    @property
    def lean(self) -> float:
        """How much higher the court scores on average, in the course's points where it has them."""
        numbers = self.criterion.own_scale.numbers
        return fmean(numbers[pair.court] - numbers[pair.instructor] for pair in self.pairs)

    @property
    def leans_a_level(self) -> bool:
        return abs(fmean(pair.court - pair.instructor for pair in self.pairs)) >= 1

    @property
    def kappa(self) -> float | None:
        """None with too few grades, or all the same."""
        if len(self.pairs) < ENOUGH_FOR_KAPPA:
            return None
        return weighted_kappa([(pair.instructor, pair.court) for pair in self.pairs])


def weighted_kappa(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Quadratic: 1 is full agreement, and 0 is chance. None if all the scores are the same."""
    by_chance = fmean((one[0] - other[1]) ** 2 for one, other in product(pairs, repeat=2))
    return 1 - fmean((first - second) ** 2 for first, second in pairs) / by_chance if by_chance else None


def still_to_grade(store: Store, hearings: Sequence[Hearing]) -> list[Hearing]:
    """The skipped come last, and one that was begun first. The rest are in an order that says nothing of scores."""
    grades = {hearing.id: Rubrics(store.database).blind_grade(hearing.id) for hearing in hearings}

    def place(hearing: Hearing) -> tuple[int, bool, bytes]:
        grade = grades[hearing.id]
        return grade.skips + grade.handed_in, not grade.scores, sha256((hearing.whose or "").encode()).digest()

    # Format 1 stored a skip as a grade with no scores.
    return sorted((one for one in hearings if not (grades[one.id].handed_in and grades[one.id].scores)), key=place)


def agreements(store: Store, hearings: Sequence[Hearing], rubric: Rubric) -> list[Agreement]:
    """For each criterion that both scored on its present scale. The court's score is before any override."""
    pairs: dict[str, list[ScorePair]] = {criterion.id: [] for criterion in rubric.dimensions}
    for hearing in hearings:
        grade = Rubrics(store.database).blind_grade(hearing.id)
        verdict = store.hearings.verdict(hearing.id) if grade.handed_in else None
        for result in verdict.criteria if verdict else ():
            if not result.court_score or result.criterion_id not in grade.scores.keys() & pairs.keys():
                continue
            scale = rubric.dimension(result.criterion_id).own_scale
            if scale == result.scale:
                levels = map(scale.nearest, (grade.scores[result.criterion_id], result.court_score))
                pairs[result.criterion_id].append(ScorePair(hearing, *levels))
    return [Agreement(criterion, tuple(pairs[criterion.id])) for criterion in rubric.dimensions if pairs[criterion.id]]
