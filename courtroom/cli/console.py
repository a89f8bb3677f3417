"""What the subcommands share: exit statuses, progress lines and options."""

import errno
import os
import re
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, TextIO, TypeAlias, get_args

from courtroom.errors import CourtroomError
from courtroom.paths import assignment_packages
from courtroom.records.bench_kind import BenchKind

if TYPE_CHECKING:
    from argparse import _SubParsersAction

    from courtroom.records.rubric import Rubric
    from courtroom.records.verdict import BenchChoice

Subparsers: TypeAlias = "_SubParsersAction[ArgumentParser]"

COMPLETE, NO_VERDICT, INCOMPLETE = 0, 1, 3
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_WORD_WITH_LOGIN = re.compile(r"[^\s']*(://|@[^\s']*/)[^\s']*")


def stop_on_interrupt() -> Event:
    """An event that Ctrl-C or a polite kill sets, so that threads which wait for a model or a clone end too."""
    stop = Event()

    def interrupt(*_: object) -> None:
        stop.set()
        raise KeyboardInterrupt

    def listen(ear: socket.socket) -> None:
        while ear.recv(1):
            stop.set()

    # On Windows, the handler does not run while the main thread waits for those threads. This bell rings at once.
    bell, ear = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.detach())
    Thread(target=listen, args=(ear,), daemon=True).start()
    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    return stop


def one_line(text: str) -> str:
    """A student's file name must not move the cursor or fake a line."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def say(text: str) -> None:
    """Progress, which is never worth a failure."""
    with suppress(OSError), writing_to(sys.stderr):
        print(one_line(text), file=sys.stderr)


def show(*lines: str) -> None:
    with writing_to(sys.stdout):
        print(*map(one_line, lines), sep="\n")


@contextmanager
def writing_to(stream: TextIO) -> Iterator[None]:
    """A reader that has left, as `head` does, is no failure."""
    try:
        yield
        stream.flush()
    except OSError as error:
        with Path(os.devnull).open("wb") as nowhere:  # Or Python would try again as it exits, and fail.
            os.dup2(nowhere.fileno(), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL.
            raise


def discreet(message: str) -> str:
    """A message that repeats what was typed, without any token that was typed in the wrong place."""
    from courtroom.intake.links import without_credentials
    from courtroom.intake.secrets import mask

    return mask(_WORD_WITH_LOGIN.sub(lambda word: without_credentials(word[0]), message))[0]


def local_path(text: str) -> Path:
    if "://" in text:
        raise CourtroomError(f"{discreet(text)}: give a file on this machine here, not a link.")
    return Path(text)


def add_rubric_and_bench(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rubric", type=local_path, metavar="FILE", help=f"or a shipped one: {', '.join(assignment_packages())}"
    )
    parser.add_argument(
        "--judges",
        choices=get_args(BenchKind),
        help="default: JUDGE_PROVIDER, else a local Ollama that has the model, else rules",
    )
    parser.add_argument("--model", metavar="NAME", help="the judges' model")
    parser.add_argument("--vision-model", metavar="NAME", help="also ask this model about the diagrams")


def checked_rubric(path: Path | None) -> "Rubric":
    from courtroom.catalogue import load_rubric
    from courtroom.detectives.facts import probes_for

    rubric = load_rubric(path)
    probes_for(rubric, str(path or rubric.name))
    return rubric


def bench_name(bench: "BenchChoice") -> str:
    vision = f", with {bench.vision_model} for diagrams" if bench.vision_model else ""
    return " ".join(filter(None, (bench.kind, bench.model))) + vision


def say_bench(bench: "BenchChoice") -> None:
    say(f"Bench: {bench_name(bench)}. {bench.note}".rstrip())
