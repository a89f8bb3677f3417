"""Cloning a repository into a sandbox, and reading its history."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse

ALLOWED_HOSTS = {"github.com", "gitlab.com"}
TIMEOUT_SECONDS = 120


class CloneError(RuntimeError):
    pass


def validate_url(url: str) -> None:
    parsed = urlparse(url)
    if parsed.scheme != "https" or parsed.hostname not in ALLOWED_HOSTS:
        raise CloneError(f"Not an https link to GitHub or GitLab: {url}")


@contextmanager
def sandboxed_clone(url: str) -> Iterator[Path]:
    """The clone is deleted when the block ends, even after an error."""
    validate_url(url)
    with tempfile.TemporaryDirectory(prefix="tribunal-") as folder:
        try:
            result = subprocess.run(
                ["git", "clone", "--", url, folder], capture_output=True, text=True, timeout=TIMEOUT_SECONDS
            )
        except subprocess.TimeoutExpired as error:
            raise CloneError(f"The clone took over {TIMEOUT_SECONDS} seconds") from error
        if result.returncode != 0:
            raise CloneError(f"git clone failed: {result.stderr.strip()}")
        yield Path(folder)


def read_history(repo: Path) -> list[str]:
    command = ["git", "log", "--reverse", "--format=%h %aI %s"]
    result = subprocess.run(command, cwd=repo, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    return result.stdout.splitlines()
