"""The program that would run: its entry points, and all that they reach."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.imports import module_member
from courtroom.analysis.program.layout import Layout, is_main_guard
from courtroom.analysis.program.machine import Machine
from courtroom.analysis.program.source import Site, Source, children
from courtroom.analysis.program.trace import Frame, Trace
from courtroom.analysis.program.values import Bound, Class, Function, Module, Value, function_of

FULL_CALLBACKS = 24  # The first are followed in full, since an analysis is likely to ask for them again.


class Program:
    """Traces of a program. Each starts at an entry point, or at a function that a library was given to call.

    Following more of it changes it, so that belongs inside one `@shared` analysis.
    """

    def __init__(self, layout: Layout, exhaustive: bool = False, inputs: tuple[str, ...] = ()) -> None:
        self.layout = layout
        self.traces: list[Trace] = []
        self._machine = Machine(layout, exhaustive, inputs)
        self._runs: dict[object, Trace] = {}
        self._started: set[str] = set()

    @property
    def classes(self) -> list[Class]:
        return self._machine.classes

    @property
    def functions(self) -> list[Function]:
        return self._machine.functions

    @property
    def sources(self) -> list[Source]:
        """The files that are run or imported."""
        return [module.source for module in list(self._machine.modules.values()) if module.source]

    @property
    def unfinished(self) -> list[str]:
        """The files at which following had to stop, if the program was too intricate as a whole."""
        is_exhausted = self._machine.steps >= self._machine.most_steps
        return [path for trace in self.traces for path in trace.blind] if is_exhausted else []

    def has_entered(self, definition: Site) -> bool:
        return definition in self._machine.entered

    def imported_by(self, paths: Iterable[str]) -> set[str]:
        """These files, and those that they import at any remove."""
        found = [self._machine.load(_stem(path)) for path in dict.fromkeys(paths)]
        known = set(found)
        for module in found:
            found.extend(fresh := [one for one in dict.fromkeys(module.imports) if one not in known])
            known.update(fresh)
        return {module.source.path for module in found if module.source}

    def load(self, paths: Iterable[str]) -> None:
        """Follow only the top level of each file, as importing it would."""
        for path in paths:
            self._trace(partial(Machine.load, stem=_stem(path)))

    def start(self, path: str) -> None:
        """Follow a file as a script."""
        if path not in self._started:
            self._started.add(path)
            self._trace(lambda m: _run_script(m, m.load(_stem(path))))
            self._follow_callbacks()

    def start_command(self, stem: str, name: str) -> None:
        self.start_function(self._trace(lambda m: module_member(m, m.load(stem), name)).result)

    def start_function(self, function: Value) -> None:
        """Follow a function that nothing in the program is seen to call."""
        self._run(function, (), thrifty=True)
        self._follow_callbacks()

    def start_every_function(self, paths: Iterable[str]) -> None:
        wanted = set(paths)
        for function in self.functions:  # Following one may define more.
            if function.definition.path in wanted and not self.has_entered(function.definition):
                self.start_function(function)

    def start_as_library(self) -> None:
        """With no script or command, the project is a library, and any function may be called."""
        if not self.layout.scripts and not self.layout.commands:
            for path in self.layout.program_paths:
                self.start(path)
            self.start_every_function(self.layout.program_paths)

    def run(self, callee: Value, *args: Value) -> Trace:
        """All that calling something does. Parameters that are not given are unknown inputs."""
        return self._run(callee, args, thrifty=False)

    def _run(self, callee: Value, args: tuple[Value, ...], thrifty: bool) -> Trace:
        if isinstance(callee, Bound) and not callee.keywords:
            return self._run(callee.function, callee.args + args, thrifty)
        known = self._runs.get((callee, args))
        if known is None or (known.is_partial and not thrifty):
            known = self._runs[callee, args] = self._trace(lambda m: _run_function(m, callee, args), thrifty)
        return known

    def _trace(self, follow: Callable[[Machine], Value], thrifty: bool = True) -> Trace:
        trace = self._machine.begin(thrifty)
        try:
            trace.result = follow(self._machine)
        except RecursionError:
            trace.blind[self._machine.source.path] = None
        self.traces.append(trace)
        return trace

    def _follow_callbacks(self) -> None:
        callbacks = self._machine.callbacks
        while callbacks:
            waiting, callbacks[:] = list(callbacks), []
            for callback in waiting:
                function = function_of(callback)
                if function and not (function.scope.parent is None and self.has_entered(function.definition)):
                    self._run(callback, (), thrifty=len(self._runs) > FULL_CALLBACKS)


def _stem(path: str) -> str:
    return re.sub(r"(^|/)__init__\.py$|\.py$", "", path)


def _run_script(m: Machine, module: Module) -> Value:
    if module.source and module.source.is_readable:
        for statement in filter(is_main_guard, children(module.source.root)):
            m.scope, m.source, m.frame = module.scope, module.source, Frame()
            m.evaluate(statement.child_by_field_name("condition"))
            m.execute(statement.child_by_field_name("consequence"))
    return module


def _run_function(m: Machine, callee: Value, args: tuple[Value, ...]) -> Value:
    function = next(filter(None, map(function_of, callee.options)), None)
    if function is None:
        return callee
    site = function.definition
    m.scope, m.source = function.scope, site.source
    first = next(iter(function.parameters), "")
    if callee is function and function.owner and first in ("self", "cls") and not args:
        args = (m.call(function.owner, (), {}, site) if first == "self" else function.owner,)
    return m.call(callee, args, {}, site)


@shared
def layout_of(case: Casefile) -> Layout:
    return Layout(case.submission)


def program(case: Casefile, inputs: tuple[str, ...] = ()) -> Program:
    """All that the submission's scripts and declared commands reach. The caller may follow more of it."""
    layout = layout_of(case)
    followed = Program(layout, inputs=inputs)
    for stem, name in layout.commands:
        followed.start_command(stem, name)
    for path in layout.scripts:
        followed.start(path)
    return followed


@shared
def unparsed_files(case: Casefile) -> dict[str, str]:
    """Each file of the program that could not be read as Python, and why."""
    layout = layout_of(case)
    return {path: problem for path in layout.program_paths if (problem := layout.source(path).problem)}
