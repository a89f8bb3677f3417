"""The three judges' opinions on one criterion, side by side, under their dissent if there is one."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import streamlit as st

from courtroom.records.verdict import JUDGES, Abstention, Judge, JudicialOpinion
from courtroom.ui.hearing.parts.facts import Fact, facts_of
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup


@dataclass(frozen=True)
class CitedFact:
    fact: Fact | None  # None: the judge named something that is not in this criterion's evidence.
    fault: Literal["", "false", "disputed"] = ""  # Cited as present, or as missing, and the evidence says otherwise.


@dataclass(frozen=True)
class JudgeSlot:
    judge: Judge
    opinion: JudicialOpinion | None = None
    abstention: Abstention | None = None
    citations: tuple[CitedFact, ...] = ()


def opinion_columns(view: HearingView, criterion_id: str, place: str = "page") -> None:
    """`place` tells apart two showings of one criterion on a page."""
    st.html(_columns(view, criterion_id, place))


@lru_cache(maxsize=32)
def _columns(view: HearingView, criterion_id: str, place: str) -> str:
    facts = facts_of(view, criterion_id)
    slots = [_seat(view, criterion_id, judge, facts) for judge in JUDGES]
    prefix = f"{place}-{view.id}-{list(view.names).index(criterion_id)}"
    return markup.rendered(
        "opinions.html",
        slots=slots,
        facts=facts,
        prefix=prefix,
        hearing_id=view.id,
        criterion=view.rubric.dimension(criterion_id),
        dissent=view.dissents.get(criterion_id),
    )


def _seat(view: HearingView, criterion_id: str, judge: Judge, facts: list[Fact]) -> JudgeSlot:
    vote = view.vote(criterion_id, judge)
    if not isinstance(vote, JudicialOpinion):
        return JudgeSlot(judge, abstention=vote)
    by_id = {fact.evidence.evidence_id: fact for fact in facts}
    claims = {key: key in vote.cited_evidence for key in (*vote.cited_evidence, *vote.cited_absences)}
    return JudgeSlot(
        judge, vote, citations=tuple(_citation(by_id.get(key), present) for key, present in claims.items())
    )


def _citation(fact: Fact | None, as_present: bool) -> CitedFact:
    if fact and (fact.evidence.found is as_present or fact.evidence.corrected):
        return CitedFact(fact)
    return CitedFact(fact, "false" if as_present else "disputed")
