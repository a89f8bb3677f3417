"""What a hearing writes down. `Verdict` is the JSON contract, and the store keeps it: only add fields with defaults."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Literal, get_args

from pydantic import Field

from courtroom.records.bench_kind import BenchKind
from courtroom.records.caveat import Caveat
from courtroom.records.exhibit import Exhibit
from courtroom.records.frozen import Frozen
from courtroom.records.scale import Scale

Judge = Literal["Prosecutor", "Defense", "TechLead"]
JUDGES: tuple[Judge, ...] = get_args(Judge)
JUDGE_NAMES: dict[Judge, str] = {"Prosecutor": "Prosecutor", "Defense": "Defense", "TechLead": "Tech Lead"}
Detective = Literal["repo_investigator", "doc_analyst", "vision_inspector", "evidence_aggregator"]
Score = Annotated[int | float, Field(ge=1, le=5)]  # Whole, unless a course's own levels fall between: see `Scale`.
CONFIDENT = 0.8  # A finding of less confidence is shown and weighed as uncertain.
NARROW = 0.85  # The confidence of a search for words that found too few, or barely enough.
FLAGGED_FROM = 0.65  # A score with this much doubt is flagged, and no score with less.

EvidenceClass = Literal[
    "HISTORY",
    "CODE",
    "REPORT",
    "DIAGRAM",
    "CLAIM",  # The report against the code. `Evidence.contradictions` counts what the code does not bear out.
    "SAFE_TOOLING",  # A security flaw, when found.
    "INTEGRITY",  # Hidden text, or text aimed at the grader: a flag when found, never a penalty.
    "PASSAGE",  # Retrieved for a criterion that has no checks.
    "READING",  # What the model detective found for a criterion that checks do not settle.
]

# Which security flaws cap a score by themselves: the criterion's, and with a variable shell command the overall one.
Hazard = Literal["unsafe_call", "variable_shell"]


class Evidence(Frozen):
    evidence_id: str
    goal: str  # A plain statement that holds when `found` is true.
    found: bool | None  # None: could not be determined, which is never "absent".
    content: str = ""
    location: str = ""  # `path:line`, `path:cell N`, `path`, `report:page` or `commit:sha`.
    rationale: str
    confidence: float = Field(ge=0, le=1)
    evidence_class: EvidenceClass = "CODE"
    detective: Detective = "repo_investigator"
    remediation: str = ""  # What the student should do if the check is unmet.
    first_line: int | None = None  # The line at which `content` starts, if it is source code.
    hazard: Hazard | None = None
    contradictions: int = 0
    exhibit: Exhibit | None = None
    caveats: tuple[Caveat, ...] = ()
    corrected: bool = False  # `found` is the instructor's word.
    follows_from: tuple[str, ...] = ()  # An `any_of` is never corrected itself: one of these is.

    def caveats_on(self, met: bool) -> list[Caveat]:
        """Those that bear on a check that is met, or failed. The instructor's word leaves nothing to look behind."""
        return [] if self.corrected else [caveat for caveat in self.caveats if caveat.is_in_favour is not met]

    challenge: str = ""  # Why the model detective disputes it, with a verified quotation. It only flags.


def findings_digest(evidence: Iterable[Evidence]) -> str:
    """It changes when any of these facts goes from found, not found or undetermined to another of those."""
    findings = sorted(f"{item.evidence_id}={item.found}" for item in evidence)
    return sha256("\n".join(findings).encode()).hexdigest()[:16]


class Usage(Frozen):
    """What asking a model cost. All zero for the rule bench, and for an answer recalled from the store."""

    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})


class JudicialOpinion(Frozen):
    opinion_id: str
    judge: Judge
    criterion_id: str
    score: Score
    argument: str = Field(min_length=20)
    cited_evidence: tuple[str, ...] = ()
    cited_absences: tuple[str, ...] = ()
    charges: tuple[str, ...] = ()
    mitigations: tuple[str, ...] = ()
    remediation: tuple[str, ...] = ()
    confidence: float | None = None  # How sure a model judge said that it was.
    findings_heard: str = ""  # The `findings_digest` of what the judge was shown. Empty if that is not known.
    usage: Usage = Usage()


class Abstention(Frozen):
    judge: Judge
    criterion_id: str
    cause: str
    usage: Usage = Usage()


Vote = JudicialOpinion | Abstention


class Correction(Frozen):
    """One append-only entry by the instructor. The last one about a target stands."""

    # score: set a criterion's score. not_handed_in: count it as 1. accept: its flags were reviewed.
    # fact: set an evidence's `found`. comment: a word to the student. undo: withdraw the entry `undoes`.
    # pin: a word to the student about one line. It replaces no other.
    kind: Literal["score", "not_handed_in", "accept", "fact", "comment", "pin", "undo"]
    target: str  # A criterion id; an evidence id for `fact`; empty for a comment on the whole work.
    score: Score | None = None
    points: float | None = None  # What was given, on a criterion with a scale of its own,
    out_of: float | None = None  # and the most that it was worth at the time.
    found: bool | None = None
    reason: str = ""
    at: datetime
    basis: str = ""  # A fingerprint of what was corrected, to notice that it has since changed.
    hand_in: str = ""  # The `Filing.hand_in` that it was made on.
    wording: str = ""  # A fingerprint of the criterion's words at the time.
    number: int = 0  # Given by the store.
    undoes: int | None = None
    by: str = ""  # Who made it, as the store knows them. It is never for a student to read.
    location: str = ""  # Of a pin: `path:line` or `path:cell N`,
    quotation: str = ""  # and that line as it was.
    like: int | None = None  # The decision on another student, with the same evidence, that this one repeats.


