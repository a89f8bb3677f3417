"""Two verdicts side by side: interim against final, or one bench against another."""

from dataclasses import dataclass

import streamlit as st

from courtroom.records.points import overall_change
from courtroom.records.verdict import CriterionResult, Evidence, Verdict
from courtroom.store import Store
from courtroom.store.summaries import Hearing
from courtroom.text import shorten
from courtroom.ui.hearing.view import load_view
from courtroom.ui.parts import markup
from courtroom.ui.parts.wording import bench_name, hearing_name, moment
from courtroom.ui.shell import navigation
from courtroom.ui.shell.visit import Visit

_MOST_OFFERED = 100
_SIDES = ("first", "second")


@dataclass(frozen=True)
class ComparedRow:
    name: str
    first: CriterionResult | None
    second: CriterionResult | None
    shared_facts: tuple[tuple[Evidence, Evidence], ...]  # What both hearings looked for.

    @property
    def changed_facts(self) -> list[tuple[Evidence, Evidence]]:
        return [(was, now) for was, now in self.shared_facts if was.found is not now.found]

    @property
    def change(self) -> float | None:
        """None unless both have a result, out of the same."""
        if not (self.first and self.second) or self.first.level_points[-1:] != self.second.level_points[-1:]:
            return None
        was, now = self.first.number, self.second.number
        return None if was is None or now is None else round(now - was, 2)


def show(visit: Visit) -> None:
    markup.heading("Compare", "An interim against a final hand-in, or one bench against another.")
    offered = _decided_hearings(visit.store)
    missing = [side for side in _SIDES if st.query_params.get(side) not in (None, *offered)]
    for side in missing:
        markup.note(
            "warn", "It may have been deleted. Choose another.", title=f"The {side} hearing has no verdict here."
        )
    if len(offered) < 2:
        how = "Hold a second hearing, or press “Hear again” on a verdict to use another bench."
        markup.empty_state("compare_arrows", "It takes two verdicts", how)
        return
    chosen = []
    for side, column, default in zip(_SIDES, st.columns(2), _likely_pair(offered), strict=True):
        with column:
            chosen.append(_pick(side, offered, default))
    if missing:
        return
    first, second = (load_view(visit.store, hearing_id) for hearing_id in chosen)
    if first.id == second.id:
        markup.note("info", "Choose two different hearings.")
    elif first.verdict and second.verdict:
        if first.rubric != second.rubric:
            markup.note("warn", "The two hearings used different rubrics, so a change may be the rubric's.")
        rows, change = compared(first.verdict, second.verdict), overall_change(first.verdict, second.verdict)
        markup.show("comparison.html", first=first, second=second, rows=rows, overall_change=change)


def compared(first: Verdict, second: Verdict) -> list[ComparedRow]:
    before, after = ({result.criterion_id: result for result in verdict.criteria} for verdict in (first, second))
    was, now = map(_comparable_facts, (first, second))
    return [
        ComparedRow(
            result.name,
            before.get(criterion_id),
            after.get(criterion_id),
            tuple((was[key], now[key]) for key in result.evidence_ids if key in was and key in now),
        )
        for criterion_id, result in (before | after).items()
    ]


def _comparable_facts(verdict: Verdict) -> dict[str, Evidence]:
    """Passages and a model's findings are only numbered, so one id may be about two things."""
    return {item.evidence_id: item for item in verdict.evidence if item.evidence_class not in ("PASSAGE", "READING")}


def _decided_hearings(store: Store) -> dict[str, Hearing]:
    """The newest, and any older one that the address or the sidebar names."""
    named = (st.query_params.get("first", ""), st.query_params.get("second", ""), navigation.hearing_in_view())
    hearings = (*store.hearings.search(limit=_MOST_OFFERED), *map(store.hearings.find, named))
    return {hearing.id: hearing for hearing in hearings if hearing and hearing.scorecard}


def _likely_pair(offered: dict[str, Hearing]) -> tuple[str, str]:
    """The hearing in view, and another of the same work if there is one. The earlier comes first."""
    one = offered.get(navigation.hearing_in_view()) or next(iter(offered.values()))
    others = [hearing for hearing in offered.values() if hearing is not one]
    other = next((hearing for hearing in others if hearing_name(hearing) == hearing_name(one)), others[0])
    earlier, later = sorted((one, other), key=lambda hearing: hearing.opened_at)
    return earlier.id, later.id


def _pick(side: str, offered: dict[str, Hearing], default: str) -> str:
    """The default stands in only where the address names no hearing, and never for one that is gone."""
    key = f"compare_{side}"
    chosen = st.query_params.setdefault(side, default)
    st.session_state[key] = chosen if chosen in offered else None
    labels = {hearing.id: _label(hearing, position) for position, hearing in enumerate(offered.values(), 1)}
    st.selectbox(
        f"{side.capitalize()} hearing",
        list(labels),
        index=None if chosen not in offered else 0,
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: st.query_params.update({side: st.session_state[key]}),
    )
    return chosen


def _label(hearing: Hearing, position: int) -> str:
    """Numbered, because Streamlit tells options apart by their labels."""
    name = shorten(hearing_name(hearing), 28)
    return f"{position}. {name} · {moment(hearing.opened_at)} · {bench_name(hearing.bench)} · {hearing.rubric_name}"
