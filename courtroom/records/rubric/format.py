"""The rubric's format. Hearings keep their rubric in it, so only add fields with defaults: new rules go in `faults`."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator

from courtroom.records.arithmetic import exact
from courtroom.records.frozen import Frozen
from courtroom.records.scale import Scale
from courtroom.records.verdict import CheckOutcome, Evidence, Judge

LARGEST_NUMBER = 1_000_000  # Of a weight or of points. It also keeps out NaN and infinity.
MOST_LEVELS = 101  # Every point of a hundred.

Target = Literal["github_repo", "readme", "pdf_report", "pdf_images"]
ProbeKind = Literal[
    "file",
    "text",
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


def persona_key(name: str) -> str:
    """A persona's name is read without regard to case or spacing."""
    return "".join(filter(str.isalpha, name.lower()))


def _listed(written: str | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, [written] if isinstance(written, str) else written)))


class Check(Frozen):
    """A built-in fact by its `id`, or with `probe` a new one."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(min_length=1, description="A built-in fact, or a name of your own for a new one.")
    goal: str = Field(default="", description="What holds when the fact is found, in plain words.")
    probe: ProbeKind | None = Field(default=None, description="What a new fact counts.")
    value: str | tuple[str, ...] = Field(default=(), description="A glob, or a list of which any may match.")
    at_least: int = Field(default=1, ge=1, le=LARGEST_NUMBER, description="How many matches it takes.")
    paths: str | tuple[str, ...] = Field(default=(), description="Globs of the files to look in.")
    language: str = Field(default="", description="Of a pattern. By default, `paths` or the files decide.")
    remediation: str = Field(default="", description="What a student should do if the check is unmet.")
    expect: bool = Field(default=True, description="False: the check is met when the fact is not found.")
    weight: float = Field(default=1, ge=0, le=LARGEST_NUMBER, description="0: shown to the judges, and not counted.")
    requires: str | None = Field(default=None, description="A fact without which the check counts as unmet.")
    any_of: tuple[str, ...] = Field(default=(), description="Checks before it in this criterion. One must be met.")

    @property
    def values(self) -> tuple[str, ...]:
        return _listed(self.value)

    @property
    def path_globs(self) -> tuple[str, ...]:
        return _listed(self.paths)

    @property
    def definition(self) -> tuple[object, ...]:
        """All that decides whether the fact is found."""
        return self.probe, self.values, self.at_least, self.path_globs, self.language, self.any_of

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
    at_most: int = Field(ge=1, le=5)
    reason: str = ""

    def applies(self, found: dict[str, bool | None]) -> bool:
        return all(found.get(fact) is value for fact, value in self.when.items())


class Level(Frozen):
    """One step of a course's own scale."""

    model_config = ConfigDict(extra="forbid")

    points: float = Field(ge=0, le=LARGEST_NUMBER, description="What it earns. Of a range, the upper end.")
    min_points: float | None = Field(default=None, ge=0, le=LARGEST_NUMBER, description="The lower end of a range.")
    label: str = Field(default="", description="Its name, such as Good.")
    text: str = Field(default="", description="What work at this level is like.")
    needs: tuple[str, ...] = Field(default=(), description="Checks that must all be met. None: a matter of judgement.")


