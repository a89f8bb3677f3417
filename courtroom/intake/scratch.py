"""Temporary folders that do not outlive a killed run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from git.util import rmtree

from courtroom import liveness
from courtroom.paths import home


@contextmanager
def scratch_folder() -> Iterator[Path]:
    parent = home() / "scratch"
    parent.mkdir(exist_ok=True)
    for leftover in parent.iterdir():
        if not liveness.is_alive(leftover.name.partition("+")[0]):
            with suppress(OSError):  # Another process may be sweeping it too.
                rmtree(leftover)
    with TemporaryDirectory(prefix=f"{liveness.this_process()}+", dir=parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)
