"""Hearings and their parts in plain words. The results are text: escape them."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st

from courtroom.bench.choice import BENCH_NAMES
from courtroom.intake.links import repository_name
from courtroom.records.verdict import BenchChoice, Detective
from courtroom.store.summaries import Hearing, Status
from courtroom.text import counted

DETECTIVE_NAMES: dict[Detective, str] = {
    "repo_investigator": "Repository investigator",
    "doc_analyst": "Document analyst",
    "vision_inspector": "Vision inspector",
    "evidence_aggregator": "Cross-examiner",
}
STATUS_NAMES: dict[Status, str] = {
    "waiting": "Not started",
    "running": "In session",
    "stopped": "Stopped",
    "failed": "No verdict",
    "done": "Decided",
}


def hearing_name(hearing: Hearing) -> str:
    return hearing.request.student or repository_name(hearing.request.repo)


def bench_name(bench: BenchChoice) -> str:
    name = BENCH_NAMES[bench.kind]
    return f"{name} ({bench.model})" if bench.model else name


def moment(at: datetime) -> str:
    local = at.astimezone(_readers_zone())
    return f"{local.day} {local:%b %Y, %H:%M}"


def duration(seconds: float) -> str:
    if seconds < 55:
        return counted(max(5, 5 * round(seconds / 5)), "second")
    return counted(round(seconds / 60), "minute") if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def _readers_zone() -> tzinfo:
    try:
        return ZoneInfo(st.context.timezone or "UTC")
    except (ZoneInfoNotFoundError, ValueError):
        return UTC
