"""The `courtroom` command. Each subcommand imports what it needs only when it runs, so that `--help` is instant."""

import argparse
import os
from collections.abc import Sequence

from courtroom.cli import audit, docket, doctor, rubric, serve
from courtroom.cli.console import NO_VERDICT, say
from courtroom.collector import tune_collector
from courtroom.errors import CourtroomError, Stopped

COMMANDS = (serve, audit, docket, rubric, doctor)
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="courtroom", description="Grade a repository and its report against a rubric."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.register(subparsers)
    tune_collector()
    try:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
    except (KeyboardInterrupt, Stopped):
        say("Stopped. What was done is saved: run the same command to go on.")
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("COURTROOM_DEBUG"):
            raise
        say(f"Error: {_explain(error)}")
        return NO_VERDICT
    return status


def _explain(error: Exception) -> str:
    if isinstance(error, CourtroomError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"Courtroom failed unexpectedly ({type(error).__name__}: {error}). COURTROOM_DEBUG=1 shows where."
