"""Probes of the graph's state and its data models."""

import re
from collections.abc import Callable, Iterable

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import Program, layout_of
from courtroom.analysis.program.values import Class, Field, Instance, function_of
from courtroom.assignments.auditor.code.auditor import INPUT_FILES, auditor
from courtroom.assignments.auditor.code.findings import code_probe, hides_graph, hides_role, unread_mentioning
from courtroom.assignments.auditor.code.schemas import (
    SCORE,
    as_class,
    is_bounded,
    is_evidence,
    is_opinion,
    is_pydantic,
    kind_of,
    mentioned_titles,
    reducer_of,
)
from courtroom.assignments.auditor.code.wiring import Builder
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, listed

_DEFINES_MODEL = re.compile(r"TypedDict|BaseModel|dataclass|class \w*State")
NO_STATE = "The program defines no class for the graph's state."


@shared
def visible_classes(case: Casefile) -> list[Class]:
    """The classes that the graph's code can see. With no graph yet, all the student's."""
    system = auditor(case)
    if system.graph is None:
        texts = case.submission.texts
        paths = [path for path in layout_of(case).program_paths if _DEFINES_MODEL.search(texts.get(path, ""))]
        modules = Program(layout_of(case), exhaustive=True, inputs=INPUT_FILES)
        modules.load(paths)
        return modules.classes
    sites = [system.graph.builder.site, *(node.site for node in system.graph.nodes.values())]
    visible = system.program.imported_by(site.path for site in sites)
    return [cls for cls in system.program.classes if cls.definition.path in visible]


@shared
def state_class(case: Casefile) -> Class | None:
    graph = auditor(case).graph
    if graph and graph.builder.schema and not (graph.builder.is_home_made and as_class(graph.builder.schema) is None):
        return as_class(graph.builder.schema) or _named_but_not_imported(case, graph.builder)
    meant = [cls for cls in visible_classes(case) if cls.title.endswith("State") or _reducer_fields(cls)]
    return max(meant, key=lambda cls: (len(_reducer_fields(cls)), len(cls.fields)), default=None)


def _named_but_not_imported(case: Casefile, builder: Builder) -> Class | None:
    """A forgotten import keeps the graph from starting, but the state is still what its class says."""
    names = re.findall(r"\w+", builder.site.code)[1:]
    return next((cls for cls in visible_classes(case) if cls.title in names and kind_of(cls)), None)


def _reducer_fields(cls: Class) -> list[Field]:
    return [field for field in cls.fields.values() if reducer_of(field)]


def _model(case: Casefile, is_kind: Callable[[str, Iterable[str]], bool]) -> Class | None:
    """The class for evidence or for opinions: the one that the state holds, or that nodes make, before any other."""
    state = state_class(case)
    held = {title for field in state.fields.values() for title in mentioned_titles(field.annotation)} if state else ()
    runs = auditor(case).runs("detective", "judge")
    made = {one.cls for run in runs for _, _, one in run.records if isinstance(one, Instance)}
    candidates = [cls for cls in visible_classes(case) if is_kind(cls.title, cls.fields)]
    return max(candidates, key=lambda cls: (cls.title in held, cls in made, is_pydantic(cls)), default=None)


@shared
def evidence_class(case: Casefile) -> Class | None:
    return _model(case, is_evidence)


@shared
def opinion_class(case: Casefile) -> Class | None:
    return _model(case, is_opinion)


def _hides_state(case: Casefile) -> list[str]:
    return hides_graph(case) + unread_mentioning(case, _DEFINES_MODEL.pattern)


def _hides_state_class(case: Casefile) -> list[str]:
    state = state_class(case)
    is_whole = state is not None and not state.has_base(".py")  # A base from a file that does not parse.
    return [] if is_whole else _hides_state(case)


