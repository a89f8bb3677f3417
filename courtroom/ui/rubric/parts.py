"""The rubric being edited. Each change goes to the store at once, so no rerun, page switch or reload can lose it."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from courtroom.store import Store
from courtroom.store.rubrics import Document, Rubrics
from courtroom.ui import markup
from courtroom.ui.rubric.memory import Memory

_UNDO_STEPS = 50
_CHANGED_ELSEWHERE = "Another tab has changed this rubric, so that was not done. Here it is as it stands."


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Part:
    """The whole rubric, or one criterion, check or statute in it."""

    store: Store
    rubric_id: str
    document: Document  # As it stood when this run began.
    memory: Memory
    path: tuple[tuple[str, str | int | None], ...] = ()  # Each field, with an id or a place if it holds a list.

    @property
    def data(self) -> Document:
        return self._within(self.document)

    def child(self, field: str, which: str | int | None = None) -> "Part":
        return replace(self, path=(*self.path, (field, which)))

    def key(self, name: str) -> str:
        return "/".join([name, self.rubric_id, *(f"{field}:{which}" for field, which in self.path)])

    def change(self, edit: Callable[[Document, Document], object], typing_in: str = "") -> None:
        """`edit(document, part)`, on the rubric as it is now: another tab may have changed it, or removed this part."""
        with suppress(LookupError), self.store.database.transaction():
            document = self._stored()
            if self.memory.catch_up(document) and any(isinstance(which, int) for _, which in self.path):
                markup.announce(_CHANGED_ELSEWHERE, "warning")  # Its place in the list may be another's by now.
                return
            before = deepcopy(document)
            edit(document, self._within(document))
            self._save(document)
            history = self.memory.history
            if not (typing_in and history and history[-1][0] == typing_in):
                history[:] = [*history[-_UNDO_STEPS:], (typing_in, before)]

    def remove(self) -> None:
        holder = replace(self, path=self.path[:-1])

        def edit(document: Document, part: Document) -> None:
            siblings = holder._within(document)[self.path[-1][0]]
            siblings[:] = [one for one in siblings if one is not part]

        self.change(edit)

    def bind(
        self, field: str, default: Any = "", shown: Callable[[Any], Any] = _same, kept: Callable[[Any], Any] = _same
    ) -> dict[str, Any]:
        """The arguments that tie a widget to a field. A field at its default is left out of the rubric."""

        def put(part: Document, value: Any) -> None:
            part[field] = kept(value)
            if value is None or part[field] == default:
                del part[field]

        return self.bind_with(field, shown(self.data.get(field, default)), put)

    def bind_with(self, name: str, value: Any, put: Callable[[Document, Any], object]) -> dict[str, Any]:
        key = self.key(name)
        # Only if it differs: setting a widget discards whatever is being typed in it.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value

        def save() -> None:
            # Any other use of the session's state would let a second click end this callback, and lose what was typed.
            entered = st.session_state.to_dict()[key]
            self.change(lambda _, part: put(part, entered), key)

        return {"key": key, "on_change": save}

    def undo(self) -> None:
        with suppress(LookupError), self.store.database.transaction():
            if self.memory.catch_up(self._stored()):
                markup.announce(_CHANGED_ELSEWHERE, "warning")
            else:
                self._save(self.memory.history.pop()[1])

    def _stored(self) -> Document:
        return Rubrics(self.store.database).all()[self.rubric_id]

    def _save(self, document: Document) -> None:
        Rubrics(self.store.database).save(self.rubric_id, document)
        self.memory.saw(document)

    def _within(self, document: Document) -> Document:
        part: Any = document
        for field, which in self.path:
            if which is None:
                part = part.setdefault(field, {})
            else:
                part = part[field][which] if isinstance(which, int) else {one["id"]: one for one in part[field]}[which]
        found: Document = part
        return found
