"""What code, never a judge, writes on an opinion."""

from datetime import UTC, datetime
from typing import Any

from courtroom.bench.protocol import JudicialTask
from courtroom.records.verdict import JudicialOpinion, findings_digest


def signed_opinion(task: JudicialTask, **fields: Any) -> JudicialOpinion:
    timestamp = datetime.now(UTC).strftime("%Y%m%dT%H%M%S%f")
    return JudicialOpinion(
        opinion_id=f"{task.persona}_{task.criterion.id}_{timestamp}",
        judge=task.persona,
        criterion_id=task.criterion.id,
        findings_heard=findings_digest(task.evidences),
        **fields,
    )
