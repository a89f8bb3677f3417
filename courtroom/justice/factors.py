"""What weighs in the ruling: an issue for each scored criterion, then the case as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from courtroom.justice import weights
from courtroom.justice.inputs import CriterionInputs
from courtroom.justice.wording import out_of, quoted
from courtroom.records.arithmetic import LOWEST, MIDDLE, exact, rounded, total
from courtroom.records.verdict import CriterionResult, Evidence
from courtroom.text import counted, listed

Side = Literal["defense", "prosecution", "neutral"]


@dataclass(frozen=True)
class Factor:
    name: str
    evidence: str
    weight: Decimal  # Negative for the prosecution.
    neutral: bool = False

    @property
    def side(self) -> Side:
        return "neutral" if self.neutral else "defense" if self.weight > 0 else "prosecution"


@dataclass(frozen=True)
class Issue:
    """A scored criterion. Where the instructor set the score, the judges' arguments about it no longer count."""

    inputs: CriterionInputs
    result: CriterionResult
    score: float

    @property
    def said(self) -> str:
        return out_of(self.result)

    @property
    def unanswered(self) -> bool:
        argued = not self.result.overridden and bool(self.inputs.charges)
        return argued and self.score < MIDDLE and not self.inputs.mitigations

    @property
    def factor(self) -> Factor:
        evidence = self.inputs.evidence.values()
        confidence = total(exact(item.confidence) for item in evidence) / max(1, len(evidence))
        grounding = next(weight for least, weight in weights.GROUNDING.items() if confidence >= least)
        facts = sum(item.found is not None and item.evidence_class != "PASSAGE" for item in evidence)
        size = weights.SEVERITY[int(rounded(exact(self.score)))] + grounding + Decimal(2 * facts) / (facts + 2)
        if self.unanswered:
            size *= weights.UNANSWERED
        name = f"{self.result.name}: {self.said}"
        return Factor(name, self._grounds(), -size if self.score < MIDDLE else size, neutral=self.score == MIDDLE)

    def _grounds(self) -> str:
        if self.result.overridden:
            return "The instructor set this score."
        outcomes = [check.met for check in self.inputs.checks]
        if not outcomes:
            parts = ["It has no checks, so the score rests on the judges' reading."]
        else:
            open_ = f", and {outcomes.count(None)} undetermined" if None in outcomes else ""
            parts = [f"{outcomes.count(True)} of {counted(len(outcomes), 'check')} met{open_}."]
        if limit := self.inputs.limit_on(self.score):
            parts.append(limit)
        if self.result.security_capped:
            parts.append("It is under the security cap.")
        if self.unanswered:
            parts.append("The Prosecutor's charges went unanswered.")
        return " ".join(parts)


def many_unanswered(issues: Sequence[Issue]) -> bool:
    return sum(issue.unanswered for issue in issues) > 2


def further_factors(
    issues: Sequence[Issue], evidence: Sequence[Evidence], *, needs_report: bool, report_problem: str
) -> list[Factor]:
    argued = [issue for issue in issues if not issue.result.overridden]
    return [
        *_checks(issues, argued),
        *_balance(issues),
        *_grave_failings(issues),
        _procedure(evidence, needs_report, report_problem),
        *_arguments(argued),
    ]


def _names(issues: Sequence[Issue]) -> str:
    return listed(quoted(issue.result.name) for issue in issues)


def _band_names(issues: Sequence[Issue]) -> tuple[str, str, str]:
    """For the high scores, the low ones and the lowest."""
    if any(issue.result.scale.is_own for issue in issues):
        return "above the middle level", "below the middle level", "the lowest level"
    return "at 4 or 5", "at 1 or 2", "1"


def _checks(issues: Sequence[Issue], argued: Sequence[Issue]) -> Iterator[Factor]:
    complete = [issue for issue in argued if {check.met for check in issue.inputs.checks} == {True}]
    if len(complete) >= 3:
        name = f"{len(complete)} criteria meet every check"
        which = "All that were scored" if len(complete) == len(issues) else _names(complete)
        yield Factor(name, f"{which}.", weights.THREE_CRITERIA_FULLY_MET)
    any_met = any(check.met for issue in issues for check in issue.inputs.checks)
    if not any_met and any(check.met is False for issue in argued for check in issue.inputs.checks):
        yield Factor("No check is met", "No scored criterion meets any of its checks.", weights.NO_CHECK_MET)


def _balance(issues: Sequence[Issue]) -> Iterator[Factor]:
    strong = sum(issue.score > MIDDLE for issue in issues)
    weak = sum(issue.score < MIDDLE for issue in issues)
    if strong != weak:
        high, low, _ = _band_names(issues)
        size = min(abs(strong - weak) * weights.BALANCE_PER_CRITERION, weights.BALANCE_AT_MOST)
        yield Factor(
            "More strengths than weaknesses" if strong > weak else "More weaknesses than strengths",
            f"{counted(strong, 'criterion', 'criteria')} {high}, and {weak} {low}.",
            size if strong > weak else -size,
        )


def _grave_failings(issues: Sequence[Issue]) -> Iterator[Factor]:
    if grave := [issue for issue in issues if issue.score == LOWEST or issue.result.security_capped]:
        yield Factor(
            counted(len(grave), "grave failing"),
            f"At {_band_names(issues)[2]} or under the security cap: {_names(grave)}.",
            len(grave) * weights.EACH_GRAVE_FAILING,
        )


def _procedure(evidence: Sequence[Evidence], needs_report: bool, report_problem: str) -> Factor:
    if needs_report and report_problem:
        return Factor("No readable report", report_problem, weights.PROCEDURE_BROKEN)
    if {item.found for item in evidence if item.evidence_class in ("CODE", "HISTORY")} == {None}:
        why = "No fact about the repository could be determined."
        return Factor("No readable repository", why, weights.PROCEDURE_BROKEN)
    filed = "The repository and the report were" if needs_report else "The repository was"
    return Factor("Filed in order", f"{filed} handed in and could be read.", weights.PROCEDURE_KEPT)


def _arguments(argued: Sequence[Issue]) -> Iterator[Factor]:
    if many_unanswered(argued):
        unanswered = [issue for issue in argued if issue.unanswered]
        evidence = f"The Defense offered no mitigation on {_names(unanswered)}."
        yield Factor("Charges left unanswered", evidence, weights.MANY_UNANSWERED)
    if backed := sum(bool(issue.inputs.mitigations and issue.inputs.true_citations("Defense")) for issue in argued):
        evidence = f"On {counted(backed, 'criterion', 'criteria')}, the Defense's plea cites evidence that was found."
        yield Factor("Mitigations backed by evidence", evidence, weights.MITIGATIONS_BACKED)
    repairs = sum(len(issue.inputs.remediation) for issue in argued if issue.score < MIDDLE)
    if repairs > 3:
        evidence = f"The Tech Lead asks for {repairs} repairs on criteria {_band_names(argued)[1]}."
        yield Factor("Much to repair", evidence, weights.MANY_REMEDIATIONS)
    cited = (item for issue in argued for item in issue.inputs.true_citations("Defense"))
    firm = {item.evidence_id for item in cited if exact(item.confidence) > weights.FIRM_CONFIDENCE}
    if len(firm) >= 3:
        evidence = f"The Defense cites {len(firm)} findings of high confidence."
        yield Factor("A well-cited defense", evidence, weights.THREE_FIRM_CITATIONS)
