"""Probes of how the judges get an opinion out of a model."""

from itertools import islice

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import origins
from courtroom.analysis.program.trace import Call, Event, Guard, Handler, Jump, Try
from courtroom.analysis.program.values import Choice, Class, Const, Instance, Table, Value, fields_of, literal, number
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.digraph import Node
from courtroom.assignments.auditor.code.findings import code_probe, hides_role
from courtroom.assignments.auditor.code.llm import schema_binding
from courtroom.assignments.auditor.code.retries import catches_model_failure, is_about_answer, retries_of
from courtroom.assignments.auditor.code.schemas import SCORE, is_opinion
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, Finding, listed

MOST_STEPS = 40
_ORDERINGS = ("<", "<=", ">", ">=")
_BIND_A_SCHEMA = "Make every model call through .with_structured_output(JudicialOpinion), in place of parsing text."
hides_judges = hides_role("judge")


def asking_judges(case: Casefile) -> list[Node]:
    return [node for node in auditor(case).nodes("judge") if any(run.model_calls for run in node.runs)]


def no_model(case: Casefile) -> Finding:
    if judges := auditor(case).nodes("judge"):
        return no(
            f"The opinions of {listed(node.name for node in judges)} are made without a model.", judges[0].site, LIKELY
        )
    return no("The program has no judge: nothing that it runs gives a scored opinion.", confidence=LIKELY)


def _model_calls(case: Casefile) -> list[Call]:
    return [call for run in auditor(case).runs("judge") for call in run.model_calls]


@code_probe(
    "judges.ask_model",
    "Judges ask a model for their opinions",
    "Add judge nodes that send the evidence to a model and return a scored opinion.",
    hides_judges,
)
def ask_model(case: Casefile) -> Finding:
    """A node that gives a scored opinion calls a language model. Stubs, mocks and fixed scores do not count."""
    if judges := asking_judges(case):
        return yes(f"A model is asked by {listed(node.name for node in judges)}.", _model_calls(case)[0].where)
    return no_model(case)


@code_probe(
    "judges.structured_output",
    "A judge's answer is bound to a schema",
    _BIND_A_SCHEMA,
    hides_judges,
)
def structured_output(case: Casefile) -> Finding:
    """A judge calls a model through `.with_structured_output`, `.bind_tools` or a provider's schema option.

    An output parser, or JSON mode with no schema, reads free text and does not count.
    """
    calls = _model_calls(case)
    if not calls:
        return no_model(case)
    for call in calls:
        if binding := schema_binding(call):
            return yes(f"{call.actor} asks a model that {binding.method} binds to a schema.", binding.where)
    elsewhere = (call for trace in auditor(case).program.traces for call in trace.calls)
    has_stray_binding = any(one.method == "with_structured_output" and one.receiver for one in elsewhere)
    rationale = f"{calls[0].actor} asks for free text, with no schema bound to the model."
    return no(rationale, calls[0].where, GUESS if has_stray_binding else LIKELY)


@code_probe(
    "judges.always_structured",
    "Every model call of the judges is bound to a schema",
    _BIND_A_SCHEMA,
    hides_judges,
)
def always_structured(case: Casefile) -> Finding:
    """No judge has a way of asking for free text, even as a fallback."""
    calls = _model_calls(case)
    if not calls:
        return no_model(case)
    bound = {call.where for call in calls if schema_binding(call)}
    if free := next((call for call in calls if call.where not in bound), None):
        return no(f"{free.actor} can ask the model for free text, with no schema.", free.where, LIKELY)
    return yes("No judge asks the model for free text.", calls[0].where, LIKELY)


@code_probe(
    "judges.retry",
    "A judge asks again after a malformed answer",
    "Put the model call in a loop of two or three attempts, and ask again when the answer does not validate.",
    hides_judges,
)
def retry(case: Casefile) -> Finding:
    """After a bad answer a judge asks again: in a loop, a handler, by recursion, or by a library's or node's policy.

    A client's own network retries, a wait for a rate limit and a loop over criteria do not count.
    """
    graph, judges = auditor(case).graph, asking_judges(case)
    if not judges:
        return no_model(case)
    retries = (one for judge in judges for one in retries_of(graph, judge))
    if best := max(retries, key=lambda one: one.confidence, default=None):
        return yes(f"The model gets another try: {best.how}.", best.site, best.confidence)
    call = _model_calls(case)[0]
    return no(f"{call.actor} does not ask again when an answer is malformed.", call.where, LIKELY)


@code_probe(
    "judges.score_from_model",
    "The opinion's score is the model's",
    "Return the score that the model gave, rather than a constant or one worked out from the evidence.",
    hides_judges,
)
def score_from_model(case: Casefile) -> Finding:
    """What a judge hands on is the model's answer, or an opinion whose score comes from that answer."""
    judges = asking_judges(case)
    if not judges:
        return no_model(case)
    for judge in judges:
        if not any(map(_hands_on_models_score, judge.runs)):
            return no(f"The score that {judge.name} gives does not come from the model's answer.", judge.site, LIKELY)
    return yes("Each judge hands on the score that the model gave.", _model_calls(case)[0].where, LIKELY)


