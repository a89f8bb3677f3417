"""The parent's end of a child process. `child.py` is the other end.

Requests are pickled. Replies are lines of JSON, so a child that a student's file has subverted runs no code here.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import psutil

# Options for Popen. Ctrl-C then reaches the parent alone, which must not take it for a child's crash.
OUT_OF_REACH_OF_CTRL_C: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    OUT_OF_REACH_OF_CTRL_C = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


class ChildDied(Exception):
    """The child ended before it had replied."""


class Child:
    """Runs `serve(*arguments)` of a module in a fresh Python, because a fork of a threaded server can deadlock."""

    def __init__(
        self, module: str, *arguments: str, found_in: Path | None = None, environment: Mapping[str, str] | None = None
    ) -> None:
        folders = [str(folder) for folder in (Path(__file__).parents[2], found_in) if folder]
        start = f"import sys; sys.path += {folders!a}; from {module} import serve; serve(*sys.argv[1:])"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", start, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("COURTROOM_DEBUG") else subprocess.DEVNULL,
            env={**os.environ, **(environment or {})},
            **OUT_OF_REACH_OF_CTRL_C,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def send(self, *request: object) -> None:
        with suppress(OSError, ValueError):  # If the child is gone, `receive` says so.
            pickle.dump(request, self._requests)
            self._requests.flush()

    def receive(self) -> dict[str, Any]:
        try:
            return cast(dict[str, Any], json.loads(self._replies.readline()))
        except (OSError, ValueError):
            raise ChildDied from None

    def memory(self) -> int:
        """In bytes."""
        with suppress(psutil.Error):
            return sum(member.memory_info().rss for member in self._family())
        return 0

    def dismiss(self) -> None:
        """Tells the child to end, from any thread."""
        with suppress(OSError):
            self._requests.close()

    def kill(self) -> None:
        with suppress(psutil.Error):
            for member in self._family():
                member.kill()

    def close(self, patience: float = 0) -> None:
        """Kills the child unless it ends by itself within so many seconds."""
        self.dismiss()
        try:
            self.process.wait(patience)
        except subprocess.TimeoutExpired:
            self.kill()
            self.process.wait()
        self._replies.close()

    def _family(self) -> list[psutil.Process]:
        """On Windows, an environment's python.exe is a launcher, and its child does the work."""
        if not self.alive:  # Its pid may be another's by now.
            return []
        child = psutil.Process(self.process.pid)
        return [*child.children(), child] if os.name == "nt" else [child]
