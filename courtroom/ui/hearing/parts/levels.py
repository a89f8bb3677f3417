"""A criterion's levels in the course's words, each to be picked with a click or a key."""

from collections.abc import Callable, Sequence

import streamlit as st

from courtroom.export import phrases
from courtroom.export.escape import inline
from courtroom.records.rubric import Dimension


def level_buttons(criterion: Dimension, chosen: float | None, key: str, on_pick: Callable[[float], None]) -> None:
    """The highest first. Of a long scale, only the levels that have words."""
    levels = list(zip(criterion.own_scale.numbers, _words(criterion), strict=True))
    if len(levels) > 10:
        levels = [(number, words) for number, words in levels if words]
    shortcuts = keys_for([number for number, _ in levels])
    unit = " pt" if criterion.scale else ""
    with st.container(key=f"levels_{key}", gap="xsmall"):
        for number, words in reversed(levels):
            st.button(
                f"**{phrases.number(number)}{unit}** {words}",
                f"level_{key}_{number}",
                on_click=on_pick,
                args=(number,),
                type="primary" if number == chosen else "secondary",
                width="stretch",
                wrap=True,
                shortcut=shortcuts.get(number),
            )


def keys_for(numbers: Sequence[float]) -> dict[float, str]:
    """A level's key is its number where all are digits, and otherwise its place from the lowest."""
    if all(number in range(10) for number in numbers):
        return {number: str(int(number)) for number in numbers}
    return dict(zip(numbers, "123456789", strict=False))


def _words(criterion: Dimension) -> list[str]:
    """As Markdown, the lowest first."""
    if criterion.scale:
        return [inline(": ".join(filter(None, (level.label, level.text)))) for level in criterion.scale]
    words = criterion.levels or {1: criterion.failure_pattern, 5: criterion.success_pattern}
    return [inline(words.get(int(score), "")) for score in criterion.own_scale.numbers]
