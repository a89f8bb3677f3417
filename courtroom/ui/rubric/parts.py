"""The rubric being edited. Each change goes to the store at once, so no rerun, page switch or reload can lose it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

import streamlit as st

from courtroom.store import Store
from courtroom.store.rubrics import Document, Rubrics
from courtroom.ui.parts import markup
from courtroom.ui.rubric.memory import Memory

Labels = Mapping[Any, str]  # What each option of a choice is called.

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
            if self.memory.catch_up(document) and not self._is_surely_in(document):
                markup.announce(_CHANGED_ELSEWHERE, "warning")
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
        self,
        field: str,
        default: Any = "",
        shown: Callable[[Any], Any] = _same,
        kept: Callable[[Any], Any] = _same,
        labels: Labels | None = None,
    ) -> dict[str, Any]:
        """The arguments that tie a widget to a field. A field at its default is left out of the rubric."""

        def put(part: Document, value: Any) -> None:
            part[field] = kept(value)
            if value is None or part[field] == default:
                del part[field]

        return self.bind_with(field, shown(self.data.get(field, default)), put, labels)

    def bind_with(
        self, name: str, value: Any, put: Callable[[Document, Any], object], labels: Labels | None = None
    ) -> dict[str, Any]:
        """With `labels`, the widget is a choice among their keys."""
        arguments = {"key": self.key(name)} if labels is None else self.choice(name, labels)
        key = arguments["key"]
        # Only if it differs: setting a widget discards whatever is being typed in it.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value

        def save() -> None:
            # Any other use of the session's state would let a second click end this callback, and lose what was typed.
            entered = st.session_state.to_dict()[key]
            self.change(lambda _, part: put(part, entered), key)

        return arguments | {"on_change": save}

    def choice(self, name: str, labels: Labels) -> dict[str, Any]:
        """The arguments of a widget that chooses among ids. Every choice in the editor is made with these.

        The browser knows an option only by its label, and Streamlit hands back a label that it no longer knows as
        if it were an id. So new labels make a new widget, which starts from the rubric.
        """
        wording = crc32(repr(sorted(labels.items())).encode())
        return {"key": self.key(f"{name}_{wording}"), "options": list(labels), "format_func": labels.__getitem__}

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

    def _is_surely_in(self, document: Document) -> bool:
        """After another tab's change, a part may be gone, and a place in a list may be another's."""
        try:
            self._within(document)
        except LookupError:
            return False
        return not any(isinstance(which, int) for _, which in self.path)

    def _within(self, document: Document) -> Document:
        part: Any = document
        for field, which in self.path:
            if which is None:
                part = part.setdefault(field, {})
            else:
                part = part[field][which] if isinstance(which, int) else {one["id"]: one for one in part[field]}[which]
        found: Document = part
        return found
