"""A verdict's figures in plain words. The results are text, not Markdown."""

from courtroom.bench.providers import PROVIDERS
from courtroom.justice.arithmetic import exact, shown
from courtroom.justice.wording import FINDINGS, quoted
from courtroom.record import Audit, BenchChoice, Correction, CriterionResult, Usage
from courtroom.text import counted

WINNERS = {"defense": "For the defense", "prosecution": "For the prosecution", "inconclusive": "Inconclusive"}


def number(value: float) -> str:
    return shown(exact(value))


def score_phrase(result: CriterionResult) -> str:
    return f"{result.final_score} of 5" if result.final_score else "unscored"


def overall_phrase(audit: Audit) -> str:
    if audit.overall_range:
        return "No overall score yet: between {:.1f} and {:.1f} of 5".format(*audit.overall_range)
    return f"{audit.overall_score:.1f} of 5{', capped by a security finding' * audit.overall_capped}"


def points_phrase(earned: float | None, possible: float | None) -> str:
    if possible is None:
        return ""
    return f"{'up to' if earned is None else f'{number(earned)} of'} {number(possible)} points"


def bench_phrase(bench: BenchChoice) -> str:
    if bench.kind == "rules":
        judges = "The rule bench, with no model: three stances on the same checks."
    else:
        provider = PROVIDERS[bench.kind]
        judges = (
            f"{bench.model or 'A model'} on {provider.article}{provider.title}. "
            "One model plays all three judges, so their agreement confirms nothing."
        )
    vision = f"Diagrams were read by {bench.vision_model}." if bench.vision_model else ""
    return " ".join(filter(None, (judges, vision, bench.note)))


def decision_phrase(audit: Audit, entry: Correction) -> str:
    """What the instructor did. Not for an undo."""
    if entry.kind == "fact":
        goals = {item.evidence_id: quoted(item.goal) for item in audit.evidence}
        return f"Recorded {goals.get(entry.target, 'a fact that is no longer checked')} as {FINDINGS[entry.found]}"
    names = {result.criterion_id: quoted(result.name) for result in audit.criteria} | {"": "the whole work"}
    subject = names.get(entry.target, "a criterion that is no longer in the rubric")
    return {
        "score": f"Set {subject} to {entry.score}",
        "not_handed_in": f"Counted {subject} as not handed in",
        "accept": f"Accepted {subject}",
        "comment": f"Commented on {subject}" if entry.reason else f"Removed the comment on {subject}",
    }[entry.kind]


def usage_phrase(usage: Usage) -> str:
    if not usage.calls:
        return ""
    tokens = f"{usage.prompt_tokens:,} tokens in and {usage.reply_tokens:,} out"
    return f"{counted(usage.calls, 'call')}, {tokens}, {usage.seconds:.1f} s"