class Step(Frozen):
    """One move from the raw scores to the final one."""

    rule: str  # In plain words, such as "Fact supremacy".
    detail: str
    value: float | None = None  # The criterion's score after this step.


class CheckOutcome(Frozen):
    evidence_id: str
    met: bool | None
    weight: float


class CriterionResult(Frozen):
    criterion_id: str
    name: str
    final_score: Score | None
    court_score: Score | None = None  # Before the instructor's override.
    unscored_reason: str = ""
    raw_scores: dict[Judge, int | float] = Field(default_factory=dict)
    variance: int | float | None = None
    dissent_summary: str | None = None
    re_evaluation_required: bool = False
    review_reasons: tuple[str, ...] = ()
    # From 0 to 1, how likely a careful grader is to differ. None if the court gave no score, or recorded no doubt.
    doubt: float | None = None
    look_at: tuple[str, ...] = ()  # The ids of the evidence that the doubt comes from, the weightiest first.
    reviewed: bool = False  # The instructor has accepted or overridden it as it now stands.
    overridden: bool = False
    security_capped: bool = False
    evidence_ids: tuple[str, ...] = ()
    checks: tuple[CheckOutcome, ...] = ()
    false_citations: dict[Judge, tuple[str, ...]] = Field(default_factory=dict)
    trace: tuple[Step, ...] = ()
    weight: float = 1
    bonus: bool = False  # It adds to what is earned, and not to full marks.
    points: float | None = None
    points_earned: float | None = None
    level_points: tuple[float, ...] = ()  # What each level is worth, where the criterion has a scale of its own.
    label: str = ""  # The course's name for the level, such as "Good".
    level: str = ""  # The rubric's words for the final score.
    comment: str = ""
    basis: str = ""  # What a correction of this score records as its `basis`.

    @property
    def scale(self) -> Scale:
        return Scale(self.level_points)

    @property
    def number(self) -> float | None:
        """The result as people know it: the points on a course's own scale, and otherwise the score. 0 is a result."""
        return self.points_earned if self.level_points else self.final_score


class DecisionFactor(Frozen):
    factor: str
    evidence: str
    impact: Literal["defense", "prosecution", "neutral"]
    weight: float


class RulingMetadata(Frozen):
    rendered_at: datetime
    issue_count: int
    evidence_count: int
    factor_count: int
    sanity_adjustments: tuple[str, ...] = ()
    defense_total: float = 0
    prosecution_total: float = 0
    neutral_total: float = 0


class Ruling(Frozen):
    winner: Literal["defense", "prosecution", "inconclusive"]
    confidence: float  # How one-sided the case is. Not a probability.
    decision_factors: tuple[DecisionFactor, ...]
    narrative: str
    metadata: RulingMetadata


class Remedy(Frozen):
    """One line of the remediation plan."""

    path: str  # A file, "report", or empty where the work is yet to be written.
    location: str
    criterion_id: str
    action: str
    gain: float  # About how far it would lift the overall score.


class Guess(Frozen):
    """A choice about which work to grade that may be wrong. It flags the criteria that rest on that work."""

    about: Literal["code", "history", "report"]
    reason: str  # One sentence that tells the instructor what to look at.


class Filing(Frozen):
    """What was handed in."""

    repo: str  # Never with credentials.
    commit: str | None
    folder: str = ""
    web_url: str | None = None  # The repository's page, if it is on a host whose links we know.
    report: str | None = None  # The report's name, even if it could not be read.
    report_problem: str = ""  # Why there is no readable report. Empty if there is one.
    student: str = ""
    guesses: tuple[Guess, ...] = ()
    committed_at: datetime | None = None  # Known only where a deadline chose the commit.
    has_later_commits: bool = False  # The deadline left some out.
    hand_in: str = ""  # A digest of the code, the report and the test results. Given by the store.


class BenchChoice(Frozen):
    kind: BenchKind
    model: str | None = None
    vision_model: str | None = None
    note: str = ""  # Why this bench sits, where nobody chose it.
    context_tokens: int | None = None  # As the server told it then. Kept, so that the prompts stay the same.


class Verdict(Frozen):
    format: Literal[1] = 1
    submission: Filing
    bench: BenchChoice
    rubric_name: str
    evidence: tuple[Evidence, ...]
    opinions: tuple[JudicialOpinion, ...]
    abstentions: tuple[Abstention, ...] = ()
    criteria: tuple[CriterionResult, ...]
    overall_score: float | None
    overall_range: tuple[float, float] | None = None  # While something is unscored.
    overall_capped: bool = False
    points_earned: float | None = None
    points_possible: float | None = None
    share_earned: float | None = None  # From 0 to 1, after caps: what a gradebook gets.
    share_at_most: float | None = None  # While something is unscored.
    ruling: Ruling
    remediation: tuple[Remedy, ...] = ()
    notices: tuple[str, ...] = ()  # What could not be read, and choices made for the instructor.
    flags: tuple[str, ...] = ()  # Matters of integrity, for the instructor to look at.
    comment: str = ""
    corrections: tuple[Correction, ...] = ()
    usage: Usage = Usage()
    execution_log: tuple[str, ...]