@code_probe(
    "state.typed",
    "The graph's state is a typed class",
    "Declare the state as a TypedDict or Pydantic model, and pass that class to StateGraph.",
    _hides_state_class,
)
def typed(case: Casefile) -> Finding:
    """The class given to `StateGraph` is a `TypedDict`, Pydantic model or dataclass.

    With no graph yet, the class meant for it counts.
    """
    graph, state = auditor(case).graph, state_class(case)
    if state and (kind := kind_of(state)):
        rationale = f"The state, {state.title}, is a {kind} with {len(state.fields)} fields."
        return yes(rationale, state.definition, SURE if graph and graph.builder.schema else GUESS if graph else LIKELY)
    if state:
        return no(
            f"The state `{state.title}` is a plain class, so its fields are not checked.", state.definition, LIKELY
        )
    if graph and graph.builder.schema and graph.builder.schema.name.endswith(".MessagesState"):
        return yes("The state is LangGraph's own MessagesState, a TypedDict.", graph.builder.site, LIKELY)
    if graph:
        is_plain = graph.builder.schema is None or "dict" in graph.builder.site.code.lower()
        return no("StateGraph is not given a typed class.", graph.builder.site, SURE if is_plain else GUESS)
    return no(NO_STATE)


@code_probe(
    "state.models",
    "Evidence and opinions are Pydantic models",
    "Define Evidence and JudicialOpinion as Pydantic models, and have the nodes return them.",
    _hides_state,
)
def models(case: Casefile) -> Finding:
    """The class for a piece of evidence and the class for a judge's opinion both descend from Pydantic's `BaseModel`.

    They are recognised by their fields as well as by their names.
    """
    evidence, opinion = evidence_class(case), opinion_class(case)
    for cls in filter(None, (evidence, opinion)):
        if not is_pydantic(cls):
            return no(
                f"The class `{cls.title}` is a {kind_of(cls) or 'plain class'}, so nothing validates it.",
                cls.definition,
            )
    if evidence and opinion:
        return yes(f"Both `{evidence.title}` and `{opinion.title}` are Pydantic models.", evidence.definition)
    if one := evidence or opinion:
        lacking = "a judge's opinion" if evidence else "evidence"
        return no(
            f"The class `{one.title}` is a Pydantic model, but the program has none for {lacking}.",
            one.definition,
            LIKELY,
        )
    return no("The program has no model for evidence or for a judge's opinion.", confidence=LIKELY)


@code_probe(
    "state.reducers",
    "A state field has a reducer",
    "Annotate the fields that parallel nodes write, as in Annotated[list[JudicialOpinion], operator.add].",
    _hides_state_class,
)
def reducers(case: Casefile) -> Finding:
    """A field of the state is `Annotated` with `operator.add`, `operator.ior` or a function of the student's own."""
    state = state_class(case)
    if state is None:
        return no(NO_STATE)
    if not (fields := _reducer_fields(state)):
        return no(f"No field of {state.title} has a reducer, so parallel writes collide.", state.definition)
    merged = listed(f"{field.name} (by {_reducer_name(field)})" for field in fields)
    return yes(f"The state `{state.title}` merges {merged}.", fields[0].site)


def _reducer_name(field: Field) -> str:
    reducer = reducer_of(field) or field.annotation
    function = next(filter(None, map(function_of, (reducer, *reducer.parts))), None)
    return function.title if function else reducer.key if reducer.name.endswith(".py") else reducer.name or reducer.key


@code_probe(
    "state.reducers_hold_models",
    "Evidence and opinions each have a reducer field of their own type",
    "Give the state one reducer field typed with the evidence model, and one typed with the opinion model.",
    _hides_state,
)
def reducers_hold_models(case: Casefile) -> Finding:
    """One reducer field is declared to hold evidence models, and one to hold opinion models."""
    state = state_class(case)
    if state is None:
        return no(NO_STATE)
    classes = {cls.title: cls for cls in visible_classes(case)}
    holders = {}
    for kind, is_kind in (("evidence", is_evidence), ("opinions", is_opinion)):
        holding = (field for field in _reducer_fields(state) if _holds(field, classes, is_kind))
        if (field := next(holding, None)) is None:
            return no(f"No reducer field of {state.title} is typed to hold {kind}.", state.definition, LIKELY)
        holders[kind] = field
    rationale = f"The field `{holders['evidence'].name}` holds evidence, and `{holders['opinions'].name}` opinions."
    return yes(rationale, holders["evidence"].site)


