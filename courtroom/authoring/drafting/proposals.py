"""What the model proposes for one criterion, and the criterion that comes of it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from courtroom.authoring.editing import blank, examined
from courtroom.store.rubrics import Document
from courtroom.text import shorten

Texts = Annotated[list[str], BeforeValidator(lambda said: [said] if isinstance(said, str) else said or [])]
# A `question` would need a model for every student, and few models can write a `pattern` blind.
Probe = Literal[
    "text",
    "file",
    "dependency",
    "import",
    "call",
    "decorator",
    "base_class",
    "commits",
    "report_section",
    "report_text",
    "any_of",
    "fact",
]


class ProposedCheck(BaseModel):
    id: str
    goal: str
    probe: Probe
    value: Texts
    paths: Texts = Field(default_factory=list)
    at_least: int = 1
    expect: bool = True
    requires: str | None = ""


class ProposedLevel(BaseModel):
    points: float
    needs: Texts


class Proposal(BaseModel):
    id: str
    plan: str = ""
    checks: list[ProposedCheck]
    levels: list[ProposedLevel]
    judgement: str = ""

    @property
    def blind_spot(self) -> str:
        return shorten(" ".join(self.judgement.split()), 400)


class Proposals(BaseModel):
    criteria: list[Proposal]


def applied(proposal: Proposal, criterion: Document) -> Document:
    """Only checks, needs and their blind spot are taken, so the course's names, words and points cannot change."""
    # A check's id holds through the whole rubric, and the model may use one name in several criteria.
    ids = {check.id: _id_of(check, criterion) for check in proposal.checks}
    drafted = deepcopy(criterion) | {"checks": [_written(check, ids) for check in proposal.checks]}
    needs = {level.points: level.needs for level in proposal.levels}
    for level in drafted.get("scale", ()):
        if needs.get(level["points"]):
            level["needs"] = list(dict.fromkeys(ids.get(need, need) for need in needs[level["points"]]))
    if drafted.get("scale") and not any(level.get("needs") for level in drafted["scale"]):
        return criterion  # Checks that no level needs would only stand in the way of a model's reading.
    if proposal.checks and proposal.blind_spot:
        drafted.setdefault("blind_spot", proposal.blind_spot)
    return drafted


def faults_of(proposal: Proposal, criterion: Document) -> list[str]:
    """In the model's own ids, for it to mend."""
    _, faults = examined(blank("Draft") | {"dimensions": [applied(proposal, criterion)]})
    invalid = [str(fault).replace(f"'{criterion['id']}__", "'") for fault in faults]
    return [*_mistakes(proposal, criterion), *invalid]


def _id_of(check: ProposedCheck, criterion: Document) -> str:
    return check.value[0] if check.probe == "fact" and check.value else f"{criterion['id']}__{check.id}"


def _written(check: ProposedCheck, ids: dict[str, str]) -> Document:
    written: Document = {"id": ids[check.id]}
    if check.probe == "any_of":
        written |= {"goal": check.goal, "any_of": [ids.get(one, one) for one in check.value]}
    elif check.probe != "fact":
        written |= {"goal": check.goal, "probe": check.probe, "value": check.value}
        written |= {"paths": check.paths, "at_least": max(check.at_least, 1)}
    if check.requires:
        written["requires"] = ids.get(check.requires, check.requires)
    return written | {"expect": check.expect}


def _mistakes(proposal: Proposal, criterion: Document) -> Iterator[str]:
    """Those that would make a valid rubric, which grades wrongly."""
    points = [level["points"] for level in criterion.get("scale", ())]
    for level in proposal.levels:
        if points and level.points not in points:
            yield f"No level is worth {level.points:g}. The levels are {', '.join(f'{one:g}' for one in points)}."
    needs = [frozenset(level.needs) for level in proposal.levels if level.needs]
    if len(set(needs)) < len(needs):
        yield "Two levels have the same needs, so the lower could never be given. Tell them apart, or empty the lower."
    for check in proposal.checks:
        if check.probe.startswith("report_") and criterion["target_artifact"] == "github_repo":
            yield f"check '{check.id}': this criterion is about the repository. Use 'text', with 'paths'."
        if check.probe == "fact" and len(check.value) != 1:
            yield f"check '{check.id}': a 'fact' names exactly one built-in fact."
        if regex := next((value for value in check.value if _is_regex(value)), None):
            yield f"check '{check.id}': '{regex}' is a regular expression. Write a list of globs."


def _is_regex(value: str) -> bool:
    return any(sign in value for sign in ("\\b", "\\s", "\\w", "\\d", "\\.", "\\(", "(?"))