def _hands_on_models_score(run: Behaviour) -> bool:
    opinions = {one: fields for title, fields, one in run.records if is_opinion(title, fields)}
    scores = [value for fields in opinions.values() for key, value in fields.items() if SCORE.search(key)]
    whole = origins(run.trace.result, *run.writes.values(), stop=lambda one: one in opinions or _fixes_score(one))
    return not set(run.model_calls).isdisjoint([*whole, *origins(*scores)])


def _fixes_score(value: Value) -> bool:
    """Whether it is a copy of an opinion with a constant in place of the score."""
    update = value.keywords.get("update") if isinstance(value, Call) else None
    changes = fields_of(update) if isinstance(update, Table) else {}
    return any(SCORE.search(key) and number(new) is not None for key, new in changes.items())


@code_probe(
    "judges.failure_contained",
    "The audit survives a judge that keeps failing",
    "Catch the last failure of a judge's model call, and record it in the state.",
    hides_judges,
)
def failure_contained(case: Casefile) -> Finding:
    """Every model call of a judge stands inside a `try` whose handler carries on, or under `return_exceptions`."""
    runs = [run for run in auditor(case).runs("judge") if run.model_calls]
    if not runs:
        return no_model(case)
    for run in runs:
        caught = _carried_on(run)
        gathered = origins(*(one for one in run.trace.calls if literal(one.keywords.get("return_exceptions"))))
        for call in run.model_calls:
            if caught.isdisjoint(call.frame.around(Try)) and call not in gathered:
                return no(f"If the model call in {call.function_title} fails, the audit stops.", call.where, LIKELY)
    call = runs[0].model_calls[0]
    return yes(f"A failure of the model call in {call.function_title} is caught.", call.where, LIKELY)


def _carried_on(run: Behaviour) -> set[Try]:
    """Each `try` with a handler that carries on, and not only after a rate limit or a mistake such as a `KeyError`."""
    jumps = (jump for jump in run.trace.of(Jump) if jump.kind != "raise")
    return {
        handler.attempt
        for jump in jumps
        for handler in jump.frame.around(Handler)
        if catches_model_failure(handler) and is_about_answer(handler, jump.frame.around(Guard))
    }


@code_probe(
    "judges.no_default_score",
    "A failed model call is left unscored",
    "When a judge gets no valid answer, record an error or an abstention. A made-up score would count as a real one.",
    hides_judges,
)
def no_default_score(case: Casefile) -> Finding:
    """No judge makes an opinion with a fixed score when the model fails, or its answer holds no score."""
    runs = [run for run in auditor(case).runs("judge") if run.model_calls]
    if not runs:
        return no_model(case)
    for run in runs:
        events = run.trace.events
        asked = events.index(run.model_calls[0])
        earlier = {event.where for event in events[:asked]}
        shortcuts = {event.value for event in events[:asked] if isinstance(event, Jump) and event.frame.branch}
        for event in events[asked:]:
            if event.where not in earlier and (score := _default_score(event, shortcuts)) is not None:
                rationale = f"With no usable answer from the model, {event.function_title} gives a score of {score:g}."
                return no(rationale, event.where, LIKELY)
    return yes("No judge makes up a score when the model fails.", runs[0].model_calls[0].where, LIKELY)


def _default_score(event: Event, shortcuts: set[Value]) -> float | None:
    """The fixed score of an opinion that is made or returned here. Shortcuts are given without asking the model."""
    if isinstance(event, Call) and isinstance(event.callee, Class):
        fields = event.keywords if is_opinion(event.callee.title, event.callee.fields) else {}
    elif isinstance(table := _handed_on(event), Table):
        fields = fields_of(table) if is_opinion("", fields_of(table)) else {}
    elif isinstance(event, Jump):
        made = (one for one in event.value.options if isinstance(one, Instance) and one not in shortcuts)
        fields = next((one.attributes for one in made if is_opinion(one.cls.title, one.cls.fields)), {})
    else:
        return None
    return next((_fallback(value) for name, value in fields.items() if SCORE.search(name)), None)


def _handed_on(event: Event) -> Value | None:
    if isinstance(event, Call) and event.method == "append":
        return event.argument(0)
    return event.value if isinstance(event, Jump) else None


def _fallback(score: Value) -> float | None:
    """The number that a score is, or falls back to. The bounds that it is clamped to are neither."""
    pending = [score]
    for value in islice(pending, MOST_STEPS):
        if (held := number(value)) is not None:
            return held
        if isinstance(value, Choice):
            is_clamp = any(one.op in _ORDERINGS for test in value.tests for one in test.options)
            pending.extend(one for one in value.parts if not (is_clamp and isinstance(one, Const)))
        elif isinstance(value, Call) and value.name in ("int", "float", "round", "min", "max"):
            pending.extend(one for one in value.args if not isinstance(one, Const))
        elif value.op == "item" or (isinstance(value, Call) and value.method == "get"):
            pending.extend(value.parts[2:])  # The default.
    return None
