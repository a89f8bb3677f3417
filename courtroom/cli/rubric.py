"""`courtroom rubric`: checking a rubric, and what one is made from."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import get_args

from courtroom.cli.console import COMPLETE, Subparsers, local_path, say, show, stop_on_interrupt, writing_to
from courtroom.errors import CourtroomError
from courtroom.paths import assignment_packages
from courtroom.records.bench_kind import BenchKind


def register(subparsers: Subparsers) -> None:
    actions = subparsers.add_parser("rubric", help="check, import, draft or print a rubric").add_subparsers(
        required=True, metavar="ACTION"
    )
    shipped = ", ".join(assignment_packages())
    for name, run, about, file in (
        ("check", _check, "list a rubric's faults", "a JSON file, or a shipped rubric's name"),
        (
            "import",
            _import,
            "read your course's rubric",
            "Markdown, HTML, CSV, xlsx, docx, PDF, or - for standard input",
        ),
        ("draft", _draft, "have a model write a rubric's checks", "what `import` reads, or a rubric's JSON"),
        ("show", _show, "print a rubric, to start your own from", f"{shipped}, or a JSON file"),
        ("facts", _facts, "list the built-in facts", ""),
        ("schema", _schema, "print the JSON Schema of a rubric", ""),
    ):
        parser = actions.add_parser(name, help=about)
        if file:
            parser.add_argument("file", type=local_path, metavar="FILE", help=file)
        if run is _draft:
            parser.add_argument(
                "--judges", choices=get_args(BenchKind), help="whose model drafts; default: JUDGE_PROVIDER, else Ollama"
            )
            parser.add_argument("--model", metavar="NAME", help="the most capable one that you have")
        parser.set_defaults(run=run)


def _check(options: Namespace) -> int:
    from courtroom.catalogue import load_rubric
    from courtroom.detectives.facts import probes_for
    from courtroom.records.rubric import RubricError
    from courtroom.text import counted

    try:
        rubric = load_rubric(options.file)
        probes_for(rubric, str(options.file))
    except RubricError as error:
        *others, last = (f"Rubric {options.file}: {fault}" for fault in error.faults)
        for message in others:
            say(f"Error: {message}")
        raise CourtroomError(last) from error
    show(f"{rubric.name} is sound, with {counted(len(rubric.dimensions), 'criterion', 'criteria')}:")
    for criterion in rubric.dimensions:
        counting = sum(check.weight > 0 for check in criterion.checks)
        judged = counted(counting, "check") if counting else "no checks, so it needs a model or your own score"
        show(f"  {criterion.id}: {'you score it' if criterion.manual else judged}")
    return COMPLETE


def _import(options: Namespace) -> int:
    from courtroom.authoring.importing import import_rubric
    from courtroom.records.rubric import rubric_json

    imported = import_rubric(*_published(options.file))
    say(f"{imported.rubric.name}: {imported.summary}.")
    for note in imported.notes:
        say(note)
    for doubt in imported.doubts:
        say(f"Check: {doubt}")
    return _write_json(rubric_json(imported.rubric))


def _draft(options: Namespace) -> int:
    from courtroom.authoring.drafting import draft_rubric
    from courtroom.bench.choice import choose_bench
    from courtroom.export.phrases import usage_phrase
    from courtroom.records.rubric import rubric_json

    name, data = _published(options.file)
    draft = draft_rubric(choose_bench(options.judges, options.model), name, data, stop_on_interrupt(), say)
    for note in draft.notes:
        say(note)
    say(f"{draft.summary} Try them on a few submissions before you grade a class.")
    if spent := usage_phrase(draft.usage):
        say(f"Model: {spent}")
    return _write_json(rubric_json(draft.rubric))


def _published(file: Path) -> tuple[str, bytes]:
    """The name and the bytes of a file, or with `-` of standard input."""
    from courtroom.records.request import Attachment

    return ("pasted text", sys.stdin.buffer.read()) if str(file) == "-" else (str(file), Attachment.read(file).data)


def _show(options: Namespace) -> int:
    from courtroom.catalogue import load_rubric
    from courtroom.records.rubric import rubric_json

    return _write_json(rubric_json(load_rubric(options.file)))


def _facts(options: Namespace) -> int:
    from courtroom.detectives.facts import BUILT_IN

    width = max(map(len, BUILT_IN))
    return _write("".join(f"{fact:{width}}  {probe.goal}\n" for fact, probe in BUILT_IN.items()))


def _schema(options: Namespace) -> int:
    from courtroom.records.rubric import json_schema

    return _write_json(json_schema())


def _write_json(text: str) -> int:
    """PowerShell's `>` decodes what it is given by the console's code page, so only ASCII comes through it whole."""
    if sys.platform == "win32" and not sys.stdout.isatty():
        text = json.dumps(json.loads(text), indent=2, ensure_ascii=True) + "\n"
    return _write(text)


def _write(text: str) -> int:
    """As UTF-8, even where the console has another encoding."""
    with writing_to(sys.stdout):
        sys.stdout.buffer.write(text.encode())
    return COMPLETE
