"""What the program may do when it runs: events in order, each with the calls, conditions and loops around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from courtroom.analysis.program.source import Site
from courtroom.analysis.program.values import NONE, Function, Opaque, Value

F = TypeVar("F", bound="Frame")
E = TypeVar("E", bound="Event")
MOST_FRAMES = 120


class Frame:
    """Something that an event happens inside. A bare frame is the start of a trace."""

    parent: Frame | None = None
    branch: Frame | None = None  # The nearest undecided condition or loop, which may be this frame.
    adds_doubt = False

    def outward(self) -> Iterator[Frame]:
        frame: Frame | None = self
        for _ in range(MOST_FRAMES):
            if frame is None:
                return
            yield frame
            frame = frame.parent

    def around(self, kind: type[F]) -> list[F]:
        """The frames of a kind, the innermost first."""
        return [frame for frame in self.outward() if isinstance(frame, kind)]

    def is_inside(self, outer: Frame) -> bool:
        return outer in self.outward()

    def since(self, outer: Frame) -> list[Frame]:
        """The frames between here and an outer one."""
        frames = list(self.outward())
        return frames[: frames.index(outer)] if outer in frames else frames

    @property
    def invocation(self) -> Invocation | None:
        return next((frame for frame in self.outward() if isinstance(frame, Invocation)), None)


@dataclass(eq=False)
class Invocation(Frame):
    function: Function
    returns: list[Jump] = field(default_factory=list)
    yields: list[Value] = field(default_factory=list)


@dataclass(eq=False)
class Guard(Frame):
    test: Value
    holds: bool
    site: Site
    implied: bool = False  # The other side left early, so the rest of the block depends on the test.
    adds_doubt = True


@dataclass(eq=False)
class Loop(Frame):
    subject: Value  # What a `for` goes over, or the test of a `while`.
    site: Site
    adds_doubt: bool = True  # False: one turn of a loop over known items.


@dataclass(eq=False)
class Try(Frame):
    site: Site
    handlers: list[Handler] = field(default_factory=list)


@dataclass(eq=False)
class Handler(Frame):
    attempt: Try
    catches: tuple[str, ...]  # Empty for a bare `except`.
    site: Site
    adds_doubt = True


@dataclass(eq=False)
class Wrapped(Frame):
    """Inside a `with`, or a library's wrapper around the function."""

    wrapper: Value


class Event:
    where: Site
    frame: Frame

    @property
    def function_title(self) -> str:
        return f"`{self._surrounding[1]}`"

    @property
    def actor(self) -> str:
        """The code that does it, as the subject that opens a sentence."""
        return f"The {self._surrounding[0]} {self.function_title}"

    @property
    def _surrounding(self) -> tuple[str, str]:
        invocation = self.frame.invocation
        if invocation is None:
            return "file", self.where.path
        function = invocation.function
        if function.owner and function.title.startswith("__"):
            return "class", function.owner.title
        return "function", function.title


class Call(Opaque, Event):
    """A call, and its result where the code called is not the student's."""

    def __init__(
        self, callee: Value, args: tuple[Value, ...], keywords: dict[str, Value], where: Site, frame: Frame
    ) -> None:
        self.callee, self.args, self.keywords, self.where, self.frame = callee, args, keywords, where, frame
        self.receiver = callee.parts[0] if callee.op == "member" else None
        self.method = callee.key if self.receiver else callee.name.rpartition(".")[2]
        self.op, self.site, self.name = "call", where, callee.name
        self.parts = (self.receiver or callee, *args, *keywords.values())

    def argument(self, position: int, *names: str) -> Value | None:
        if position < len(self.args):
            return self.args[position]
        return next((self.keywords[name] for name in names if name in self.keywords), None)


@dataclass(eq=False)
class Assigned(Event):
    """A value given to a name or a field, yielded, or chosen by one side of a conditional expression."""

    target: str
    value: Value
    where: Site
    frame: Frame
    owner: Value | None = None  # What holds the field.


@dataclass(eq=False)
class Condition(Event):
    """A test that only running the program would decide."""

    value: Value
    where: Site
    frame: Frame


@dataclass(eq=False)
class Jump(Event):
    kind: str  # "return", "raise", "break", "continue", or "resume" at the end of a handler that carries on.
    where: Site
    frame: Frame
    value: Value = NONE


@dataclass(eq=False)
class Reference(Event):
    kind: str  # "import", "decorator", "base_class", or "broken_import" for one that Python would refuse.
    name: str
    where: Site
    frame: Frame


@dataclass(eq=False)
class Trace:
    events: list[Event] = field(default_factory=list)
    result: Value = NONE
    reads: list[Opaque] = field(default_factory=list)  # Every field read from a value that is not known.
    blind: dict[str, None] = field(default_factory=dict)  # Files it needed that do not parse, or are too intricate.
    is_partial: bool = False  # It leaves out functions that earlier traces have followed often enough.

    def of(self, kind: type[E]) -> list[E]:
        """The events of one kind. Ask only once the trace is finished."""
        return self._by_kind[kind]

    @property
    def calls(self) -> list[Call]:
        return self.of(Call)

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found = defaultdict(list)
        for event in self.events:
            found[type(event)].append(event)
        return found
