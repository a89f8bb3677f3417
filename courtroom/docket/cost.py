"""What a class will ask of a model, and what it has asked so far."""

from collections.abc import Sequence
from datetime import datetime

from courtroom.hearing.reckoning import usage_of_hearing
from courtroom.records.question import USUAL_CONTEXT
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import Usage
from courtroom.store import Store
from courtroom.store.classes import Student
from courtroom.store.summaries import Hearing
from courtroom.text import counted


def expected_usage(rubric: Rubric, context_tokens: int | None, hearings: int) -> Usage:
    """For work of the usual size, with no answer saved, none asked for twice, and no vision model."""
    return sum([usage_of_hearing(rubric, context_tokens or USUAL_CONTEXT)] * hearings, Usage())


class Meter:
    """It is read again and again through a run, so it opens a finished hearing only once."""

    def __init__(self) -> None:
        self._finished: dict[tuple[str, datetime], Usage] = {}

    def read(self, store: Store, students: Sequence[Student]) -> Usage:
        """What their present hearings have used. A team's counts once."""
        hearings = {hearing.id: hearing for student in students for hearing in student.hearings if hearing.filing}
        return sum((self._usage_of(store, hearing) for hearing in hearings.values()), Usage())

    def _usage_of(self, store: Store, hearing: Hearing) -> Usage:
        key = hearing.id, hearing.stage_since
        if key in self._finished:
            return self._finished[key]
        findings = store.hearings.findings(hearing.id)
        questions = findings.question_usage if findings else Usage()
        usage = sum((vote.usage for vote in store.votes.of(hearing.id)), questions)
        if hearing.status == "done":
            self._finished[key] = usage
        return usage


def expected_phrase(usage: Usage) -> str:
    """Tokens are rounded, since they are a guess."""
    sent, written = (int(float(f"{tokens:.2g}")) for tokens in (usage.prompt_tokens, usage.reply_tokens))
    return f"about {counted(usage.calls, 'call')} to the model, with {sent:,} tokens in and {written:,} out"


def spent_phrase(usage: Usage) -> str:
    tokens = usage.prompt_tokens + usage.reply_tokens
    return counted(usage.calls, "call") + f" and {tokens:,} tokens" * bool(tokens)
