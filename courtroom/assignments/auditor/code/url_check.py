"""The probe of whether the repository's URL is checked before git sees it."""

import re
from collections.abc import Iterator
from itertools import chain

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import calls_among, origins
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call, Condition, Event, Guard, Jump
from courtroom.analysis.program.values import Class, Field, Value
from courtroom.assignments.auditor.code.auditor import STARTS, auditor
from courtroom.assignments.auditor.code.clones import Clone, clones, hides_clone, of_the_clone
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.assignments.auditor.code.schemas import has_validator, is_pydantic
from courtroom.assignments.auditor.code.state import state_class
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, Finding

_INSPECTS_TEXT = {"startswith", "endswith", "find", "split", "partition", "set", "isdisjoint"}
_INSPECTS_TEXT |= {"match", "fullmatch", "search", "findall", "urlparse", "urlsplit", "url", "URL"}
_ASKS_THE_DISK = ("exists", "isdir", "is_dir")


@code_probe(
    "tools.url_checked",
    "The repository's URL is checked before it is cloned",
    "Check the URL's scheme and host (urlparse, or a regular expression) before git sees it.",
    hides_clone,
)
def url_checked(case: Casefile) -> Finding:
    """Before the clone, a condition looks inside the URL: at its prefix, its parsed parts or its characters.

    Testing only that it is not empty does not count, nor does a test that lets every URL through.
    """

    def examine(clone: Clone) -> Finding:
        given = _given_to(case, clone)
        own = [one for one in clone.before if isinstance(one, Condition) and _inspects(one.value, given)]
        earlier = (one for one in _conditions_ahead(case, clone) if _inspects(one.value, given))
        checks = chain((one for one in own if _can_stop(one, clone.call, clone.before)), earlier)
        if check := next(checks, None):
            return yes(f"{check.actor} checks the URL before the clone.", check.where, LIKELY)
        if site := _url_type(case):
            return yes(f"Pydantic's {site.code} checks the URL.", site, GUESS)
        if field := _validated_url(case):
            return yes(f"A Pydantic model validates {field.name}.", field.site, GUESS)
        if own:
            return no(f"{own[0].actor} looks at the URL, but never refuses one.", own[0].where, GUESS)
        # A URL that is put together from a match has been checked, if no match means a crash.
        is_rebuilt = any(call.method in ("group", "groups") for call in calls_among(clone.sources))
        rationale = f"{clone.call.actor} hands the URL to git without checking its form."
        return no(rationale, clone.call.where, GUESS if is_rebuilt else LIKELY)

    return of_the_clone(case, examine)


def url_checks(case: Casefile) -> list[Condition]:
    """Every condition that looks inside the URL before a clone."""
    found = []
    for clone in clones(case):
        given = _given_to(case, clone)
        conditions = (one for one in (*clone.before, *_conditions_ahead(case, clone)) if isinstance(one, Condition))
        found += [one for one in conditions if _inspects(one.value, given)]
    return found


def _given_to(case: Casefile, clone: Clone) -> set[str | Value]:
    given = {one.key or one for one in origins(clone.call) if _is_given(one)}
    return given | {value.key or value for key, value in auditor(case).inputs if key in given}


def _can_stop(check: Condition, call: Call, before: list[Event]) -> bool:
    """Whether one answer to a condition keeps a later call from being made."""

    def is_under_it(event: Event) -> bool:
        return any(guard.test is check.value for guard in event.frame.around(Guard))

    jumps = (one for one in before if isinstance(one, Jump) and is_under_it(one))
    leaves = any(one.kind == "raise" or call.frame.is_inside(one.frame.invocation or one.frame) for one in jumps)
    return leaves or is_under_it(call) or check.where.node.type == "assert_statement"


def _url_type(case: Casefile) -> Site | None:
    sites = (site for source in auditor(case).program.sources for site in source.identifiers("(Any)?HttpUrl|AnyUrl"))
    return next((site for site in sites if not site.within("import_from_statement")), None)


def _validated_url(case: Casefile) -> Field | None:
    """A field for the URL with a pattern or a validator, in the state or in a model that the program makes."""
    calls = (call for trace in auditor(case).program.traces for call in trace.calls)
    models = dict.fromkeys([state_class(case), *(call.callee for call in calls)])
    for model in (one for one in models if isinstance(one, Class) and is_pydantic(one)):
        for field in model.fields.values():
            if "url" in field.name and ("pattern=" in field.site.code or has_validator(model, field)):
                return field
    return None


def _conditions_ahead(case: Casefile, clone: Clone) -> Iterator[Condition]:
    """Those of the nodes ahead of the cloning one, and those on which a script starts the graph."""
    system = auditor(case)
    if system.graph is None:
        return
    nodes, later = system.graph.nodes.values(), system.graph.later
    cloning = {node.name for node in nodes if any(run.trace is clone.trace for run in node.runs)}
    for run in (run for node in nodes if cloning & later[node.name] for run in node.runs):
        yield from run.trace.of(Condition)
    for trace in system.scripts:
        start = next(call for call in trace.calls if call.method in STARTS)
        before = trace.events[: trace.events.index(start)]
        yield from (one for one in before if isinstance(one, Condition) and _can_stop(one, start, before))


def _is_given(value: Value) -> bool:
    """Whether it comes from outside: a field of the state or of the arguments, or a parameter that names a URL."""
    if value.op == "input":
        return bool(value.site and re.search("url|repo", value.site.code.partition(":")[0]))
    return bool(value.key) and any(one.op == "input" or "argparse" in one.name for one in origins(value)[:9])


def _inspects(test: Value, given: set[str | Value]) -> bool:
    looked_into = (part for one in origins(test, control=True, stop=_is_not_about_text) for part in _looked_into(one))
    return any((source.key or source) in given for source in origins(*looked_into))


def _is_not_about_text(value: Value) -> bool:
    is_argument = value.name.startswith("argparse") and bool(value.key)
    return is_argument or (isinstance(value, Call) and value.method in _ASKS_THE_DISK)


def _looked_into(value: Value) -> tuple[Value, ...]:
    """The texts whose inside a step looks at. `url in cache` looks only at the whole."""
    if value.op in ("in", "not in"):
        needle, haystack = value.parts
        return (needle, haystack) if needle.op == "element" else (haystack,)
    is_look = value.method in _INSPECTS_TEXT if isinstance(value, Call) else value.op == "slice"
    return value.parts if is_look else ()
