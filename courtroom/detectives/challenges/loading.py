"""Whether the Python file that meets a check could be loaded."""

from courtroom.analysis.casefile import Casefile, shared
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.general.broken_imports import broken_in_python
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Evidence


@shared
def _unloadable(case: Casefile) -> dict[str, Remark]:
    """By path. An import inside a function or under a condition may never be tried."""
    found: dict[str, Remark] = {}
    for module, excerpt in broken_in_python(case):
        if excerpt.content.startswith(("import", "from")):
            remark = Remark(f"Its file imports `{module}`, which is not there, and so cannot load.", excerpt.location)
            found.setdefault(parse_location(excerpt.location).path, remark)
    return found


@challenge("may_not_run", "CODE", found=True)
def imports_what_is_missing(case: Casefile, fact: Evidence) -> Remark | None:
    """At its top level, the file imports a module of the project's own that is not there."""
    path = parse_location(fact.location).path
    return _unloadable(case).get(path) if path.endswith(".py") and not case.submission.unseen else None
