"""The real command, as a process of its own."""

import sys


def command_after(*statements: str) -> list[str]:
    script = "; ".join([*statements, "import sys, courtroom.cli as cli", "sys.exit(cli.main())"])
    return [sys.executable, "-P", "-c", script]


COMMAND = command_after()
