"""Variables, and their values on the different ways through a branch."""

from __future__ import annotations

from collections.abc import Sequence

from courtroom.analysis.program.values import UNKNOWN, Const, Module, Value, either

Changes = dict[str, Value]


class Scope:
    module: Module

    def __init__(self, parent: Scope | None = None) -> None:
        self.parent = parent
        self.variables: dict[str, Value] = {}
        self.outer_names: set[str] = set()  # Declared `global` or `nonlocal`.
        self._journals: list[dict[str, Value | None]] = []
        if parent:
            self.module = parent.module

    def holder(self, name: str) -> Scope | None:
        scope: Scope | None = self
        while scope is not None and name not in scope.variables:
            scope = scope.parent
        return scope

    def assign(self, name: str, value: Value) -> None:
        if name in self.outer_names and self.parent:
            outer = self.parent.holder(name) or self.module.scope
            outer.variables[name] = either((outer.variables.get(name, value), value))
            return
        if self._journals:
            self._journals[-1].setdefault(name, self.variables.get(name))
        self.variables[name] = value

    def loosen(self, name: str) -> None:
        """Stop trusting a constant that code not yet followed may change."""
        holder = self.holder(name)
        if holder and isinstance(value := holder.variables[name], Const):
            holder.variables[name] = either((value, UNKNOWN))

    def begin_branch(self) -> None:
        self._journals.append({})

    def end_branch(self) -> Changes:
        """Undo what the branch assigned, and return it."""
        changes = {}
        for name, before in self._journals.pop().items():
            changes[name] = self.variables.pop(name)
            if before is not None:
                self.variables[name] = before
        return changes

    def merge(self, branches: Sequence[Changes], tests: tuple[Value, ...] = ()) -> None:
        for name in {name: None for changes in branches for name in changes}:
            before = self.variables.get(name)
            values = (changes.get(name, before) for changes in branches)
            self.assign(name, either((value for value in values if value is not None), tests))
