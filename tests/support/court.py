"""Evidence, opinions and rubrics made in a line, and the verdict on them."""

from datetime import UTC, datetime

from courtroom.justice import deliberate
from courtroom.records.rubric import Dimension, Rubric
from courtroom.records.verdict import JUDGES, Abstention, BenchChoice, Correction, Evidence, Filing, JudicialOpinion

NOW = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
FILING = Filing(repo="https://github.com/o/r", commit="a" * 40, web_url="https://github.com/o/r", report="report.pdf")


def fact(id, found=True, **fields):
    defaults = {"goal": f"Goal {id.upper()}", "rationale": "Seen.", "confidence": 0 if found is None else 0.95}
    return Evidence(evidence_id=id, found=found, **defaults | fields)


def shell(hazard="variable_shell", found=True):
    fields = {"evidence_class": "SAFE_TOOLING", "location": "tools.py:7", "remediation": "Drop the shell."}
    return fact("tools.shell_execution", found, hazard=hazard, goal="A shell is run", **fields)


def criterion(id="c", checks=(), seen=(), **fields):
    """`checks` count. `seen` are facts that the judges get, and that bound nothing."""
    checks = [{"id": check} if isinstance(check, str) else check for check in checks]
    checks += [{"id": key, "weight": 0} for key in seen]
    return Dimension(**{"id": id, "name": id.upper(), "target_artifact": "github_repo", "checks": checks} | fields)


def votes(*scores, on="c", **said):
    """The Prosecutor's, Defense's and Tech Lead's scores, or one for all. None abstains. `Defense={…}` adds fields."""
    return [
        Abstention(judge=judge, criterion_id=on, cause="The model gave no valid answer.")
        if score is None
        else JudicialOpinion(
            opinion_id=f"{judge}_{on}_0",
            judge=judge,
            criterion_id=on,
            score=score,
            **{"argument": "An argument of some length."} | said.get(judge, {}),
        )
        for judge, score in zip(JUDGES, scores * 3 if len(scores) == 1 else scores, strict=True)
    ]


def entry(number, kind, target="c", **fields):
    return Correction(number=number, kind=kind, target=target, at=NOW, **fields)


def ruled(criteria, cast, evidence=(), *, security_cap="overall", **options):
    rubric = Rubric(dimensions=criteria, security_cap=security_cap)
    options = {"filing": FILING, "bench": BenchChoice(kind="rules"), "rendered_at": NOW} | options
    return deliberate(rubric=rubric, evidence=evidence, votes=cast, **options)


def result_of(dimension, cast, evidence=(), **options):
    return ruled([dimension], cast, evidence, **options).criteria[0]


def verdict_on_scores(*scores, evidence=(), **options):
    """Criteria c0, c1, … with no checks, on each of which the judges agree."""
    cast = [vote for number, score in enumerate(scores) for vote in votes(score, on=f"c{number}")]
    return ruled([criterion(f"c{number}") for number in range(len(scores))], cast, evidence, **options)
