"""How far the rule bench agrees with a folder of labels. Run it before and after any change to a probe.

python -m benchmark.accuracy --labels LABELS --repos REPOS [--rubric FILE] [--verbose]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmark.labels import RULES, Case, add_options, cases_in, verdict_of
from courtroom.authoring.calibration import weighted_kappa
from courtroom.errors import CourtroomError
from courtroom.records.arithmetic import HIGHEST, LOWEST, MIDDLE
from courtroom.records.verdict import CONFIDENT, CriterionResult, Evidence, Verdict

Figures = dict[str, float | None]


@dataclass(frozen=True)
class LabelledFact:
    case: str
    id: str
    label: bool
    evidence: Evidence | None

    @property
    def found(self) -> bool | None:
        return self.evidence.found if self.evidence else None


@dataclass(frozen=True)
class LabelledGrade:
    case: str
    id: str
    label: int
    result: CriterionResult | None

    @property
    def score(self) -> float:
        """What is unscored counts as the farthest score, so that giving up never improves a figure."""
        if self.result and self.result.final_score is not None:
            return self.result.final_score
        return LOWEST if self.label >= MIDDLE else HIGHEST


def paired(cases: Sequence[Case], verdicts: Sequence[Verdict | None]) -> tuple[list[LabelledFact], list[LabelledGrade]]:
    facts, grades = [], []
    for case, verdict in zip(cases, verdicts, strict=True):
        evidence = {item.evidence_id: item for item in verdict.evidence} if verdict else {}
        results = {result.criterion_id: result for result in verdict.criteria} if verdict else {}
        for fact_id, holds in case.facts.items():
            if holds is not None:
                facts.append(LabelledFact(case.name, fact_id, holds, evidence.get(fact_id)))
        for criterion_id, score in case.grades.items():
            if score is not None:
                grades.append(LabelledGrade(case.name, criterion_id, score, results.get(criterion_id)))
    return facts, grades


def fact_figures(facts: Sequence[LabelledFact]) -> Figures:
    confident = [one for one in facts if one.evidence and one.evidence.confidence >= CONFIDENT]
    return {
        "facts": _balanced_recall(facts),
        "confident": _mean(one in confident for one in facts),
        "confidently_wrong": _mean(one.found is not one.label for one in confident),
    }


def grade_figures(grades: Sequence[LabelledGrade]) -> Figures:
    errors, flags, in_range, spreads = [], [], [], []
    for one in grades:
        if one.result and one.result.court_score is not None:
            scores = one.result.raw_scores.values()
            errors.append(one.score - one.label)
            flags.append(one.result.re_evaluation_required)
            in_range.append(min(scores) <= one.label <= max(scores))
            spreads.append(max(scores) - min(scores))
    return {
        "kappa": _kappa(grades),
        "within_one": _mean(abs(one.score - one.label) <= 1 for one in grades),
        "unscored": len(grades) - len(errors),
        "bias": _mean(errors),
        "flagged": _mean(flags),
        "missed": _mean(abs(error) > 1 and not flagged for error, flagged in zip(errors, flags, strict=True)),
        "in_range": _mean(in_range),
        "spread": _mean(spreads),
    }


def _balanced_recall(facts: Sequence[LabelledFact]) -> float | None:
    """The mean of the recall on each fact's usual answer and on its rare one. The usual answer alone gets 0.5."""
    labels = defaultdict(list)
    for one in facts:
        labels[one.id].append(one.label)
    hits = defaultdict(list)
    for one in facts:
        usual = fmean(labels[one.id]) >= 0.5
        hits[one.label is usual].append(one.found is one.label)
    return _mean(map(fmean, hits.values()))


def _kappa(grades: Sequence[LabelledGrade]) -> float | None:
    kappa = weighted_kappa([(one.label, one.score) for one in grades])
    return None if kappa is None else round(kappa, 3)


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 3) if listed else None


def _verdict_or_none(case: Case, keep: Path, rubric: Path | None) -> Verdict | None:
    try:
        return verdict_of(case, RULES, keep, rubric)
    except CourtroomError as error:
        print(f"{case.name}: no verdict: {error}")
        return None


def _list_mistakes(facts: Sequence[LabelledFact], grades: Sequence[LabelledGrade]) -> None:
    for fact in facts:
        if fact.found is not fact.label:
            print(f"{fact.case}: {fact.id} is {fact.found}, and labelled {fact.label}")
    for grade in grades:
        if abs(grade.score - grade.label) > 1:
            print(f"{grade.case}: {grade.id} counts as {grade.score}, and is labelled {grade.label}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_options(parser)
    parser.add_argument("--rubric", type=Path, help="a file, or a shipped rubric's name; default: the default rubric")
    parser.add_argument("--verbose", action="store_true", help="list each wrong fact, and each grade two or more off")
    options = parser.parse_args()
    cases = cases_in(options)
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        hear = partial(_verdict_or_none, keep=options.keep or Path(scratch), rubric=options.rubric)
        verdicts = list(pool.map(hear, cases))
    facts, grades = paired(cases, verdicts)
    if options.verbose:
        _list_mistakes(facts, grades)
    for criterion_id in dict.fromkeys(one.id for one in grades):
        print(f"{criterion_id:32} kappa {_kappa([one for one in grades if one.id == criterion_id])}")
    counts = {"submissions": len(cases), "no_verdict": verdicts.count(None)}
    print(json.dumps(counts | fact_figures(facts) | grade_figures(grades)))


if __name__ == "__main__":
    main()
