"""The three judges' opinions on one criterion, side by side."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import streamlit as st

from courtroom.record import JUDGES, Abstention, Judge, JudicialOpinion
from courtroom.ui import markup
from courtroom.ui.dossier import Dossier
from courtroom.ui.facts import Fact, facts_of


@dataclass(frozen=True)
class Citation:
    fact: Fact | None  # None: the judge named something that is not in this criterion's evidence.
    fault: Literal["", "false", "disputed"] = ""  # Cited as present, or as missing, and the evidence says otherwise.


@dataclass(frozen=True)
class Seat:
    judge: Judge
    opinion: JudicialOpinion | None = None
    abstention: Abstention | None = None
    citations: tuple[Citation, ...] = ()


def opinion_columns(dossier: Dossier, criterion_id: str, place: str = "page") -> None:
    """`place` tells apart two showings of one criterion on a page."""
    st.html(_columns(dossier, criterion_id, place))


@lru_cache(maxsize=32)
def _columns(dossier: Dossier, criterion_id: str, place: str) -> str:
    facts = facts_of(dossier, criterion_id)
    seats = [_seat(dossier, criterion_id, judge, facts) for judge in JUDGES]
    prefix = f"{place}-{dossier.id}-{list(dossier.names).index(criterion_id)}"
    return markup.rendered(
        "opinions.html", seats=seats, facts=facts, prefix=prefix, hearing_id=dossier.id, criterion_id=criterion_id
    )


def _seat(dossier: Dossier, criterion_id: str, judge: Judge, facts: list[Fact]) -> Seat:
    vote = dossier.vote(criterion_id, judge)
    if not isinstance(vote, JudicialOpinion):
        return Seat(judge, abstention=vote)
    by_id = {fact.evidence.evidence_id: fact for fact in facts}
    claims = {key: key in vote.cited_evidence for key in (*vote.cited_evidence, *vote.cited_absences)}
    return Seat(judge, vote, citations=tuple(_citation(by_id.get(key), present) for key, present in claims.items()))


def _citation(fact: Fact | None, as_present: bool) -> Citation:
    if fact and (fact.evidence.found is as_present or fact.evidence.corrected):
        return Citation(fact)
    return Citation(fact, "false" if as_present else "disputed")
