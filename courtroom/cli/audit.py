"""`courtroom audit`: one submission."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from courtroom.cli.console import (
    COMPLETE,
    INCOMPLETE,
    Subparsers,
    add_rubric_and_bench,
    checked_rubric,
    local_path,
    say,
    say_bench,
    show,
    stop_on_interrupt,
)
from courtroom.errors import CourtroomError

if TYPE_CHECKING:
    from courtroom.records.rubric import Rubric
    from courtroom.records.verdict import Verdict, Vote
    from courtroom.store.summaries import Stage

_STAGES = {
    "reading": "Reading the submission",
    "investigating": "The detectives are gathering evidence",
    "judging": "The judges are sitting",
    "ruling": "The Chief Justice is ruling",
}


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "audit",
        help="grade one submission",
        epilog="Exit status: 0 a complete verdict, 3 a verdict with something unscored, 1 no verdict, 2 wrong usage.",
    )
    parser.add_argument("repo", metavar="REPO", help="a link, a local repository or folder, or a zip")
    parser.add_argument("--commit", metavar="REF", help="a commit, branch or tag")
    report = parser.add_mutually_exclusive_group()
    report.add_argument("--report", type=local_path, metavar="FILE", help="default: look for it in the repository")
    report.add_argument("--no-report", action="store_true", help="leave the report's criteria unscored")
    add_rubric_and_bench(parser)
    parser.add_argument("--starter", metavar="REPO", help="a starter repository, whose unchanged files earn nothing")
    parser.add_argument("--junit", type=local_path, metavar="FILE", help="results of tests that you ran, as JUnit XML")
    parser.add_argument("--json", type=local_path, metavar="FILE", help="write the verdict as JSON")
    parser.add_argument("--markdown", type=local_path, metavar="FILE", help="write the verdict as Markdown")
    parser.add_argument("--full", action="store_true", help="write the full record in the Markdown, unabridged")
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    if not options.no_report:
        from courtroom.intake.report.process import expect_report

        expect_report()
    from courtroom.bench.choice import choose_bench
    from courtroom.hearing.conduct import hear, open_hearing
    from courtroom.intake.links import locate
    from courtroom.records.request import Access, Attachment, Request
    from courtroom.store import Store

    stop = stop_on_interrupt()
    _prepare_outputs(options)
    request = Request(
        repo=options.repo,
        commit=options.commit,
        report=options.report and Attachment.read(options.report),
        search_report=not options.no_report,
        junit=options.junit and Attachment.read(options.junit),
        starter=options.starter,
    )
    access = Access(locate(options.repo)[1] + (locate(options.starter)[1] if options.starter else ()))
    rubric = checked_rubric(options.rubric)
    bench = choose_bench(options.judges, options.model, options.vision_model)
    say_bench(bench)
    store = Store(durable=False)
    hearing_id = open_hearing(store, request, rubric, bench)
    verdict = hear(store, hearing_id, access, stop, lambda event: _narrate(event, rubric, bench.kind != "rules"))
    store.database.close()  # Which moves its log into the one file that people copy.

    if options.json:
        _write(options.json, verdict.model_dump_json(indent=2) + "\n")
    if options.markdown:
        from courtroom.export.markdown import verdict_markdown

        _write(options.markdown, verdict_markdown(verdict, options.full))
    for remark in (*verdict.notices, verdict.submission.report_problem, *verdict.flags):
        if remark:
            say(remark)
    show(*_summary(verdict))
    return INCOMPLETE if verdict.overall_score is None else COMPLETE


def _prepare_outputs(options: Namespace) -> None:
    """Fail before the hearing, not after it."""
    taken = [path.resolve() for path in (Path(options.repo), options.report, options.rubric, options.junit) if path]
    for output in filter(None, (options.json, options.markdown)):
        if output.is_dir():
            raise CourtroomError(f"{output}: this is a folder; give a file's name.")
        if output.resolve() in taken:
            raise CourtroomError(f"{output}: the command already uses this file, and would overwrite it.")
        taken.append(output.resolve())
        output.parent.mkdir(parents=True, exist_ok=True)


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CourtroomError(f"{path}: {error.strerror}. The verdict is saved under Past hearings.") from error


def _narrate(event: "Stage | Vote", rubric: "Rubric", each_vote: bool) -> None:
    from courtroom.records.verdict import JUDGE_NAMES, JudicialOpinion

    if isinstance(event, str):
        say(f"{_STAGES[event]}...")
    elif each_vote:
        criterion = rubric.dimension(event.criterion_id)
        outcome = (
            criterion.own_scale.said(event.score) if isinstance(event, JudicialOpinion) else f"abstains. {event.cause}"
        )
        say(f"  {criterion.name}, {JUDGE_NAMES[event.judge]}: {outcome}")


def _summary(verdict: "Verdict") -> list[str]:
    from courtroom.export.phrases import overall_phrase, result_number, score_phrase, usage_phrase

    width = max(len(result.name) for result in verdict.criteria)
    lines = [
        f"{result.name:{width}}  {score_phrase(result) if result.level_points else result_number(result, 'unscored')}"
        + "  (bonus)" * result.bonus
        + f"  {result.unscored_reason}".rstrip()
        + ("  (review)" if result.re_evaluation_required and not result.reviewed else "")
        for result in verdict.criteria
    ]
    lines.append(("" if verdict.overall_score is None else "Overall: ") + overall_phrase(verdict))
    if usage := usage_phrase(verdict.usage):
        lines.append(f"Model: {usage}")
    return lines
