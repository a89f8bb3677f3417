"""The assignments that are installed, and their rubrics. No other module imports an assignment."""

from functools import cache
from importlib import import_module
from pathlib import Path

from courtroom.paths import assignment_packages
from courtroom.records.assignment import Assignment
from courtroom.records.rubric import Fault, Rubric, RubricError, document_of, nearest_hint
from courtroom.records.rubric.borrowing import is_the_courses_own, with_borrowed_checks
from courtroom.records.rubric.reading import rubric_in

PACKAGES = {name: import_module(package) for name, package in assignment_packages().items()}
_FOUND = {name: package.ASSIGNMENT for name, package in PACKAGES.items()}
# By their short names, the default first.
ASSIGNMENTS: dict[str, Assignment] = dict(sorted(_FOUND.items(), key=lambda entry: not entry[1].is_default))
DEFAULT = next(iter(ASSIGNMENTS.values()))
SAMPLES = DEFAULT.samples


@cache
def shipped_rubrics() -> dict[str, Rubric]:
    return {name: Rubric.model_validate_json(one.rubric.read_bytes()) for name, one in ASSIGNMENTS.items()}


def shipped_rubric() -> Rubric:
    """The default one."""
    return next(iter(shipped_rubrics().values()))


def lending_rubrics() -> list[Rubric]:
    return [rubric for name, rubric in shipped_rubrics().items() if ASSIGNMENTS[name].lends_checks]


def load_rubric(path: Path | None = None) -> Rubric:
    """The rubric in a file, the shipped one of that short name, or the default."""
    if path is None:
        return shipped_rubric()
    try:
        return parse_rubric(path.expanduser().read_bytes(), str(path))
    except OSError as error:
        if named := shipped_rubrics().get(str(path)):
            return named
        listing = f"The shipped rubrics are {', '.join(shipped_rubrics())}."
        hint = "" if path.suffix else nearest_hint(path.name, shipped_rubrics(), listing)
        raise RubricError([Fault(f"{error.strerror}.{hint}")], str(path)) from error


def parse_rubric(data: bytes, name: str) -> Rubric:
    rubric = rubric_in(data, name)
    for lender in lending_rubrics():
        if is_the_courses_own(rubric, lender):
            return Rubric.model_validate(with_borrowed_checks(document_of(rubric), lender))
    return rubric
