"""The rubric: its format, and loading it."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, model_validator

from courtroom.errors import CourtroomError
from courtroom.frozen import Frozen
from courtroom.paths import shipped
from courtroom.record import CheckOutcome, Evidence, Score
from courtroom.text import decode

Target = Literal["github_repo", "pdf_report", "pdf_images"]
ProbeKind = Literal[
    "file",
    "dependency",
    "import",
    "call",
    "decorator",
    "base_class",
    "pattern",
    "commits",
    "report_section",
    "report_text",
    "question",
]


class Check(Frozen):
    """A built-in fact by its `id`, or with `probe` a new one."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(min_length=1)
    expect: bool = True
    weight: float = Field(default=1, ge=0)  # 0: the judges see it, and it does not count.
    requires: str | None = None
    goal: str = ""
    probe: ProbeKind | None = None
    value: str | tuple[str, ...] = ()
    at_least: int = Field(default=1, ge=1)
    paths: str | tuple[str, ...] = ()

    def met(self, found: dict[str, bool | None]) -> bool | None:
        fact = found.get(self.id)
        prerequisite = found.get(self.requires) if self.requires else True
        if prerequisite is False or fact is (not self.expect):
            return False
        return None if fact is None or prerequisite is None else True


class Statute(Frozen):
    """When all these facts hold, at most this score."""

    model_config = ConfigDict(extra="forbid")

    when: dict[str, bool] = Field(min_length=1)
    at_most: Score
    reason: str = ""

    def applies(self, found: dict[str, bool | None]) -> bool:
        return all(found.get(fact) is value for fact, value in self.when.items())


class Dimension(Frozen):
    id: str = Field(min_length=1)
    name: str = Field(min_length=1)
    target_artifact: Target
    forensic_instruction: str = ""
    success_pattern: str = ""
    failure_pattern: str = ""
    judicial_logic: dict[str, str] = Field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    statutes: tuple[Statute, ...] = ()
    technical: bool | None = None
    weight: float = Field(default=1, gt=0)
    points: float | None = Field(default=None, gt=0)
    levels: dict[int, str] = Field(default_factory=dict)
    manual: bool = False

    @property
    def is_technical(self) -> bool:
        return not self.needs_report if self.technical is None else self.technical

    @property
    def needs_report(self) -> bool:
        return self.target_artifact != "github_repo"

    @property
    def fact_ids(self) -> tuple[str, ...]:
        """Every fact that its checks and statutes name."""
        ids = [check.id for check in self.checks] + [check.requires for check in self.checks if check.requires]
        return tuple(dict.fromkeys(ids + [fact for statute in self.statutes for fact in statute.when]))

    def passage_id(self, rank: int) -> str:
        return f"passage.{self.id}.{rank}"

    def evidence_among(self, evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
        """What this criterion's judges see, in the rubric's order."""
        by_id = {item.evidence_id: item for item in evidence}
        passages = sorted(key for key in by_id if key.rpartition(".")[0] == f"passage.{self.id}")
        return tuple(by_id[key] for key in (*self.fact_ids, *passages) if key in by_id)

    def outcomes(self, evidence: Iterable[Evidence]) -> tuple[CheckOutcome, ...]:
        """Whether each check that counts is met."""
        found = {item.evidence_id: item.found for item in evidence}
        return tuple(
            CheckOutcome(evidence_id=check.id, met=check.met(found), weight=check.weight)
            for check in self.checks
            if check.weight
        )


class RubricMetadata(Frozen):
    model_config = ConfigDict(extra="allow")

    rubric_name: str = "Rubric"


class Rubric(Frozen):
    rubric_metadata: RubricMetadata = RubricMetadata()
    synthesis_rules: dict[str, Any] = Field(default_factory=dict)
    security_cap: Literal["overall", "criterion"] = "overall"
    dimensions: tuple[Dimension, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        ids = [dimension.id for dimension in self.dimensions]
        if repeated := sorted({one for one in ids if ids.count(one) > 1}):
            raise ValueError(f"more than one criterion has the id {', '.join(repeated)}")
        return self

    @property
    def name(self) -> str:
        return self.rubric_metadata.rubric_name

    def dimension(self, criterion_id: str) -> Dimension:
        return next(dimension for dimension in self.dimensions if dimension.id == criterion_id)


@cache
def shipped_rubric() -> Rubric:
    return Rubric.model_validate_json(shipped("rubric.json").read_bytes())


def load_rubric(path: Path | None = None) -> Rubric:
    """The rubric in a file, or the shipped one."""
    if path is None:
        return shipped_rubric()
    try:
        return parse_rubric(path.read_bytes(), str(path))
    except OSError as error:
        raise CourtroomError(f"Rubric {path}: {error.strerror}.") from error


def parse_rubric(data: bytes, name: str) -> Rubric:
    try:
        rubric = Rubric.model_validate(json.loads(decode(data) or ""))
    except json.JSONDecodeError as error:
        raise CourtroomError(f"Rubric {name} is not JSON: {error.msg}, at line {error.lineno}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise CourtroomError(f"Rubric {name}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    return rubric.model_copy(update={"dimensions": tuple(map(_with_borrowed_checks, rubric.dimensions))})


def _with_borrowed_checks(dimension: Dimension) -> Dimension:
    twin = next((other for other in shipped_rubric().dimensions if other.id == dimension.id), None)
    if twin is None or dimension.checks or dimension.manual:
        return dimension
    return dimension.model_copy(update={"checks": twin.checks, "statutes": twin.statutes + dimension.statutes})
