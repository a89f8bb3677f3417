"""What the model bench costs, and how a real model judges.

python -m benchmark.models cost --labels LABELS --repos REPOS
python -m benchmark.models quality --labels LABELS --repos REPOS --model NAME --only A B C --keep FOLDER
python -m benchmark.models order --labels LABELS --repos REPOS --model NAME --only A --keep FOLDER

`cost` uses a scripted server. The others use the Ollama at OLLAMA_HOST, and resume from what `--keep` holds.
"""

import argparse
import json
import os
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, urlsplit

import httpx
import psutil

from benchmark.labels import RULES, Case, add_options, cases_in, verdict_of
from courtroom.bench.choice import choose_bench
from courtroom.bench.prompts import Prompt, opinion_prompt
from courtroom.bench.providers import PROVIDERS
from courtroom.catalogue import shipped_rubric
from courtroom.hearing.run import judicial_tasks
from courtroom.records.question import USUAL_CONTEXT
from courtroom.records.verdict import Verdict, Vote
from tests.support.model_server import ModelServer, uncached_characters


def cost(cases: list[Case]) -> dict[str, Any]:
    calls, uncached, sent = [], [], []
    with ModelServer() as server, TemporaryDirectory() as keep:
        os.environ.update(server.environment)
        for case in cases:
            server.requests.clear()
            verdict_of(case, choose_bench("ollama"), Path(keep))
            prompts = [request.prompt for request in server.requests]
            calls.append(len(prompts))
            uncached.append(uncached_characters(prompts))
            sent.append(sum(map(len, prompts)))
    return {
        "submissions": len(cases),
        "median_calls": median(calls),
        "median_characters": median(sent),
        "median_uncached_characters": median(uncached),
        "most_uncached_characters": max(uncached),
    }


def quality(cases: list[Case], model: str, keep: Path) -> dict[str, Any]:
    by_model = [verdict_of(case, choose_bench("ollama", model), keep) for case in cases]
    by_rules = [verdict_of(case, RULES, keep) for case in cases]
    opinions = [opinion for verdict in by_model for opinion in verdict.opinions]
    votes: list[Vote] = [*opinions, *(vote for verdict in by_model for vote in verdict.abstentions if vote.usage.calls)]
    results = [result for verdict in by_model for result in verdict.criteria]
    spreads = [result.variance for result in results if result.variance is not None]
    return {
        "asked": len(votes),
        "valid": len(opinions),
        "retries": sum(max(vote.usage.calls - 1, 0) for vote in votes),
        "false_citations": sum(len(ids) for result in results for ids in result.false_citations.values()),
        "mean_spread": round(fmean(spreads), 2),
        "spreads_above_2": sum(spread > 2 for spread in spreads),
        "mean_score": {
            judge: round(fmean(opinion.score for opinion in opinions if opinion.judge == judge), 2)
            for judge in sorted({opinion.judge for opinion in opinions})
        },
        "agreement": {
            "judges_alone": _agreement(cases, [_mean_raw_scores(verdict) for verdict in by_model]),
            "model_bench": _agreement(cases, [_final_scores(verdict) for verdict in by_model]),
            "rule_bench": _agreement(cases, [_final_scores(verdict) for verdict in by_rules]),
        },
    }


def _final_scores(verdict: Verdict) -> dict[str, float]:
    return {result.criterion_id: result.final_score for result in verdict.criteria if result.final_score}


def _mean_raw_scores(verdict: Verdict) -> dict[str, float]:
    """Before the Chief Justice holds them to the facts."""
    return {one.criterion_id: int(fmean(one.raw_scores.values()) + 0.5) for one in verdict.criteria if one.raw_scores}


def _agreement(cases: list[Case], scores: list[dict[str, float]]) -> dict[str, float]:
    errors = [
        abs(given[criterion] - grade)
        for case, given in zip(cases, scores, strict=True)
        for criterion, grade in case.grades.items()
        if grade and criterion in given
    ]
    return {
        "criteria": len(errors),
        "exact": sum(error == 0 for error in errors),
        "within_one": sum(error <= 1 for error in errors),
        "mean_error": round(fmean(errors), 2),
    }


def order(case: Case, model: str, keep: Path, calls: int | None) -> dict[str, Any]:
    """The same prompts in both orders. Replies are cut to one token, since only the reading differs."""
    verdict = verdict_of(case, RULES, keep)
    prompts = list(map(opinion_prompt, judicial_tasks(shipped_rubric(), verdict.submission, verdict.evidence)[:calls]))
    swapped = [replace(prompt, system=f"{prompt.last}\n{prompt.system}", last="") for prompt in prompts]
    figures = {}
    for name, ordered in {"evidence_first": prompts, "persona_first": swapped}.items():
        kept = keep / f"{case.name}.{quote(model, safe='')}.{len(prompts)}.{name}.json"
        if not kept.exists():
            kept.write_text(json.dumps(_timed(ordered, model)))
        figures[name] = json.loads(kept.read_text())
    return figures


def _timed(prompts: list[Prompt], model: str) -> dict[str, float]:
    server = PROVIDERS["ollama"].server()
    assert server
    options = {"num_ctx": choose_bench("ollama", model).context_tokens or USUAL_CONTEXT, "num_predict": 1}

    def seconds_to_read(system: str, user: str) -> float:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        body = {"model": model, "messages": messages, "options": options, "stream": False}
        reply = httpx.post(f"{server.url}/api/chat", json=body, timeout=None, **server.client_options)
        return float(reply.raise_for_status().json()["prompt_eval_duration"]) / 1e9

    seconds_to_read("Hello.", "Hello.")  # Loads the model, and empties the prompt cache.
    before = _processor_seconds(server.url)
    seconds = sum(seconds_to_read(prompt.system, prompt.user) for prompt in prompts)
    return {
        "calls": len(prompts),
        "uncached_characters": uncached_characters([prompt.text for prompt in prompts]),
        "prompt_eval_seconds": round(seconds),
        "processor_seconds": round(_processor_seconds(server.url) - before),
    }


def _processor_seconds(url: str) -> float:
    """Of the local server's runners. On a busy machine, Ollama's own figure counts other programs' time too."""
    port = urlsplit(url).port
    listener = next(one for one in psutil.net_connections("tcp") if one.status == "LISTEN" and one.laddr.port == port)
    return float(sum(sum(runner.cpu_times()[:2]) for runner in psutil.Process(listener.pid).children()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["cost", "quality", "order"])
    add_options(parser)
    parser.add_argument("--model", default="smollm2-1.7b-instruct")
    parser.add_argument("--calls", type=int, help="for `order`: time only the first so many prompts")
    options = parser.parse_args()
    cases = cases_in(options)
    with TemporaryDirectory() as scratch:
        keep = options.keep or Path(scratch)
        measures = {
            "cost": lambda: cost(cases),
            "quality": lambda: quality(cases, options.model, keep),
            "order": lambda: order(cases[0], options.model, keep, options.calls),
        }
        print(json.dumps(measures[options.measure](), indent=2))


if __name__ == "__main__":
    main()
