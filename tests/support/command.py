"""The real command, as a process of its own."""

import sys


def command_after(*statements):
    return [sys.executable, "-c", "; ".join([*statements, "import sys, courtroom.cli as cli", "sys.exit(cli.main())"])]


COMMAND = command_after()
