"""`courtroom canvas`: a roster from Canvas, and grades back to it."""

from argparse import Namespace

from courtroom.cli.console import Subparsers, local_path
from courtroom.cli.docket import percent

_ASSIGNMENT = "the assignment's address, as in https://canvas.example.edu/courses/12/assignments/345"


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "canvas",
        help="take a roster from Canvas, or post grades to it",
        description="Your token is read from CANVAS_TOKEN, or asked for. It is never stored.",
    )
    parser.set_defaults(run=run)
    actions = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    listing = actions.add_parser("list", help="list your courses, or a course's assignments, with their addresses")
    listing.add_argument("address", metavar="ADDRESS", help="Canvas's, or a course's")

    pulling = actions.add_parser("pull", help="write a roster, with teams, links, reports and due dates")
    pulling.add_argument("address", metavar="ADDRESS", help=_ASSIGNMENT)
    pulling.add_argument("--out", type=local_path, metavar="DIR", required=True, help="gets roster.csv and files/")
    pulling.add_argument("--replace", action="store_true", help="also if DIR has a roster.csv that you have edited")

    posting = actions.add_parser(
        "post",
        help="show what would change in Canvas, and with --yes change it",
        epilog="Exit status: 0 nobody is left out, 3 some are, 1 it failed, 2 wrong usage.",
    )
    posting.add_argument("address", metavar="ADDRESS", help=_ASSIGNMENT)
    posting.add_argument(
        "--from", type=local_path, metavar="DIR", dest="graded", required=True, help="the --out of `courtroom docket`"
    )
    posting.add_argument("--yes", action="store_true", help="post the changes")
    posting.add_argument("--no-feedback", action="store_true", help="add no comment")
    posting.add_argument("--replace", action="store_true", help="also replace grades that someone else entered")
    posting.add_argument("--pass-mark", type=percent, metavar="PERCENT", help="for a Complete/Incomplete assignment")


def run(options: Namespace) -> int:
    from courtroom.cli.canvas_run import act

    return act(options)
