"""Every use of a qualified name in the student's own code, whether or not the program reaches it."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.analysis.program.model import Program, layout_of
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Reference
from courtroom.records.file_kinds import is_test

UseKind = Literal["import", "call", "decorator", "base_class"]


@dataclass(frozen=True)
class Use:
    """`name` is qualified: `pandas.read_csv`, `fastapi.FastAPI.get` for `@app.get`, or plain `print` if built in.

    What a library returns is named after the function that returned it, as in `pandas.read_csv.groupby`.
    """

    name: str
    site: Site

    @property
    def excerpt(self) -> Excerpt:
        return self.site.excerpt


def uses(case: Casefile, kind: UseKind, *globs: str, tests: bool = False) -> list[Use]:
    """One use for each place whose name matches a glob, in file order. An import also matches by its packages."""
    wanted = set(_own_paths(case, tests))
    found: dict[Site, Use] = {}
    for trace in (survey_with_tests if tests else survey)(case).traces:
        events = trace.calls if kind == "call" else [one for one in trace.of(Reference) if one.kind == kind]
        for event in events:
            if event.name and event.where.path in wanted and any(_matches(event.name, glob, kind) for glob in globs):
                found.setdefault(event.where, Use(event.name, event.where))
    return sorted(found.values(), key=lambda use: (use.site.path, use.site.node.start_byte, use.site.node.end_byte))


def _matches(name: str, glob: str, kind: UseKind) -> bool:
    return fnmatchcase(name, glob) or (kind == "import" and fnmatchcase(name, f"{glob}.*"))


def _own_paths(case: Casefile, tests: bool) -> list[str]:
    starter = case.submission.starter
    return [path for path in layout_of(case).paths if path not in starter and (tests or not is_test(path))]


def survey_of(case: Casefile, paths: list[str]) -> Program:
    """Traces that between them pass through every line of some files."""
    everything = Program(layout_of(case), exhaustive=True)
    for path in paths:
        everything.start(path)
    everything.start_every_function(paths)
    return everything


@shared
def survey(case: Casefile) -> Program:
    return survey_of(case, _own_paths(case, tests=False))


@shared
def survey_with_tests(case: Casefile) -> Program:
    return survey_of(case, _own_paths(case, tests=True))
