"""Changes to a rubric's JSON while it is being written, when it need not be valid."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

from courtroom.catalogue import lending_rubrics, shipped_rubrics
from courtroom.detectives.checks import goal_of
from courtroom.detectives.facts import BUILT_IN, probes_for
from courtroom.records.arithmetic import HIGHEST, LOWEST, exact, plain, share_of
from courtroom.records.rubric import Check, Fault, Rubric, RubricError, Target, rubric_from
from courtroom.records.scale import Scale
from courtroom.store.rubrics import Document

_ID_LENGTH = 40
_FURTHER_FLAWS = (  # Which no shipped rubric names.
    *("general.syntax_errors", "general.broken_imports", "general.template_readme"),
    *("general.readme_missing_files", "general.dockerfile_missing_files"),
)
_GRADEBOOK_COLUMNS = ("student", "overall_score", "status")


def blank(name: str) -> Document:
    return {"rubric_metadata": {"rubric_name": name}, "dimensions": []}


def name_of(document: Document) -> str:
    return str(document.get("rubric_metadata", {}).get("rubric_name") or "Rubric")


def examined(document: Document) -> tuple[Rubric | None, tuple[Fault, ...]]:
    """The rubric, or else what is wrong with it."""
    try:
        rubric = rubric_from(document)
        probes_for(rubric)
    except RubricError as error:
        return None, error.faults
    return rubric, ()


def add_criterion(document: Document, name: str, **fields: Any) -> Document:
    """Its id is never a shipped criterion's, so that its file cannot be taken for one that borrows their checks."""
    taken = [
        *(one["id"] for one in document["dimensions"]),
        *(one.id for lender in lending_rubrics() for one in lender.dimensions),
    ]
    criterion_id = _new_id(name, "criterion", [*taken, *_GRADEBOOK_COLUMNS])
    criterion = {"id": criterion_id, "name": name.strip(), "target_artifact": "github_repo"} | fields
    document["dimensions"].append(criterion)
    return criterion


def add_check(document: Document, criterion: Document, goal: str, probe: str, **fields: Any) -> Document:
    """Its id is new even to the statutes and levels, which may still name a check that was removed."""
    named = [fact for statute in criterion.get("statutes", ()) for fact in statute.get("when", ())]
    named += [need for level in criterion.get("scale", ()) for need in level.get("needs", ())]
    check_id = _new_id(goal or f"{criterion['id']} {probe}", "check", [*goals_in(document), *named])
    check = {"id": check_id, "goal": goal, "probe": probe} | fields
    criterion.setdefault("checks", []).append(check)
    return check


def add_any_of(document: Document, criterion: Document) -> None:
    """It starts with the last two checks as its alternatives."""
    checks = criterion.setdefault("checks", [])
    check_id = _new_id(f"{criterion['id']} any of", "check", goals_in(document))
    checks.append({"id": check_id, "any_of": [one["id"] for one in checks[-2:]]})


def remove_check(document: Document, criterion: Document, check_id: str) -> None:
    """If another check uses the fact that it defines, that one takes over the definition."""
    check = {one["id"]: one for one in criterion["checks"]}[check_id]
    criterion["checks"].remove(check)
    for other in criterion["checks"]:
        if check_id in other.get("any_of", ()):
            other["any_of"] = [one for one in other["any_of"] if one != check_id]
    others = (one for other in document["dimensions"] for one in other.get("checks", ()) if one["id"] == check_id)
    if heir := next(others, None):
        heir |= {key: value for key, value in check.items() if key not in ("expect", "weight", "requires")}


def give_scale(criterion: Document) -> None:
    """What each score meant, and what it earned, become the first levels."""
    words = {LOWEST: "", HIGHEST: ""} | {int(score): text for score, text in criterion.pop("levels", {}).items()}
    most = exact(criterion.pop("points", HIGHEST - LOWEST))
    levels = ({"points": plain(most * share_of(exact(score))), "text": words[score]} for score in sorted(words))
    criterion["scale"] = list(levels)


def remove_scale(criterion: Document) -> None:
    """It stays worth what it was."""
    if most := max((level["points"] for level in criterion.pop("scale")), default=0):
        criterion["points"] = most


def add_level(criterion: Document) -> None:
    """A new highest one."""
    criterion.pop("points", None)
    criterion["scale"].append({"points": max((level["points"] for level in criterion["scale"]), default=-1) + 1})


def scale_of(criterion: Document) -> Scale:
    """Before any weight."""
    return Scale.among(level["points"] for level in criterion.get("scale", ()))


def worth_of(criterion: Document) -> float | None:
    """Its full marks, with its weight."""
    points = max((level["points"] for level in criterion.get("scale", ())), default=criterion.get("points"))
    return None if points is None else float(points * criterion.get("weight", 1))


def take_suggestion(check: Document, name: str) -> None:
    """It replaces the one value that it most resembles, or else is added."""
    written = check.get("value", [])
    values = [value for value in ([written] if isinstance(written, str) else written) if value.strip()]
    if meant := get_close_matches(name, values, 1):
        values[values.index(meant[0])] = name
    else:
        values.append(name)
    check["value"] = values if len(values) > 1 else name


def move_criterion(document: Document, criterion: Document, by: int) -> None:
    criteria = document["dimensions"]
    place = criteria.index(criterion)
    criteria.insert(max(0, place + by), criteria.pop(place))


def definitions_in(document: Document) -> dict[str, Document]:
    """The checks that define a fact, by its id."""
    checks = (check for criterion in document["dimensions"] for check in criterion.get("checks", ()))
    return {check["id"]: check for check in checks if check.get("probe")}


def goals_in(document: Document) -> dict[str, str]:
    """Every fact that it can name, its own first, with what the fact says."""
    targets = {
        check["id"]: criterion["target_artifact"]
        for criterion in document["dimensions"]
        for check in criterion.get("checks", ())
        if check.get("probe")
    }
    own = {fact: _goal_of(check, targets[fact]) for fact, check in definitions_in(document).items()}
    built_in = {fact: probe.goal for fact, probe in BUILT_IN.items()}
    for fact, check in any_ofs_in(document).items():
        alternatives = "; ".join(own.get(one) or built_in.get(one, one) for one in check["any_of"])
        own[fact] = check.get("goal") or f"At least one of these: {alternatives or 'none chosen'}"
    return own | built_in


def any_ofs_in(document: Document) -> dict[str, Document]:
    checks = (check for criterion in document["dimensions"] for check in criterion.get("checks", ()))
    return {check["id"]: check for check in checks if "any_of" in check and not check.get("probe")}


def is_flaw(fact: str) -> bool:
    """Whether a built-in fact is one that a rubric would want absent."""
    if fact not in BUILT_IN:
        return False
    criteria = [criterion for rubric in shipped_rubrics().values() for criterion in rubric.dimensions]
    expected = {check.expect for criterion in criteria for check in criterion.checks if check.id == fact}
    is_limiting = any(statute.when.get(fact) for criterion in criteria for statute in criterion.statutes)
    is_alarming = BUILT_IN[fact].evidence_class in ("SAFE_TOOLING", "INTEGRITY") or fact in _FURTHER_FLAWS
    return is_alarming or (False in expected if expected else is_limiting)


def _goal_of(written: Document, target: Target) -> str:
    check = Check.model_validate(
        {key: written[key] for key in ("id", "goal", "probe", "value", "at_least", "paths") if key in written}
    )
    return goal_of(check, target) if check.values or check.goal.strip() else "New check"


def _new_id(words: str, fallback: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"\w+", normalize("NFC", words).lower()))[:_ID_LENGTH].strip("_") or fallback
    candidates = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)
