"""Asking for criteria's checks, several at a time, and having the model mend those that are not valid."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from courtroom.authoring.drafting.drafter import Drafter, NoAnswer
from courtroom.authoring.drafting.proposals import Proposal, Proposals, faults_of
from courtroom.bench.prompts import Prompt
from courtroom.detectives.facts import BUILT_IN
from courtroom.store.rubrics import Document
from courtroom.text import counted

AT_ONCE = (12, 6, 3)  # Criteria in a call: at first, and in each round of repairs. A weak model manages fewer.
REPLY_TOKENS = 900  # For each criterion.
_FACTS = (
    *("general.tests", "general.many_tests", "general.readme", "general.readme_commands", "general.ci"),
    *("general.ci_runs_tests", "general.dependencies", "general.pinned_dependencies", "general.type_annotations"),
    *("general.docstrings", "general.notebook_narrative", "history.steady", "history.messages"),
)
_ABOUT = {"github_repo": "repository", "readme": "README"}


@dataclass
class Request:
    """One criterion, on its way to a valid proposal."""

    criterion: Document
    proposal: Proposal | None = None
    faults: tuple[str, ...] = ("The model left it out.",)


def propose_checks(
    drafter: Drafter, criteria: list[Document], brief: str, tell: Callable[[str], None]
) -> list[Request]:
    """A request that still has faults has no proposal that may be used."""
    requests = [Request(criterion) for criterion in criteria]
    for most in AT_ONCE:
        waiting = [request for request in requests if request.faults]
        while waiting:
            done = sum(not request.faults for request in requests)
            tell(f"The model is writing checks: {done} of {counted(len(requests), 'criterion', 'criteria')} so far.")
            batch = _next_batch(drafter, waiting[:most])
            _ask_about(drafter, batch, brief)
            waiting = waiting[len(batch) :]
    return requests


def _next_batch(drafter: Drafter, waiting: list[Request]) -> list[Request]:
    batch = list(waiting)
    while len(batch) > 1 and drafter.room_beside(_prompt(batch)) < REPLY_TOKENS * len(batch):
        batch.pop()
    return batch


def _ask_about(drafter: Drafter, batch: list[Request], brief: str) -> None:
    prompt, reply_tokens = _prompt(batch), REPLY_TOKENS * len(batch)
    # The page around a rubric often says which tools the course uses. The criteria are whole without it.
    informed = replace(prompt, shared=f"The assignment:\n<assignment>\n{brief}\n</assignment>\n\n{prompt.shared}")
    if brief and drafter.room_beside(informed) >= reply_tokens:
        prompt = informed
    try:
        proposals = {proposal.id: proposal for proposal in drafter.ask(prompt, Proposals, reply_tokens).criteria}
    except NoAnswer as failure:
        for request in batch:
            request.proposal, request.faults = None, (str(failure),)
        return
    for request in batch:
        if proposal := proposals.get(request.criterion["id"]):
            request.proposal, request.faults = proposal, tuple(faults_of(proposal, request.criterion))


def _prompt(batch: list[Request]) -> Prompt:
    facts = "\n".join(f"  - `{fact}`: {BUILT_IN[fact].goal}" for fact in _FACTS)
    guide = Path(__file__).with_name("guide.md").read_text(encoding="utf-8").replace("$facts", facts)
    described = "\n".join(map(_described, batch))
    ids = ", ".join(request.criterion["id"] for request in batch)
    return Prompt(guide, f"The criteria:\n{described}", f"Write the checks and needs for: {ids}.")


def _described(request: Request) -> str:
    criterion = request.criterion
    told = {
        key: criterion.get(key) for key in ("id", "name", "forensic_instruction", "success_pattern", "failure_pattern")
    }
    told |= {"about": _ABOUT.get(criterion["target_artifact"], "report")}
    told |= {"levels": criterion.get("scale"), "meaning_of_scores": criterion.get("levels")}
    lines = [json.dumps({key: value for key, value in told.items() if value}, ensure_ascii=False)]
    if request.proposal:
        lines.append(f"You wrote: {request.proposal.model_dump_json(exclude_defaults=True)}")
        lines += [f"Mend this, and give the criterion's whole entry again: {fault}" for fault in request.faults]
    return "\n".join(lines)
