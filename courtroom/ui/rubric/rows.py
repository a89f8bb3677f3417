"""A criterion's levels, checks or limits: a row for each, and a form under the one that is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from courtroom.authoring.editing import scale_of
from courtroom.ui.parts import markup
from courtroom.ui.rubric.parts import Part


@dataclass(frozen=True)
class Row:
    id: str
    data: dict[str, Any]
    unfinished: bool


@dataclass(frozen=True)
class Rows:
    criterion: Part
    kind: str  # "level", "check" or "limit", a macro of pieces.html.

    def open(self, row_id: str | None) -> None:
        st.session_state[self._key("open")] = row_id

    def show(
        self, rows: Sequence[Row], goals: dict[str, str], form: Callable[[str], None], remove: Callable[[str], None]
    ) -> None:
        ids, opened = [row.id for row in rows], st.session_state.get(self._key("open"))
        at = ids.index(opened) if opened in ids else len(rows)

        def act(pressed: str) -> None:
            action, _, row_id = pressed.partition(":")
            self.open(row_id if action == "open" else None)
            if action == "remove":
                remove(row_id)

        def draw(place: str, some: Sequence[Row]) -> None:
            if some:
                values = {"rows": some, "kind": self.kind, "goals": goals, "is_open": place == "opened"}
                scale = scale_of(self.criterion.data)
                markup.pressed_in("rubric/templates/rows.html", self._key(place), act, scale=scale, **values)

        with st.container(gap="xsmall"):
            draw("above", rows[:at])
            if at < len(rows):
                with st.container(key=self._key("card_live")):
                    draw("opened", [rows[at]])
                    form(ids[at])
            draw("below", rows[at + 1 :])

    def _key(self, name: str) -> str:
        """A level or limit is known only by its place, so its form closes once another tab has changed the rubric."""
        era = self.criterion.memory.surprises if self.kind != "check" else ""
        return self.criterion.key(f"{name}_{self.kind}{era}")
