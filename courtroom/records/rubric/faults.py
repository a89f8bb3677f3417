"""What can be wrong with a rubric, said so that an instructor can find it and mend it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from courtroom.errors import CourtroomError
from courtroom.records.rubric.format import Check, Dimension, Rubric
from courtroom.text import counted, shorten

_UNUSED_FIELDS: dict[str | None, tuple[str, ...]] = {
    None: ("value", "at_least", "paths", "language"),
    "pattern": (),
    "question": ("at_least", "language"),
    "report_section": ("paths", "language"),
    "report_text": ("paths", "language"),
}


@dataclass(frozen=True)
class Fault:
    problem: str  # Whole sentences, with the wrong value.
    field: str = ""
    criterion: str = ""  # Its id, or its number where it has none.
    part: str = ""  # Such as "check 'routes'" or "statute 2".

    def __str__(self) -> str:
        criterion = self.criterion and f"criterion {shown(self.criterion)}"
        place = ", ".join(filter(None, (criterion, self.part, self.field and f"field {shown(self.field)}")))
        return f"{place}: {self.problem}" if place else self.problem


class RubricError(CourtroomError):
    """Its message gives the first fault. `faults` has them all."""

    def __init__(self, faults: Sequence[Fault], source: str = "") -> None:
        self.faults, self.source = tuple(faults), source
        more = f" `courtroom rubric check` lists {counted(len(faults) - 1, 'more fault')}." if faults[1:] else ""
        super().__init__(f"{source and f'Rubric {source}: '}{faults[0]}{more}")

    def __reduce__(self) -> tuple[object, ...]:
        return RubricError, (self.faults, self.source)


def shown(value: object) -> str:
    text = shorten(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 80)
    return f"'{text}'" if isinstance(value, str) else text


def nearest(word: object, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(str(word).lower(), list(known), n=1, cutoff=cutoff)), None)


def nearest_hint(word: object, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to follow a complaint, with its leading space."""
    match = nearest(word, known)
    return f" Did you mean {shown(match)}?" if match else otherwise and f" {otherwise}"


def unused_fields(probe: str | None) -> tuple[str, ...]:
    return _UNUSED_FIELDS.get(probe, ("language",))


def check_part(check_id: str) -> str:
    return f"check {shown(check_id)}"


def check_fault(criterion: Dimension, check: Check, field: str, problem: str) -> Fault:
    return Fault(problem, field, criterion.id, check_part(check.id))


def faults_in(rubric: Rubric) -> Iterator[Fault]:
    """Those of a rubric whose every field has the right type."""
    ids: set[str] = set()
    defined: dict[str, tuple[Dimension, Check]] = {}
    if all(criterion.bonus for criterion in rubric.dimensions):
        yield Fault("every criterion is a bonus, which leaves no full marks.", "bonus", rubric.dimensions[0].id)
    for criterion in rubric.dimensions:
        if criterion.id in ids:
            yield Fault(f"more than one criterion has the id {shown(criterion.id)}.", "id", criterion.id)
        ids.add(criterion.id)
        yield from _criterion_faults(criterion)
        for check in criterion.checks:
            yield from (check_fault(criterion, check, *fault) for fault in _check_faults(check))
            is_new = check.probe or check.any_of
            home, first = defined.setdefault(check.id, (criterion, check)) if is_new else (criterion, check)
            if first.definition != check.definition or _reads_readme(home, first) != _reads_readme(criterion, check):
                problem = f"{shown(check.id)} is defined differently in criterion {shown(home.id)}."
                yield check_fault(criterion, check, "id", f"{problem} Rename one, or give only the id to use it again.")


def _reads_readme(criterion: Dimension, check: Check) -> bool:
    follows_target = check.probe in ("report_section", "report_text", "text") and not check.path_globs
    return follows_target and criterion.target_artifact == "readme"


def _criterion_faults(criterion: Dimension) -> Iterator[Fault]:
    for field in ("id", "name"):
        if not getattr(criterion, field).strip():
            yield Fault("it is blank.", field, criterion.id)
    if outside := [level for level in criterion.levels if not 1 <= level <= 5]:
        advice = "For levels of your own, such as 0 to 2, give a 'scale'."
        yield Fault(f"{outside[0]} is not a score from 1 to 5. {advice}", "levels", criterion.id)
    yield from (Fault(problem, field, criterion.id) for field, problem in _scale_faults(criterion))
    for place, check in enumerate(criterion.checks):
        before = [one.id for one in criterion.checks[:place]]
        for alternative in check.any_of:
            if alternative not in before:
                problem = f"{shown(alternative)} is not a check before it in this criterion."
                yield check_fault(criterion, check, "any_of", problem + nearest_hint(alternative, before))


def _scale_faults(criterion: Dimension) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    scale, checks = criterion.scale, [check.id for check in criterion.checks]
    if not scale:
        return
    if len(scale) == 1:
        yield "scale", "it has one level, and needs at least two. Add the level that earns less, such as 0 points."
    if criterion.levels:
        yield "levels", "a criterion with a 'scale' describes its levels there."
    if criterion.points not in (None, scale[-1].points):
        yield "points", f"it is {criterion.points:g}, and the highest level is worth {scale[-1].points:g}."
    if scale[0].needs:
        yield "scale", "its lowest level has 'needs', but that level is what is left when nothing is met."
    for lower, higher in pairwise(scale):
        if lower.points == higher.points:
            yield "scale", f"two levels are worth {lower.points:g}."
    for level in scale:
        if level.min_points is not None and level.min_points > level.points:
            yield "scale", f"a level's 'min_points', {level.min_points:g}, is above its 'points', {level.points:g}."
        for need in level.needs:
            if need not in checks:
                problem = f"the level of {level.points:g} needs {shown(need)}, which is not a check of this criterion."
                yield "scale", problem + nearest_hint(need, checks)


def _check_faults(check: Check) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    if check.probe and not (check.values or (check.probe == "question" and check.goal.strip())):
        yield "value", f"it is missing. Say what this {shown(check.probe)} check looks for."
    if check.probe and check.id.startswith("passage."):
        yield "id", f"{shown(check.id)} starts with 'passage.', which is kept for retrieved passages."
    if check.any_of and check.probe:
        yield "any_of", "a check has either a 'probe' or an 'any_of'. Make the probe a check of its own."
    if check.requires == check.id:
        yield "requires", f"{shown(check.requires)} is the check itself."
    for field in unused_fields(check.probe):
        if (value := getattr(check, field)) and value != Check.model_fields[field].default:
            user = f"a {shown(check.probe)} check" if check.probe else "a check with no 'probe'"
            yield field, f"{shown(value)} means nothing to {user}."
