"""Follows the syntax of a program with values that may be unknown. Nothing of the program is ever run.

It takes both sides of what it cannot decide, goes once round a loop over unknown items, and steps into the student's
functions with their arguments. `calls` and `loops` ration how often any code is followed, so work grows with the
size of the program.
"""

from collections import defaultdict
from typing import TypeVar

from tree_sitter import Node

from courtroom.analysis.program import calls, expressions, imports, statements
from courtroom.analysis.program.layout import Layout
from courtroom.analysis.program.loops import Exits
from courtroom.analysis.program.scope import Scope
from courtroom.analysis.program.source import Site, Source, children
from courtroom.analysis.program.trace import Event, Frame, Trace
from courtroom.analysis.program.values import UNKNOWN, Class, Function, Module, Value

F = TypeVar("F", bound=Frame)
DEEPEST = 130  # Levels of syntax and calls. Each takes a few of Python's own frames.
FREE_STEPS = 200_000  # And one more for every two characters of source, which ordinary code comes nowhere near.


class Machine:
    scope: Scope
    source: Source

    def __init__(self, layout: Layout, exhaustive: bool, inputs: tuple[str, ...]) -> None:
        self.layout = layout
        self.exhaustive = exhaustive  # Also follow code that cannot run.
        self.inputs = inputs  # Words in the paths of data files that a user may exchange, so that they stay unknown.
        self.modules: dict[str, Module] = {}
        self.classes: list[Class] = []
        self.functions: list[Function] = []
        self.methods: dict[str, dict[Site, Function]] = defaultdict(dict)
        self.callbacks: list[Value] = []  # Handed to a library, which may call them.
        self.entered: set[Site] = set()
        self.spent_in_all: dict[calls.Task, calls.Spent] = defaultdict(calls.Spent)
        self.steps = 0
        self.most_steps = FREE_STEPS + sum(len(layout.submission.texts.get(path, "")) for path in layout.paths) // 2
        self.scope = Scope()
        self.source = layout.source("")
        self.begin()

    def begin(self, thrifty: bool = True) -> Trace:
        """Start a trace. A thrifty one does not follow again what other traces have spent much on."""
        self.is_thrifty = thrifty
        self.trace = Trace()
        self.frame = Frame()
        self.depth = 0
        self.active: list[calls.Task] = []
        self.exits: list[Exits] = []
        self.spent: dict[calls.Task, calls.Spent] = defaultdict(calls.Spent)
        return self.trace

    def site(self, node: Node) -> Site:
        return Site(self.source, node)

    def record(self, event: Event) -> None:
        self.trace.events.append(event)

    def enter(self, frame: F) -> F:
        frame.parent, frame.branch = self.frame, frame if frame.adds_doubt else self.frame.branch
        self.frame = frame
        return frame

    def evaluate(self, node: Node | None) -> Value:
        if node is None or not self._can_step():
            return UNKNOWN
        self.depth += 1
        value = expressions.RULES.get(node.type, expressions.anything)(self, node)
        self.depth -= 1
        return value

    def execute(self, block: Node | None) -> bool:
        """Follow a block. False if no way through it reaches its end."""
        reaches_end = True
        for statement in children(block):
            reaches_end = self.step(statement) and reaches_end
            if not reaches_end and not self.exhaustive:
                break
        return reaches_end

    def step(self, statement: Node) -> bool:
        rule = statements.RULES.get(statement.type)
        if rule is None or not self._can_step():
            return True
        self.depth += 1
        reaches_end = rule(self, statement)
        self.depth -= 1
        return reaches_end

    def call(self, callee: Value, args: tuple[Value, ...], keywords: dict[str, Value], site: Site) -> Value:
        if not self._can_step():
            return UNKNOWN
        self.depth += 1
        value = calls.call(self, callee, args, keywords, site)
        self.depth -= 1
        return value

    def load(self, stem: str) -> Module:
        return imports.load(self, stem)

    def _can_step(self) -> bool:
        self.steps += 1
        if self.depth < DEEPEST and self.steps < self.most_steps:
            return True
        self.trace.blind[self.source.path] = None
        return False
