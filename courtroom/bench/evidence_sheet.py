"""A criterion's evidence as a model reads it: a line for each fact, within a budget."""

from collections.abc import Iterator

from courtroom.bench import fence
from courtroom.bench.lengths import clipped, one_line, size
from courtroom.bench.protocol import JudicialTask
from courtroom.records.locations import parse_location
from courtroom.records.verdict import CONFIDENT, Evidence

SENTENCE = 220
EXCERPT = 240
MOST_EXCERPTS = 2  # Beside the reasons, more of them cost time and tell a judge little.
PASSAGE = 1200
SHORTEST_DETAIL = 60
LEAST_DETAIL = 300  # In all, however long an instructor's own text is.
NOTE_ROOM = 65  # For saying what was left out.

STATES = {True: "FOUND", False: "ABSENT", None: "UNKNOWN"}
MET, UNMET, UNDETERMINED, OTHER = "Checks passed", "Checks failed", "Undetermined", "Other evidence"
READ = "What a detective found on reading the work. Code verified each quotation"


def evidence_sheet(task: JudicialTask, context_room: int, budget: int) -> str:
    """Every fact that the context holds, then as much of their detail as the budget allows."""
    groups = _grouped(task)
    ranked = [item for heading in (UNMET, MET, UNDETERMINED, READ, OTHER) for item in groups.get(heading, [])]
    used = NOTE_ROOM + sum(len(heading) + 2 for heading in groups)
    statements: dict[str, str] = {}
    for item in ranked:
        statement = _statement(item, task)
        if used + size(statement) < context_room:
            statements[item.evidence_id] = statement
            used += size(statement) + 1
    stated = [item for item in ranked if item.evidence_id in statements]
    details, abridged = _details_within(stated, min(max(budget - used, LEAST_DETAIL), context_room - used))

    lines = []
    for heading, group in groups.items():
        lines.append(f"{heading}:")
        for key in (item.evidence_id for item in group if item.evidence_id in statements):
            lines.append(statements[key] + (f" {fence.fenced(details[key])}" if key in details else ""))
    if dropped := len(ranked) - len(stated):
        lines.append(f"Left out for length: {dropped} pieces of evidence, and details.")
    elif abridged:
        lines.append("Left out for length: some details and excerpts.")
    return "\n".join(lines)


def _grouped(task: JudicialTask) -> dict[str, list[Evidence]]:
    met = {outcome.evidence_id: outcome.met for outcome in task.criterion.outcomes(task.evidences)}
    headings = {True: MET, False: UNMET, None: UNDETERMINED}
    groups: dict[str, list[Evidence]] = {MET: [], UNMET: [], UNDETERMINED: [], READ: [], OTHER: []}
    for item in task.evidences:
        other = READ if item.evidence_class == "READING" else OTHER
        groups[headings[met[item.evidence_id]] if item.evidence_id in met else other].append(item)
    return {heading: group for heading, group in groups.items() if group}


def _statement(item: Evidence, task: JudicialTask) -> str:
    marks = [STATES[item.found]]
    if item.evidence_class == "READING":  # A model wrote its goal from the student's text, so that is fenced too.
        return f"- {item.evidence_id} {marks[0]}:"
    if item.found is not None and item.confidence < CONFIDENT:
        marks.append("(unsure)")
    if item in task.security_flaws:
        marks.append("(security flaw)")
    goal = "" if item.evidence_class == "PASSAGE" else f" {clipped(item.goal, SENTENCE)}"
    return f"- {item.evidence_id} {' '.join(marks)}:{goal}"


def _details_within(ranked: list[Evidence], room: int) -> tuple[dict[str, str], bool]:
    """The detail of each fact that fits, and whether any was cut."""
    details: dict[str, str] = {}
    abridged = False
    for key, text, limit in _details(ranked):
        # On one line, a student's text cannot pass for a fact of ours.
        whole = fence.neutralised(one_line(text))
        overhead = 1 if key in details else len(fence.fenced("")) + 1
        allowed = min(limit, room - overhead)
        abridged |= size(whole) > allowed
        if whole and allowed >= min(size(whole), SHORTEST_DETAIL):
            shown = clipped(whole, allowed)
            details[key] = f"{details.get(key, '')} {shown}".lstrip()
            room -= size(shown) + overhead
    return details, abridged


def _details(ranked: list[Evidence]) -> Iterator[tuple[str, str, int]]:
    """Most telling first: why each fact stands as it does, and then the excerpts."""
    for item in ranked:
        is_read = item.evidence_class == "READING"
        if is_read:
            yield item.evidence_id, f"{item.goal.rstrip('.')}.", SENTENCE
        if item.corrected:  # A model could repeat the instructor's reason, in advice that the student reads.
            yield item.evidence_id, "The instructor has checked this.", SENTENCE
        elif item.evidence_class != "PASSAGE":
            yield item.evidence_id, item.rationale, PASSAGE if is_read else SENTENCE
            for text in dict.fromkeys(caveat.text for caveat in item.caveats):
                yield item.evidence_id, f"But: {text}", SENTENCE
    quoted: set[str] = set()
    for item in ranked:
        if item.evidence_class == "READING":
            if item.location:
                yield item.evidence_id, f"[{parse_location(item.location).label}] {item.content}", 2 * EXCERPT
        elif item.content and item.content not in quoted:
            is_passage = item.evidence_class == "PASSAGE"
            limit = PASSAGE if is_passage else EXCERPT if len(quoted) < MOST_EXCERPTS else 0
            quoted.add(item.content)
            yield item.evidence_id, f"[{parse_location(item.location).label or 'excerpt'}] {item.content}", limit
