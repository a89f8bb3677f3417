"""`courtroom audit` and `courtroom --help` against the floor."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmark import inputs
from benchmark.timing import AUDIT, COURTROOM, against_floor, floor_seconds, megabytes, seconds
from courtroom.intake.samples import sample_repository


def measure(repos: list[Path]) -> dict[str, float]:
    floor = median(map(floor_seconds, repos[:3]))
    ratios = {repo: against_floor([*AUDIT, repo], repo) for repo in repos}
    slowest = max(ratios, key=ratios.__getitem__)
    sample = sample_repository("strong")
    with TemporaryDirectory() as folder:
        scan = inputs.scan_of(Path(folder, "scan.pdf"), inputs.SCANNED_PAGES)
        scanned = against_floor([*AUDIT, sample, "--report", scan], sample, pairs=1)
    return {
        "the floor, in seconds": floor,
        "--help / floor": seconds([COURTROOM, "--help"]) / floor,
        f"an audit with its report / floor, median of {len(repos)}": median(ratios.values()),
        "the slowest of them / floor": ratios[slowest],
        "the slowest of them, MB": megabytes([*AUDIT, slowest]),
        f"an audit with a scan of {inputs.SCANNED_PAGES} pages / floor": scanned,
    }
