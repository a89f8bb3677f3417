"""One criterion as it comes before the Chief Justice."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from courtroom.justice.wording import FINDINGS, quoted, sentence
from courtroom.records.arithmetic import supported_by
from courtroom.records.caveat import Caveat
from courtroom.records.rubric import Dimension, Statute
from courtroom.records.rubric.climbing import Climb, climb
from courtroom.records.scale import Scale
from courtroom.records.verdict import (
    JUDGES,
    Abstention,
    BenchChoice,
    CheckOutcome,
    Evidence,
    Filing,
    Judge,
    JudicialOpinion,
    Vote,
    findings_digest,
)
from courtroom.text import listed


@dataclass(frozen=True)
class CriterionInputs:
    dimension: Dimension
    evidence: dict[str, Evidence]  # By id, in the rubric's order.
    opinions: dict[Judge, JudicialOpinion]  # In the order of JUDGES.
    abstentions: tuple[Abstention, ...]
    unheard_reason: str  # Why the judges do not sit on it at all.
    has_judgement: bool = True  # The rule bench has none, so it cannot award a level that needs it.

    @cached_property
    def scale(self) -> Scale:
        return self.dimension.own_scale

    @cached_property
    def climb(self) -> Climb | None:
        """None on the court's own scale."""
        return climb(self.dimension, self.evidence.values()) if self.dimension.scale else None

    @cached_property
    def supported(self) -> tuple[Decimal, Decimal] | None:
        """The least and the most that the checks leave the judges to give. None if they say nothing."""
        if self.climb:
            return self.scale.place(self.climb.reached), self.scale.place(self.climb.arguable)
        # A check with nothing behind it, or one whose end is reached another way, is open to argument.
        argued = {fact.evidence_id for fact, caveat in self.caveats if caveat.kind not in ("thin", "near_miss")}
        checks = [one.model_copy(update={"met": None}) if one.evidence_id in argued else one for one in self.checks]
        return supported_by(checks) if checks else None

    @cached_property
    def caveats(self) -> list[tuple[Evidence, Caveat]]:
        """Those that tell against the way in which a check came out."""
        outcomes = {check.evidence_id: check.met for check in self.checks if check.met is not None}
        facts = self.among(tuple(outcomes))
        return [(fact, caveat) for fact in facts for caveat in fact.caveats_on(outcomes[fact.evidence_id])]

    def ceiling(self, limit: int) -> Decimal:
        """The highest level's place that a limit allows."""
        return self.scale.place(self.scale.at_most(limit))

    @cached_property
    def checks(self) -> tuple[CheckOutcome, ...]:
        return self.dimension.outcomes(self.evidence.values())

    @cached_property
    def statute(self) -> Statute | None:
        """The strictest of those whose facts hold."""
        found = {key: item.found for key, item in self.evidence.items()}
        holding = (statute for statute in self.dimension.statutes if statute.applies(found))
        return min(holding, key=lambda statute: statute.at_most, default=None)

    def limit_on(self, score: Decimal | float) -> str:
        """Why the rubric lets this score go no higher. Empty if it does."""
        if self.statute is None or self.scale.at_most(self.statute.at_most) > self.scale.at_most(score):
            return ""
        facts = (f"{quoted(item.goal)} was {FINDINGS[item.found]}" for item in self.among(tuple(self.statute.when)))
        most = self.scale.said(self.ceiling(self.statute.at_most))
        return f"{sentence(self.statute.reason or listed(facts))} The rubric then allows at most {most}."

    @property
    def charges(self) -> tuple[str, ...]:
        return _said(self.opinions["Prosecutor"].charges) if "Prosecutor" in self.opinions else ()

    @property
    def mitigations(self) -> tuple[str, ...]:
        return _said(self.opinions["Defense"].mitigations) if "Defense" in self.opinions else ()

    @property
    def remediation(self) -> tuple[str, ...]:
        return _said(self.opinions["TechLead"].remediation) if "TechLead" in self.opinions else ()

    @property
    def argued_on_other_facts(self) -> bool:
        """Whether a fact was corrected, or a correction undone, after a judge gave an opinion."""
        as_they_stand = findings_digest(self.evidence.values())
        return any(opinion.findings_heard not in ("", as_they_stand) for opinion in self.opinions.values())

    def among(self, ids: Sequence[str]) -> tuple[Evidence, ...]:
        """The evidence that these ids name, once each."""
        return tuple(item for key, item in self.evidence.items() if key in ids)

    def true_citations(self, judge: Judge) -> tuple[Evidence, ...]:
        """What a judge cited as present, and was found."""
        cited = self.opinions[judge].cited_evidence if judge in self.opinions else ()
        return tuple(item for item in self.among(cited) if item.found)

    def false_citations(self, judge: Judge) -> tuple[str, ...]:
        """The ids that a judge cited as present, and were not found. A judge cannot foresee a correction."""
        excused = {key for key, item in self.evidence.items() if item.found or item.corrected}
        return tuple(key for key in dict.fromkeys(self.opinions[judge].cited_evidence) if key not in excused)

    def false_absences(self, judge: Judge) -> tuple[Evidence, ...]:
        """What a judge cited as missing, and was found or undetermined."""
        cited = self.among(self.opinions[judge].cited_absences)
        return tuple(item for item in cited if item.found is not False and not item.corrected)


def inputs_of(
    dimension: Dimension, filing: Filing, evidence: Sequence[Evidence], votes: Sequence[Vote], bench: BenchChoice
) -> CriterionInputs:
    reason = _unheard_reason(dimension, filing)
    cast = [] if reason else [_vote_of(judge, dimension.id, votes) for judge in JUDGES]
    return CriterionInputs(
        dimension=dimension,
        evidence={item.evidence_id: item for item in dimension.evidence_among(evidence)},
        opinions={vote.judge: vote for vote in cast if isinstance(vote, JudicialOpinion)},
        abstentions=tuple(vote for vote in cast if isinstance(vote, Abstention)),
        unheard_reason=reason,
        has_judgement=bench.kind != "rules",
    )


def _unheard_reason(dimension: Dimension, filing: Filing) -> str:
    if dimension.needs_report and filing.report_problem:
        return f"It needs a readable report. {filing.report_problem}"
    return "The rubric leaves this criterion to the instructor." if dimension.manual else ""


def _vote_of(judge: Judge, criterion_id: str, votes: Sequence[Vote]) -> Vote:
    own = [vote for vote in votes if (vote.judge, vote.criterion_id) == (judge, criterion_id)]
    silence = Abstention(judge=judge, criterion_id=criterion_id, cause="No opinion was recorded.")
    # Of two votes by one judge, an opinion beats an abstention, and then the later id wins.
    return max(own, key=lambda vote: (isinstance(vote, JudicialOpinion), repr(vote)), default=silence)


def _said(items: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.strip() for item in items if item.strip()))
