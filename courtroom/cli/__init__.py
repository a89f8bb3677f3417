"""The `courtroom` command. Each subcommand imports what it needs only when it runs, so that `--help` is instant."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from courtroom.cli import audit, canvas, docket, doctor, prerequisites, rubric, serve
from courtroom.cli.console import NO_VERDICT, discreet, one_line, say
from courtroom.errors import CourtroomError, Stopped
from courtroom.processes.garbage import tune_collector

COMMANDS = (serve, audit, docket, canvas, rubric, doctor)
INTERRUPTED = 130


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(one_line(discreet(message)))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="courtroom", description="Grade a repository and its report against a rubric.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.register(subparsers)
    tune_collector()
    _prepare_streams()
    # Windows would look for git in the current folder first, and that may be a student's.
    os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112
    # httpx does without its own command line, whose imports cost three times as much as the rest of it.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    try:
        options, strays = parser.parse_known_args(arguments)
        if strays:
            parser.error(_about_strays(strays))
        if options.run is not doctor.run and (faults := list(prerequisites.faults())):
            raise CourtroomError(" ".join(faults))
        status: int = options.run(options)
    except (KeyboardInterrupt, Stopped):
        say("Stopped. What was done is saved: run the same command to go on.")
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("COURTROOM_DEBUG"):
            raise
        say(f"Error: {discreet(_explain(error))}")
        return NO_VERDICT
    return status


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed before we began, as by `2>&-`.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="replace"))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):  # A redirect on Windows has an encoding that not every name fits.
        sys.stdout.reconfigure(errors="backslashreplace")


def _about_strays(strays: Sequence[str]) -> str:
    """Only options are repeated. Any other word may be a password, in no form that we could know."""
    if options := [stray.partition("=")[0] for stray in strays if stray.startswith("--")]:
        return f"there is no such option: {' '.join(options)}"
    return "too many arguments, or an unknown option. Put quotes around a name that holds a space"


def _explain(error: Exception) -> str:
    if isinstance(error, CourtroomError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"Courtroom failed unexpectedly ({type(error).__name__}: {error}). COURTROOM_DEBUG=1 shows where."
