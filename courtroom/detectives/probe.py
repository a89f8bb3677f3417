"""A probe answers one question about a submission."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import TypeVar

from courtroom import text
from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.records.exhibit import Exhibit
from courtroom.records.verdict import Detective, Evidence, EvidenceClass, Hazard

T = TypeVar("T")
SURE = 0.95  # Read directly from the submission.
LIKELY = 0.85  # Rests on an inference that seldom fails.
GUESS = 0.65  # Anything that may well be wrong stays below 0.8.
MOST_NAMED = 4
EXCERPT_CHARACTERS = 1200
# A rationale that ends in one of these is worth asking a model about again.
UNANSWERED = "The model gave no usable answer."
UNSEEN = "The vision model gave no usable answer."


def listed(names: Iterable[str]) -> str:
    """As many as a rationale has room for."""
    return text.listed(names, MOST_NAMED)


@dataclass(frozen=True)
class Finding:
    found: bool | None
    rationale: str
    excerpt: Excerpt = Excerpt()
    confidence: float = SURE
    exhibit: Exhibit | None = None
    hazard: Hazard | None = None
    contradictions: int = 0


@dataclass(frozen=True)
class Probe:
    id: str
    goal: str
    remediation: str
    find: Callable[[Casefile], Finding]
    evidence_class: EvidenceClass = "CODE"
    detective: Detective = "repo_investigator"

    def evidence(self, finding: Finding) -> Evidence:
        return Evidence(
            evidence_id=self.id,
            goal=self.goal,
            found=finding.found,
            content=text.shorten(finding.excerpt.content, EXCERPT_CHARACTERS),
            location=finding.excerpt.location,
            first_line=finding.excerpt.first_line,
            rationale=finding.rationale,
            confidence=0 if finding.found is None else finding.confidence,
            evidence_class=self.evidence_class,
            detective=self.detective,
            remediation=self.remediation,
            hazard=finding.hazard,
            contradictions=finding.contradictions,
            exhibit=finding.exhibit,
        )


def probe(
    id: str,
    goal: str,
    remediation: str,
    evidence_class: EvidenceClass = "CODE",
    detective: Detective = "repo_investigator",
) -> Callable[[Callable[[Casefile], Finding]], Probe]:
    """Make a function a built-in fact. Its docstring says when the fact holds, and goes into docs/facts.md."""
    return lambda find: Probe(id, goal, remediation, find, evidence_class, detective)


def probes_in(module: ModuleType) -> list[Probe]:
    return sorted(defined_in(module, Probe), key=lambda one: one.id.partition(".")[0])


def defined_in(module: ModuleType, kind: type[T]) -> list[T]:
    """Those at the top level of a module, and of every module under it. Samples are submissions, and never run."""
    found = [value for value in vars(module).values() if isinstance(value, kind)]
    for part in iter_modules(getattr(module, "__path__", [])):
        if part.name != "samples":
            found += defined_in(import_module(f"{module.__name__}.{part.name}"), kind)
    return list(dict.fromkeys(found))
