"""What `courtroom canvas` does, and says. Apart from its options, so that `--help` imports none of this."""

import os
import sys
from argparse import Namespace
from decimal import Decimal
from getpass import getpass
from pathlib import Path

from courtroom.canvas.address import Address, read_address
from courtroom.canvas.client import Canvas
from courtroom.canvas.plan import Choices, Plan
from courtroom.canvas.posting import Poster
from courtroom.canvas.pulling import pull
from courtroom.cli.console import COMPLETE, INCOMPLETE, say, show
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.export.folder import write_file
from courtroom.records.request import Access
from courtroom.store import Store
from courtroom.text import counted


def act(options: Namespace) -> int:
    address = read_address(options.address)
    canvas = Canvas(address, _token(address), Access())
    return {"list": _list, "pull": _pull, "post": _post}[options.action](canvas, address, options)


def _token(address: Address) -> str:
    """No option takes it, because a command line is kept in the shell's history and seen by other users."""
    if token := os.environ.get("CANVAS_TOKEN"):
        return token
    if not (sys.stdin and sys.stdin.isatty()):
        raise CourtroomError("Set CANVAS_TOKEN to a token. Make one in Canvas under Account, Settings.")
    return getpass(f"Your token for {address.site}: ")


def _list(canvas: Canvas, address: Address, _: Namespace) -> int:
    if address.course:
        found = {address.model_copy(update={"assignment": one.id}): one for one in canvas.assignments(address.course)}
    else:
        found = {address.model_copy(update={"course": one.id}): one for one in canvas.courses()}
    if not found:
        raise CourtroomError(f"{address} has no {'assignment' if address.course else 'course that you teach'}.")
    show(*(f"{place}  {one.name}" for place, one in found.items()))
    return COMPLETE


def _pull(canvas: Canvas, address: Address, options: Namespace) -> int:
    roster, as_pulled = options.out / "roster.csv", options.out / ".roster-as-pulled"
    is_edited = roster.exists() and not (as_pulled.exists() and as_pulled.read_bytes() == roster.read_bytes())
    if is_edited and not options.replace:
        raise CourtroomError(f"{roster} has changes of your own. Give another --out, or --replace to lose them.")
    say("Reading the assignment, and downloading what was handed in...")
    pulled = pull(canvas, address, zips_too=True)
    for name, data in (*pulled.files.items(), (roster.name, pulled.roster_csv), (as_pulled.name, pulled.roster_csv)):
        (options.out / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(options.out / name, data)
    for remark in pulled.remarks:
        say(remark)
    linked = sum(bool(entry.repo) for entry in pulled.entries)
    show(f"{pulled.name}: {counted(len(pulled.entries), 'student')}, {linked} with work to grade. See {roster}.")
    return COMPLETE


def _post(canvas: Canvas, address: Address, options: Namespace) -> int:
    record = _class_in(options.graded)
    pass_mark = Decimal(str(options.pass_mark)) / 100 if options.pass_mark else None
    poster = Poster(canvas, record, address, say)
    plan = poster.preview(Choices(not options.no_feedback, pass_mark, options.replace))
    show(f"From the class {record.docket.terms.name} to {plan.assignment.name}:", *_preview(plan))
    if record.open_flags:
        say(f"{counted(record.open_flags, 'flag')} still unreviewed: run `courtroom serve`, and open Docket.")
    problems: list[str] = []
    if not plan.due:
        show("There is nothing to post.")
    elif not options.yes:
        show(f"Nothing was posted. Add --yes to post for {counted(len(plan.due), 'student')}.")
    else:
        outcome = poster.post(plan)
        problems = outcome.problems
        show(*problems, f"Posted for {counted(len(outcome.posted), 'student')}.")
    return INCOMPLETE if problems or plan.left_alone else COMPLETE


def _class_in(folder: Path) -> ClassRecord:
    store = Store()
    for docket in store.dockets.all():
        if docket.terms.origin and docket.terms.origin.out == str(folder.resolve()):
            return ClassRecord.load(store, docket.id)
    raise CourtroomError(f"No class was graded into {folder}. Give the folder that `courtroom docket` had as --out.")


def _preview(plan: Plan) -> list[str]:
    lines = []
    for change in plan.due:
        whose = ", which someone else entered," * change.is_contested
        lines.append(f"{change.student}: {change.before.grade or 'no grade'}{whose} becomes {change.grade}")
        lines += [f"  Rubric: {plan.scores_in_words(change.rubric)}"] * bool(change.rubric)
        lines += [f"  > {line}" for line in change.comment.splitlines() if line]
    return [*lines, *(f"Left as it is. {line}" for line in plan.left_alone), *plan.remarks]
