"""Speed and memory through each interface, as ratios taken in one run."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmark import audit, course, docket, growth, pages, rubrics
from courtroom.catalogue import SAMPLES
from courtroom.intake.samples import sample_repository

PARTS: dict[str, Callable[[argparse.Namespace], dict[str, float]]] = {
    "audit": lambda options: audit.measure(options.repos),
    "class": lambda options: docket.measure(options.repos),
    "course": lambda options: course.measure(options.zips),
    "growth": lambda _: growth.measure(),
    "pages": lambda _: pages.measure(),
    "rubrics": lambda _: rubrics.measure(),
}
USUAL = ("audit", "class", "course")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("repos", nargs="*", type=Path, help="local git repositories; default: the two samples")
    parser.add_argument("--zips", type=Path, help="a folder of Java projects as zips; default: 300 generated ones")
    parser.add_argument("--only", choices=PARTS, action="append", help=f"default: {', '.join(USUAL)}")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["COURTROOM_HOME"] = home
        options.repos = [repo.resolve() for repo in options.repos] or [sample_repository(name) for name in SAMPLES]
        for part in options.only or USUAL:
            print(f"{part} (load average {psutil.getloadavg()[0]:.1f})", flush=True)
            for name, figure in PARTS[part](options).items():
                print(f"  {name:64} {figure:8.2f}", flush=True)


if __name__ == "__main__":
    main()
