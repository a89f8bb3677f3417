"""Some courses hand out rubric files with no checks. Those files, and no others, borrow their assignment's."""

from typing import Any

from courtroom.records.rubric.format import Rubric
from courtroom.records.rubric.writing import document_of


def is_the_courses_own(rubric: Rubric, lender: Rubric) -> bool:
    """It names the assignment, or has most of its criteria. A few shared ids are a coincidence."""
    lent_ids = {criterion.id for criterion in lender.dimensions}
    twins = [criterion for criterion in rubric.dimensions if criterion.id in lent_ids]
    with_checks = [criterion for criterion in twins if criterion.checks]
    if 2 * len(with_checks) > len(twins):
        return False  # In a copy of the shipped rubric, checks that are missing were taken out on purpose.
    return lender.name.casefold() in rubric.name.casefold() or 2 * len(twins) > len(lent_ids)


def with_borrowed_checks(document: dict[str, Any], lender: Rubric) -> dict[str, Any]:
    """Each criterion with no checks takes the checks and statutes of the lender's criterion with its id."""
    twins = {criterion["id"]: criterion for criterion in document_of(lender)["dimensions"]}
    criteria = []
    for criterion in document["dimensions"]:
        twin = twins.get(criterion["id"])
        if twin and not criterion.get("checks") and not criterion.get("manual"):
            own = [statute for statute in criterion.get("statutes", ()) if statute not in twin["statutes"]]
            criteria.append(criterion | {"checks": twin["checks"], "statutes": twin["statutes"] + own})
        else:
            criteria.append(criterion)
    return document | {"dimensions": criteria}
