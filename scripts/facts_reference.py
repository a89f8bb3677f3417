"""Write docs/facts.md from the probes: `python -m scripts.facts_reference`."""

import inspect
from itertools import groupby
from pathlib import Path

from courtroom.detectives.facts import BUILT_IN
from courtroom.detectives.probe import Probe

PAGE = Path(__file__).parent.parent / "docs" / "facts.md"
_OPENING = """# Built-in facts

<!-- Generated from the probes by `python -m scripts.facts_reference`. -->

A rubric names a fact as `{"id": "state.typed"}`, with `"expect": false` where finding it is bad. A fact is found, not
found, or undetermined. Undetermined is never shown or scored as absent. A confidence below 0.8 marks a guess.
Code is read and never run. [Accuracy](accuracy.md) says how often the facts are right.
"""


def reference() -> str:
    sections = [_OPENING]
    for subject, probes in groupby(sorted(BUILT_IN.values(), key=_subject), key=_subject):
        rows = "".join(f"| `{probe.id}` | {probe.goal} | {_definition(probe)} |\n" for probe in probes)
        sections.append(f"## {subject}\n\n| id | Statement | Found when |\n| --- | --- | --- |\n{rows}")
    return "\n".join(sections)


def _subject(probe: Probe) -> str:
    return probe.id.partition(".")[0]


def _definition(probe: Probe) -> str:
    return " ".join((inspect.getdoc(probe.find) or "").split()).replace("|", r"\|")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
