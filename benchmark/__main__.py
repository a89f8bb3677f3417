"""Speed and memory through each interface, as ratios taken in one run."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark import audit, docket, pages, rubrics
from courtroom.catalogue import SAMPLES
from courtroom.intake.samples import sample_repository

PARTS: dict[str, Callable[[list[Path]], dict[str, float]]] = {
    "audit": audit.measure,
    "class": docket.measure,
    "pages": lambda _: pages.measure(),
    "rubrics": lambda _: rubrics.measure(),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("repos", nargs="*", type=Path, help="local git repositories; default: the two samples")
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["COURTROOM_HOME"] = home
        repos = [repo.resolve() for repo in options.repos] or [sample_repository(name) for name in SAMPLES]
        for part in options.only or PARTS:
            print(part, flush=True)
            for name, figure in PARTS[part](repos).items():
                print(f"  {name:60} {figure:8.2f}", flush=True)


if __name__ == "__main__":
    main()