class Dimension(Frozen):
    """One criterion."""

    id: str = Field(min_length=1)
    name: str = Field(min_length=1)
    target_artifact: Target
    forensic_instruction: str = ""
    success_pattern: str = ""
    failure_pattern: str = ""
    judicial_logic: dict[str, str] = Field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    blind_spot: str = Field(default="", description="What the checks only approximate. It raises a score's doubt.")
    statutes: tuple[Statute, ...] = ()
    technical: bool | None = Field(default=None, description="The Tech Lead counts double. Default: on the repository.")
    weight: float = Field(default=1, gt=0, le=LARGEST_NUMBER)
    points: float | None = Field(default=None, gt=0, le=LARGEST_NUMBER, description="A 1 earns none, a 5 all.")
    levels: dict[int, str] = Field(
        default_factory=dict,
        description="What each score means.",
        json_schema_extra={"propertyNames": {"enum": ["1", "2", "3", "4", "5"]}},
    )
    scale: tuple[Level, ...] = Field(default=(), max_length=MOST_LEVELS, description="The course's own levels.")
    bonus: bool = Field(default=False, description="It adds to what is earned, and not to full marks.")
    manual: bool = Field(default=False, description="The instructor scores it.")

    @field_validator("scale")
    @classmethod
    def _lowest_first(cls, scale: tuple[Level, ...]) -> tuple[Level, ...]:
        return tuple(sorted(scale, key=lambda level: level.points))

    @property
    def own_scale(self) -> Scale:
        """A weight multiplies each level's points, as on a paper rubric."""
        return Scale(tuple(float(exact(level.points) * exact(self.weight)) for level in self.scale))

    def level_at(self, points: float) -> Level | None:
        """The highest that these points reach. None below the lowest."""
        for level in reversed(self.scale):
            least = level.points if level.min_points is None else level.min_points
            if exact(least) * exact(self.weight) <= exact(points):
                return level
        return None

    @property
    def counted_checks(self) -> tuple[Check, ...]:
        """An alternative counts through its `any_of`. Where levels have needs, only those checks count."""
        if needed := {need for level in self.scale for need in level.needs}:
            return tuple(check for check in self.checks if check.id in needed)
        alternatives = {one for check in self.checks for one in check.any_of}
        return tuple(check for check in self.checks if check.weight and check.id not in alternatives)

    @property
    def is_technical(self) -> bool:
        return self.target_artifact == "github_repo" if self.technical is None else self.technical

    @property
    def needs_report(self) -> bool:
        return self.target_artifact in ("pdf_report", "pdf_images")

    @property
    def fact_ids(self) -> tuple[str, ...]:
        """Every fact that its checks and statutes name."""
        ids = [check.id for check in self.checks] + [check.requires for check in self.checks if check.requires]
        return tuple(dict.fromkeys(ids + [fact for statute in self.statutes for fact in statute.when]))

    @property
    def probed_ids(self) -> tuple[str, ...]:
        """Those of its facts that a detective must find. An `any_of` follows from the others."""
        derived = {check.id for check in self.checks if check.any_of}
        return tuple(fact for fact in self.fact_ids if fact not in derived)

    @property
    def wording(self) -> str:
        """All that tells a person how to score it."""
        words = {"forensic_instruction", "success_pattern", "failure_pattern", "levels", "scale", "target_artifact"}
        return self.model_dump_json(include=words, exclude={"scale": {"__all__": {"needs"}}}, exclude_defaults=True)

    def hint_for(self, judge: Judge) -> str:
        return {persona_key(name): hint for name, hint in self.judicial_logic.items()}.get(persona_key(judge), "")

    def passage_id(self, rank: int) -> str:
        return f"passage.{self.id}.{rank}"

    def reading_id(self, number: int) -> str:
        """Of what the model detective files. 0 is its summary."""
        return f"reading.{self.id}.{number:02}"

    def evidence_among(self, evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
        """What this criterion's judges see, in the rubric's order."""
        by_id = {item.evidence_id: item for item in evidence}
        for check in self.checks:
            if check.any_of:  # Derived here, and never stored, so that it follows a corrected alternative.
                by_id[check.id] = _either(check, [one for one in self.checks if one.id in check.any_of], by_id)
        own = (f"passage.{self.id}", f"reading.{self.id}")
        passages = [key for key in by_id if key.rpartition(".")[0] in own]
        passages.sort(key=lambda key: (key.rpartition(".")[0], len(key), key))  # The tenth follows the ninth.
        return tuple(by_id[key] for key in (*self.fact_ids, *passages) if key in by_id)

    def outcomes(self, evidence: Iterable[Evidence]) -> tuple[CheckOutcome, ...]:
        """Whether each check that counts is met."""
        found = {item.evidence_id: item.found for item in evidence}
        return tuple(
            CheckOutcome(evidence_id=check.id, met=check.met(found), weight=check.weight or 1)
            for check in self.counted_checks
        )


def _either(check: Check, alternatives: list[Check], by_id: dict[str, Evidence]) -> Evidence:
    """The evidence of the alternative that is met, or else of one that is undetermined, or else of them all."""
    found = {key: item.found for key, item in by_id.items()}
    by_outcome: dict[bool | None, list[Evidence]] = {True: [], None: [], False: []}
    for one in alternatives:
        ungathered = Evidence(evidence_id=one.id, goal=one.goal, found=None, rationale="", confidence=0)
        by_outcome[one.met(found)].append(by_id.get(one.id, ungathered))
    outcome = next(outcome for outcome, facts in by_outcome.items() if facts)
    deciding = by_outcome[outcome][:1] if outcome else by_outcome[outcome]
    goals = [by_id[one.id].goal.rstrip(".") for one in alternatives if one.id in by_id]
    return Evidence(
        evidence_id=check.id,
        goal=check.goal or f"At least one of these: {'; '.join(goals)}",
        found=outcome,
        # A corrected fact's rationale holds the instructor's private reason.
        rationale=" ".join(item.rationale for item in deciding if not item.corrected),
        confidence=min(item.confidence for item in deciding),
        remediation=check.remediation,
        follows_from=check.any_of,
        caveats=deciding[0].caveats if len(by_outcome[outcome]) == 1 and not deciding[0].corrected else (),
        **deciding[0].model_dump(include={"content", "location", "first_line", "detective"}),
    )


class RubricMetadata(Frozen):
    model_config = ConfigDict(extra="allow")

    rubric_name: str = "Rubric"
    rubric_id: str = Field(default="", description="Says that a renamed rubric is still the same. Default: its name.")

    @property
    def name(self) -> str:
        return self.rubric_name.strip() or "Rubric"

    @property
    def identity(self) -> str:
        return self.rubric_id.strip() or self.name


class Rubric(Frozen):
    rubric_metadata: RubricMetadata = RubricMetadata()
    synthesis_rules: dict[str, Any] = Field(default_factory=dict)
    security_cap: Literal["overall", "criterion"] = "overall"
    dimensions: tuple[Dimension, ...] = Field(min_length=1)
    brief: str = Field(default="", description="The assignment's own text, apart from the criteria.")

    @property
    def name(self) -> str:
        return self.rubric_metadata.name

    @property
    def identity(self) -> str:
        """The same for every edit of one rubric. A decision made under one identity never counts under another."""
        return self.rubric_metadata.identity

    @property
    def subject(self) -> str:
        """What it grades, if it says."""
        return str((self.rubric_metadata.model_extra or {}).get("grading_target") or "")

    def dimension(self, criterion_id: str) -> Dimension:
        return next(dimension for dimension in self.dimensions if dimension.id == criterion_id)
