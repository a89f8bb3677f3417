"""Fit the weights of courtroom/justice/doubt.py on audits that were made before anyone had seen their mistakes.

python -m benchmark.doubt --labels LABELS --audits AUDITS --rubric FILE

AUDITS holds a verdict as JSON under the name of each label, and FILE is the rubric that they were heard on. Their
evidence is put before today's rule judges. The figures are for weights fitted without the repository that is scored.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log, prod
from pathlib import Path
from statistics import fmean
from typing import Any

from courtroom.bench.rules import RuleBench
from courtroom.catalogue import load_rubric
from courtroom.hearing.run import judicial_tasks
from courtroom.justice.doubt import FITTED
from courtroom.justice.inputs import inputs_of
from courtroom.justice.synthesis import synthesise
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import FLAGGED_FROM, Verdict

STEPS = [step / 50 for step in range(1, 26)]  # Up to a half: some signs are seen too seldom to be trusted further.
ROUNDS = 4


@dataclass(frozen=True)
class Score:
    repo: str
    error: float
    strengths: tuple[float, ...]  # 1 for the usual doubt, and then each fitted kind of sign.
    is_flagged_anyway: bool

    def doubt(self, weights: Sequence[float]) -> float:
        return 1 - prod(1 - weight * strength for weight, strength in zip(weights, self.strengths, strict=True))


def scores_in(label: dict[str, Any], verdict: Verdict, rubric: Rubric) -> Iterator[Score]:
    votes = [RuleBench().hear(task) for task in judicial_tasks(rubric, verdict.submission, verdict.evidence)]
    for criterion in rubric.dimensions:
        inputs = inputs_of(criterion, verdict.submission, verdict.evidence, votes, verdict.bench)
        result, wanted = synthesise(inputs), label["grades"].get(criterion.id)
        if wanted is not None and result.court_score is not None:
            strengths = (max((sign.chance for sign in read(inputs, result.court_score)), default=0) for read in FITTED)
            error = abs(result.court_score - wanted)
            yield Score(label["repo"], error, (1, *strengths), result.re_evaluation_required)


def fit(scores: Sequence[Score]) -> list[float]:
    """One weight at a time, a few times round."""
    weights = [STEPS[4]] * len(scores[0].strengths)
    for _ in range(ROUNDS):
        for place in range(len(weights)):
            tried = ([*weights[:place], step, *weights[place + 1 :]] for step in STEPS)
            weights = min(tried, key=lambda one: _loss(scores, one))
    return weights


def _loss(scores: Sequence[Score], weights: Sequence[float]) -> float:
    return -sum(log(score.doubt(weights) if score.error else 1 - score.doubt(weights)) for score in scores)


def held_out_figures(scores: Sequence[Score]) -> dict[str, float]:
    flags = []
    for repo in {score.repo for score in scores}:
        weights = fit([score for score in scores if score.repo != repo])
        own = (score for score in scores if score.repo == repo)
        flags += [(score, score.is_flagged_anyway or score.doubt(weights) >= FLAGGED_FROM) for score in own]
    return {
        "scores": len(flags),
        "two_off": round(fmean(score.error > 1 for score, _ in flags), 3),
        "flagged": round(fmean(flagged for _, flagged in flags), 3),
        "missed": round(fmean(score.error > 1 and not flagged for score, flagged in flags), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("--labels", "--audits", "--rubric"):
        parser.add_argument(name, type=Path, required=True)
    options = parser.parse_args()
    rubric, scores = load_rubric(options.rubric), list[Score]()
    for path in sorted(options.labels.glob("*.json")):
        verdict = Verdict.model_validate_json((options.audits / path.name).read_bytes())
        scores += scores_in(json.loads(path.read_bytes()), verdict, rubric)
    for name, weight in zip(("usual", *(read.__name__ for read in FITTED)), fit(scores), strict=True):
        print(f"{name:24} {weight}")
    print(json.dumps(held_out_figures(scores)))


if __name__ == "__main__":
    main()
