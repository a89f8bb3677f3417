"""`courtroom docket`: a whole class."""

import re
from argparse import ArgumentTypeError, Namespace
from datetime import datetime

from courtroom.cli.console import Subparsers, add_rubric_and_bench, local_path
from courtroom.errors import CourtroomError


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "docket",
        help="grade a class",
        description="Run it again to resume, retry failures and take in an edited roster. Your corrections are kept, "
        "and so are each student's commit and the class's rubric, bench, reports, deadline and starter: the defaults "
        "are for a new class. Another --out is another class.",
        epilog="Exit status: 0 every verdict is complete, 3 some are missing or incomplete, 1 the class could not be "
        "graded, 2 wrong usage.",
    )
    parser.add_argument(
        "roster",
        type=local_path,
        metavar="ROSTER",
        help="CSV or xlsx: student, repo, and optionally id, email, commit, report, team, deadline, junit",
    )
    parser.add_argument("--out", type=local_path, metavar="DIR", required=True, help="gets grades.csv and each verdict")
    add_rubric_and_bench(parser)
    parser.add_argument(
        "--reports", type=local_path, metavar="PATH", help="a zip or folder of reports, named by student"
    )
    parser.add_argument("--junit", type=local_path, metavar="PATH", help="a zip or folder of test results, likewise")
    parser.add_argument(
        "--link-pattern", default="", metavar="LINK", help="for rows with no link, as in https://host/lab2-{username}"
    )
    deadline = parser.add_mutually_exclusive_group()
    deadline.add_argument(
        "--deadline", type=_deadline, metavar="TIME", help="grade the last commit before it, as in '2026-03-01 23:59'"
    )
    deadline.add_argument("--no-deadline", action="store_true", help="drop the class's deadline")
    parser.add_argument(
        "--late-penalty", type=_penalty, metavar="PERCENT", help="of full marks, for each day begun after the deadline"
    )
    parser.add_argument("--late-days", type=_days, metavar="N", help="how long late work is taken; 0 drops the policy")
    starter = parser.add_mutually_exclusive_group()
    starter.add_argument("--starter", metavar="REPO", help="a starter repository, whose unchanged files earn nothing")
    starter.add_argument("--no-starter", action="store_true", help="drop the class's starter")
    commits = parser.add_mutually_exclusive_group()
    commits.add_argument("--new-commits", action="store_true", help="grade again those who have new commits")
    commits.add_argument("--keep-commits", action="store_true", help="only name them, which is the default")
    parser.add_argument(
        "--jobs", type=_count, metavar="N", help="submissions at once; default: by the cores or the bench"
    )
    parser.add_argument(
        "--export", action="append", dest="exports", default=[], metavar="NAME", help="also write it, as in points.csv"
    )
    parser.add_argument(
        "--feedback",
        action="append_const",
        dest="exports",
        const="feedback.zip",
        help="also write feedback.zip, with a file for each student; a Moodle worksheet gets the feedback too",
    )
    parser.add_argument(
        "--gradebook",
        type=local_path,
        metavar="FILE",
        help="a Canvas or Moodle download; DIR gets a copy with the grades",
    )
    parser.add_argument("--column", metavar="TITLE", help="the gradebook's assignment, if it has several")
    parser.add_argument("--maximum", type=_marks, metavar="N", help="full marks; default: the gradebook's")
    parser.add_argument(
        "--pass-mark", type=percent, metavar="PERCENT", help="for a pass/fail column: this much or more passes"
    )
    earlier = parser.add_mutually_exclusive_group()
    earlier.add_argument(
        "--earlier",
        type=local_path,
        action="append",
        metavar="FOLDER",
        help="also look for code like this: a subfolder or zip for each submission, or an earlier class's --out",
    )
    earlier.add_argument("--no-earlier", action="store_true", help="drop the class's earlier work")
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    from courtroom.cli.docket_run import grade_class

    return grade_class(options)


def _deadline(text: str) -> datetime:
    from courtroom.docket.deadline import read_deadline

    try:
        return read_deadline(text)
    except CourtroomError as error:
        raise ArgumentTypeError(str(error)) from None


def _marks(text: str) -> float:
    if not re.fullmatch(r"\d{1,9}(\.\d+)?", text) or not float(text):
        raise ArgumentTypeError(f"'{text}' is not a number above 0, such as 12.5")
    return float(text)


def percent(text: str) -> float:
    given = _marks(text.removesuffix("%"))
    if not 1 <= given <= 100:
        raise ArgumentTypeError(f"'{text}' is not a percentage from 1 to 100")
    return given


def _penalty(text: str) -> float:
    if not re.fullmatch(r"\d{1,3}(\.\d+)?%?", text) or float(text.removesuffix("%")) > 100:
        raise ArgumentTypeError(f"'{text}' is not a percentage from 0 to 100")
    return float(text.removesuffix("%"))


def _days(text: str) -> int:
    if not text.isdecimal() or int(text) > 365:
        raise ArgumentTypeError(f"'{text}' is not a whole number of days from 0 to 365")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)
