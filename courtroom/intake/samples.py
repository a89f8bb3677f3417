"""A sample as a real git repository, with the same commits on every machine."""

import hashlib
import os
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from courtroom.catalogue import SAMPLES
from courtroom.errors import CourtroomError
from courtroom.paths import home


def sample_repository(name: str) -> Path:
    """A bare repository, built on first use."""
    if name not in SAMPLES:
        raise CourtroomError(f"There is no sample named {name}. The samples are {' and '.join(SAMPLES)}.")
    stream = b"".join(_import_stream(name))
    # Named by its content, so that a new version of a sample never finds an old build.
    repository = home() / "samples" / hashlib.sha256(stream).hexdigest()[:8] / f"{name}-sample"
    if not repository.exists():
        try:
            _build(repository, stream)
        except (OSError, subprocess.CalledProcessError) as error:
            if not repository.exists():  # Otherwise another process got there first.
                raise CourtroomError(f"The {name} sample could not be built with git: {error}") from error
    return repository


def _build(repository: Path, stream: bytes) -> None:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    repository.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=repository.parent) as scratch:
        draft = Path(scratch) / repository.name
        create = ["git", "init", "--quiet", "--bare", "--template=", "--initial-branch=main", str(draft)]
        subprocess.run(create, env=environment, check=True)
        subprocess.run(
            ["git", f"--git-dir={draft}", "fast-import", "--quiet"], input=stream, env=environment, check=True
        )
        draft.rename(repository)


def _import_stream(name: str) -> Iterator[bytes]:
    """The history in the format of git fast-import, which no hook, filter or signing setting touches."""
    for change in SAMPLES[name].history:
        seconds = int(datetime.fromisoformat(change.at).replace(tzinfo=UTC).timestamp())
        yield f"commit refs/heads/main\ncommitter Sample <sample@example.org> {seconds} +0000\n".encode()
        yield _data(f"{change.message}\n".encode())
        for path in change.paths.split():
            file = SAMPLES[name].folder / path
            yield f"M 100644 inline {path}\n".encode()
            # Reading text undoes the line ends that a checkout on Windows may have.
            yield _data(file.read_bytes() if file.suffix == ".pdf" else file.read_text(encoding="utf-8").encode())


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)
