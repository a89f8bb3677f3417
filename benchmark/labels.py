"""Labelled submissions, which are kept outside the project. docs/accuracy.md gives a label's format."""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from courtroom.catalogue import load_rubric
from courtroom.hearing.conduct import hear, open_hearing
from courtroom.records.request import Attachment, Request
from courtroom.records.verdict import BenchChoice, Verdict
from courtroom.store import Store

RULES = BenchChoice(kind="rules")


@dataclass(frozen=True)
class Case:
    name: str
    request: Request
    facts: dict[str, bool | None]
    grades: dict[str, int | None]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--labels", type=Path, required=True, help="a folder with one JSON label for each submission")
    parser.add_argument("--repos", type=Path, required=True, help="a folder with each repository at owner+name")
    parser.add_argument("--only", nargs="+", default=[], metavar="LABEL", help="labels' names, without .json")
    parser.add_argument("--keep", type=Path, help="a folder for the verdicts so far, from which a later run goes on")


def cases_in(options: argparse.Namespace) -> list[Case]:
    paths = [options.labels / f"{name}.json" for name in options.only] or sorted(options.labels.glob("*.json"))
    if not paths:
        raise SystemExit(f"{options.labels} holds no labels.")
    return [_case(path, options.repos) for path in paths]


def verdict_of(case: Case, bench: BenchChoice, keep: Path, rubric: Path | None = None) -> Verdict:
    """Each case and bench has its own store, so that no opinion is recalled from another's hearing."""
    keep.mkdir(parents=True, exist_ok=True)
    store = Store(keep / f"{case.name}.{bench.kind}.db", durable=False)
    earlier = [hearing.id for hearing in store.hearings.search() if hearing.bench == bench]
    hearing_id = earlier[0] if earlier else open_hearing(store, case.request, load_rubric(rubric), bench)
    return store.hearings.verdict(hearing_id) or hear(store, hearing_id)


def _case(path: Path, repos: Path) -> Case:
    label = json.loads(path.read_text(encoding="utf-8"))
    repo = (repos / label["repo"].replace("/", "+")).resolve()
    if (repo / "repo").is_dir():
        repo = repo / "repo"
    report = None
    if label.get("pdf"):
        data = subprocess.check_output(["git", "-C", repo, "show", f"{label['commit']}:{label['pdf']}"])
        report = Attachment(name="report.pdf", data=data)
    request = Request(repo=str(repo), commit=label["commit"], report=report, search_report=False)
    return Case(path.stem, request, label.get("facts", {}), label.get("grades", {}))