def _holds(field: Field, classes: dict[str, Class], is_kind: Callable[[str, Iterable[str]], bool]) -> bool:
    """Whether a field holds such a model, itself or inside a container model."""
    direct = [classes[title] for title in mentioned_titles(field.annotation) if title in classes]
    inner = (mentioned_titles(one.annotation) for cls in direct for one in cls.fields.values())
    nested = [classes[title] for titles in inner for title in titles if title in classes]
    return any(is_kind(cls.title, cls.fields) for cls in direct + nested)


@code_probe(
    "state.bounded_fields",
    "Scores and confidences are limited to their range",
    "Bound the numbers in the models, as in score: int = Field(ge=1, le=5) and confidence: float = Field(ge=0, le=1).",
    _hides_state,
)
def bounded_fields(case: Casefile) -> Finding:
    """The opinion's score and the evidence's confidence are limited by `Field`, a `Literal` or a validator."""
    numbers = [
        (cls, field)
        for cls, pattern in ((opinion_class(case), SCORE), (evidence_class(case), re.compile("confidence")))
        if cls
        for field in [field for field in cls.fields.values() if pattern.search(field.name)][:1]
    ]
    if not numbers:
        return no("No model has a score or a confidence.")
    for cls, field in numbers:
        if not (is_pydantic(cls) and is_bounded(cls, field)):
            return no(f"The field `{cls.title}.{field.name}` has no upper limit.", field.site)
    names = listed(f"{cls.title}.{field.name}" for cls, field in numbers)
    return yes(f"Validation limits {names}.", numbers[0][1].site)


@code_probe(
    "state.partial_updates",
    "Nodes return only what they change",
    "Return a dict of the changed fields from each node. Returning the whole state feeds every reducer its own values.",
    hides_role("detective", "judge"),
)
def partial_updates(case: Casefile) -> Finding:
    """No detective or judge returns the state that it was given, or a copy of all of it."""
    nodes = auditor(case).nodes("detective", "judge")
    if not nodes:
        return no("The graph has no detective or judge yet.", confidence=LIKELY)
    if whole := [node for node in nodes if any(run.returns_whole_state for run in node.runs)]:
        return no(f"The whole state can be returned by {listed(node.name for node in whole)}.", whole[0].site, LIKELY)
    return yes(f"Only changed fields are returned by {listed(node.name for node in nodes)}.", nodes[0].site, LIKELY)


@code_probe(
    "state.parallel_writes_merge",
    "Parallel nodes share only fields that have reducers",
    "Give a reducer to every field that two parallel nodes write, or LangGraph stops with InvalidUpdateError.",
    lambda case: [*hides_role("detective", "judge")(case), *_hides_state_class(case)],
)
def parallel_writes_merge(case: Casefile) -> Finding:
    """Some nodes run in the same step, and every state field that two of them return has a reducer."""
    graph, state = auditor(case).graph, state_class(case)
    if graph is None or state is None:
        return no("There is no graph with a typed state.")
    pairs = sorted(sorted(pair) for pair in graph.abreast if pair <= graph.nodes.keys())
    pairs += [[node.name, node.name] for node in graph.nodes.values() if node.repeated]
    if not pairs:
        return no("No two nodes run in the same step.", graph.builder.site)
    plain = {name: field for name, field in state.fields.items() if not reducer_of(field)}
    for pair in pairs:
        runs = [graph.nodes[name].runs[0] for name in pair]
        first, second = (plain.keys() if run.returns_whole_state else dict(run.returned).keys() for run in runs)
        if clash := [name for name in plain if name in first and name in second]:
            who = f"The nodes {listed(pair)}" if pair[0] != pair[1] else f"Several copies of {pair[0]}"
            rationale = f"{who} can write {clash[0]} in the same step, and it has no reducer."
            return no(rationale, plain[clash[0]].site, LIKELY)
    return yes(f"Every field of {state.title} that parallel nodes share has a reducer.", state.definition, LIKELY)
