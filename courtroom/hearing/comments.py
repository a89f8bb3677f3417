"""Comments where several people write them: those to offer again, and two that were written at once."""

from collections import Counter

from courtroom.justice import standing
from courtroom.store import Store


def used_before(store: Store, rubric_id: str, criterion_id: str) -> list[str]:
    """The paragraphs that stand on this criterion for any student: the commonest first, and then the newest."""
    logs = store.corrections.about(criterion_id, rubric_id).values()
    by_number = {entry.number: entry for log in logs for entry in log}
    # An earlier hearing of a student keeps what was since reworded.
    replaced = {entry.number for log in logs for entry in set(log) - set(standing(log))}
    entries = [by_number[number] for number in sorted(by_number.keys() - replaced, reverse=True)]
    entries = [entry for entry in entries if entry.kind in ("comment", "pin")]
    uses = Counter(paragraph.strip() for entry in entries for paragraph in entry.reason.split("\n\n"))
    return [paragraph for paragraph, _ in uses.most_common() if paragraph]


def added_to(comment: str, more: str) -> str:
    """As a paragraph of its own, and only once."""
    comment, more = comment.strip(), more.strip()
    return comment if f"\n\n{more}\n\n" in f"\n\n{comment}\n\n" else f"{comment}\n\n{more}".strip()


def merged(shown: str, typed: str, stored: str) -> str:
    """`typed` was written over `shown`. What someone else has `stored` since is kept, and what is new goes below."""
    return typed.strip() if stored == shown else added_to(stored, typed.strip().removeprefix(shown))
