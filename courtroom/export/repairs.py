"""What to mend, as Markdown."""

from courtroom.export.escape import blocks, bullets, inline, linked, titled
from courtroom.export.phrases import gain_meaning, gain_phrase
from courtroom.records.locations import link, parse_location
from courtroom.records.verdict import Remedy, Verdict
from courtroom.text import counted

FIRST = 3


def first_repairs(verdict: Verdict) -> str:
    """The few that gain most. Empty if there are none."""
    return bullets(_remedy(verdict, remedy, names_file=True) for remedy in verdict.remediation[:FIRST])


def remediation_markdown(verdict: Verdict, start: int = 0, stop: int | None = None) -> str:
    """The repairs by file, with the largest gain first. Empty if there are none."""
    by_path: dict[str, list[Remedy]] = {}
    for remedy in verdict.remediation[start:stop]:
        by_path.setdefault(remedy.path, []).append(remedy)
    titles = {"report": "The report", "": "The repository as a whole"}
    groups = (
        blocks(f"### {inline(titles.get(path, path))}", bullets(_remedy(verdict, remedy) for remedy in remedies))
        for path, remedies in by_path.items()
    )
    left_out = len(verdict.remediation) - len(verdict.remediation[:stop])
    rest = f"The full record has {counted(left_out, 'smaller repair')}." if left_out else ""
    return blocks(titled(gain_meaning(verdict), *groups), rest)


def _remedy(verdict: Verdict, remedy: Remedy, names_file: bool = False) -> str:
    name = next(result.name for result in verdict.criteria if result.criterion_id == remedy.criterion_id)
    gain = gain_phrase(verdict, remedy)
    place = parse_location(remedy.location)
    within = place.label if names_file or place.kind == "commit" else place.position
    where = f", {linked(within, link(verdict.submission, remedy.location))}" if within else ""
    return f"{gain and f'**{gain}** '}{inline(remedy.action)} ({inline(name)}{where})"
