"""`courtroom docket` against the floor: with and without a scan, under a late policy, and run again."""

from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmark import inputs
from benchmark.timing import docket_command, floor_seconds, seconds, seconds_in

FEWEST = 24  # With fewer repositories than this, they are repeated: a class of two would measure only the start.
_LATE_POLICY = ("--deadline", "2099-01-01 12:00", "--late-penalty", 10, "--late-days", 3)


def measure(repos: list[Path]) -> dict[str, float]:
    students = repos * -(-FEWEST // len(repos))
    floor = fmean(floor_seconds(repo, repeats=1) for repo in students[: max(len(repos), 6)])
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scan = {len(students) - 1: inputs.scan_of(folder / "scan.pdf", inputs.SCANNED_PAGES)}
        plain = docket_command(inputs.roster(folder / "plain.csv", students))
        first, again = seconds_in(folder / "home", plain), seconds_in(folder / "home", plain)
        scanned = seconds(docket_command(inputs.roster(folder / "scanned.csv", students, scan)), repeats=1)
        late = seconds(docket_command(inputs.roster(folder / "late.csv", students), *_LATE_POLICY), repeats=1)
    return {
        f"a class of {len(students)} with reports, each / floor": first / len(students) / floor,
        "with a scan last on the roster, each / floor": scanned / len(students) / floor,
        "with a late policy and nobody late / without": late / first,
        "run again with nothing new / the first run": again / first,
    }
