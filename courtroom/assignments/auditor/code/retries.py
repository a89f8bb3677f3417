"""The ways in which a judge asks the model again after a bad answer."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from courtroom.analysis.program.flow import affirmed, calls_among, origins, receivers, strings_among
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import (
    Call,
    Condition,
    Frame,
    Guard,
    Handler,
    Invocation,
    Jump,
    Loop,
    Try,
    Wrapped,
)
from courtroom.analysis.program.values import Class, Collection, Function, Value, number
from courtroom.assignments.auditor.code.behaviour import Behaviour, state_field
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.llm import once_each, schema_binding
from courtroom.detectives.probe import GUESS, LIKELY, SURE

_NETWORK = re.compile(
    r"rate.?limit|429|50[23]|quota|time.?out|connect|exhausted|unavailable|overload|too.?many|^API\w*Error$|HTTP",
    re.IGNORECASE,
)
_OWN_MISTAKE = re.compile(
    r"(Key|Index|Lookup|Type|Attribute|Name|Import|ModuleNotFound|FileNotFound|ZeroDivision)Error|KeyboardInterrupt"
)
_BAD_ANSWER = re.compile(r"pars|valid|json|schema|malformed|tool_use|400", re.IGNORECASE)
_PARSES = re.compile(r"pars|valid|loads|decode|literal_eval|^int$")
_RETRY_LIBRARY = re.compile(r"^(tenacity|backoff|retry|retrying|stamina)\b")
_REPAIRING_PARSER = re.compile(r"OutputFixingParser|Retry\w*OutputParser")
_ONE_TURN = ([1], [0, 1], [1, 2])  # As the arguments of `range`.
MOST_CALLS = 40


class Retry(NamedTuple):
    how: str
    site: Site
    confidence: float = SURE


def retries_of(graph: Graph | None, judge: Node) -> Iterator[Retry]:
    for run in judge.runs:
        calls = once_each(run.model_calls)[:MOST_CALLS]
        for call in calls:
            yield from _by_library(run, call)
            yield from _by_loop(run, call)
            yield from _by_generator(run, call)
        yield from _by_second_call(run, calls)
    if graph and judge.name in graph.nodes:
        if judge.registration.retries:
            yield Retry(f"the node {judge.name} has a retry policy", judge.registration.site, GUESS)
        yield from _by_edge(graph, judge)


def _by_library(run: Behaviour, call: Call) -> Iterator[Retry]:
    for wrapped in call.frame.around(Wrapped):
        if _RETRY_LIBRARY.match(wrapped.wrapper.name) and not _retries_only_network(wrapped.wrapper):
            swallowed = any(map(_swallows_everything, _tries(call.frame.since(wrapped))))
            if (not swallowed or _raises_within(run, wrapped)) and _is_checked_within(run, call, wrapped):
                how = f"{call.function_title} is retried by {wrapped.wrapper.name.partition('.')[0]}"
                yield Retry(how, wrapped.wrapper.site or call.where)
    for link in calls_among(receivers(call)):
        if link.method == "with_retry" and not _retries_only_network(link):
            yield Retry(f"the chain in {call.function_title} has with_retry", link.where, LIKELY)
        if link.method == "with_fallbacks" and link.receiver and any(map(_binds, receivers(link.receiver))):
            yield Retry(f"the chain in {call.function_title} falls back to another model", link.where, GUESS)
    if {"response_model", "max_retries"} <= call.keywords.keys():
        yield Retry(f"{call.function_title} lets instructor ask again", call.where, LIKELY)
    for other in run.trace.calls:
        if _REPAIRING_PARSER.search(other.name):
            yield Retry(f"{other.function_title} has a parser that sends a bad answer back", other.where, LIKELY)


def _binds(link: Value) -> bool:
    return isinstance(link, Call) and link.method == "with_structured_output"


def _is_checked_within(run: Behaviour, call: Call, repeated: Frame) -> bool:
    """Whether a malformed answer can fail inside the repeated code. Text that is parsed only afterwards cannot."""
    if schema_binding(call) or any(_BAD_ANSWER.search(one.name) for one in receivers(call)):
        return True
    uses = (one for one in run.trace.calls if isinstance(one.callee, Class) or _PARSES.search(one.method))
    checks: list[Call | Condition] = [*uses, *run.trace.of(Condition)]
    values = [one.value if isinstance(one, Condition) else one for one in checks if one.frame.is_inside(repeated)]
    return any(one.where == call.where for one in calls_among(origins(*values, control=True)))


def _retries_only_network(wrapper: Value) -> bool:
    names = (one.name.rpartition(".")[2] for one in origins(wrapper))
    errors = [name for name in names if re.search("^[A-Z].*(Error|Exception|Exhausted|Timeout)$|^Exception$", name)]
    return bool(errors) and all(map(_NETWORK.search, errors))


def _tries(frames: list[Frame]) -> list[Try]:
    return [frame for frame in frames if isinstance(frame, Try)]


def _swallows_everything(attempt: Try) -> bool:
    return any(not handler.catches or "Exception" in handler.catches for handler in attempt.handlers)


def _raises_within(run: Behaviour, frame: Frame) -> bool:
    raised = (jump for jump in run.trace.of(Jump) if jump.kind == "raise" and jump.frame.is_inside(frame))
    return any(any(isinstance(one, Handler) for one in jump.frame.since(frame)) for jump in raised)


def _by_loop(run: Behaviour, call: Call) -> Iterator[Retry]:
    for loop in call.frame.around(Loop):
        if _RETRY_LIBRARY.match(loop.subject.name):
            yield Retry(f"{call.function_title} asks inside a tenacity loop", loop.site)
            continue
        jumps = [jump for jump in run.trace.of(Jump) if jump.frame.is_inside(loop)]
        earlier = set(takewhile(lambda event: event is not call, run.trace.events))
        later = [jump for jump in jumps if jump not in earlier]
        counts_attempts = _counts_attempts(loop, call, later)
        if counts_attempts and _goes_round_on_bad_answer(loop, call, jumps) and _is_checked_within(run, call, loop):
            around = loop.invocation
            title = f"`{around.function.title}`" if around else call.function_title
            confidence = GUESS if isinstance(loop.subject, Collection) else SURE
            yield Retry(f"{title} asks in a loop until an answer is accepted", loop.site, confidence)
        elif counts_attempts and _sorts_answers(run, loop, call):
            yield Retry(f"{call.function_title} asks in rounds until no answer is lacking", loop.site, GUESS)


def _sorts_answers(run: Behaviour, loop: Loop, call: Call) -> bool:
    """Whether a batch is sent a fixed number of times, and each time its answers are tested."""
    tests = (one.value for one in run.trace.of(Condition) if one.frame.is_inside(loop))
    return call.method.endswith("batch") and loop.subject.name == "range" and call in origins(*tests)


def _by_generator(run: Behaviour, call: Call) -> Iterator[Retry]:
    """Attempts that are made one at a time, for `next` or a loop to take the first good one."""
    for loop in call.frame.around(Loop):
        is_lazy = loop.site.node.type == "generator_expression" or (loop.invocation and loop.invocation.yields)
        if is_lazy and loop.subject.name == "range" and not _is_one_turn(loop) and "len(" not in loop.site.code:
            takers: list[Value] = [one for one in run.trace.calls if one.name == "next"]
            for jump in run.trace.of(Jump):
                takers += [one.subject for one in jump.frame.around(Loop)[:1] if _leaves(jump, one)]
            if call in origins(*takers):
                yield Retry(f"{call.function_title} is tried until a generator gives an answer", loop.site, GUESS)


def _is_one_turn(loop: Loop) -> bool:
    return loop.subject.name == "range" and [number(one) for one in loop.subject.parts[1:]] in _ONE_TURN


def _leaves(jump: Jump, loop: Loop) -> bool:
    between = jump.frame.since(loop)
    if jump.kind == "break":
        return not any(isinstance(frame, Loop) for frame in between)
    return jump.kind == "return" and not any(isinstance(frame, Invocation) for frame in between)


def _counts_attempts(loop: Loop, call: Call, jumps: list[Jump]) -> bool:
    """Whether the loop ends as soon as there is an answer. One over criteria goes on to the next."""
    if loop.site.node.type not in ("for_statement", "while_statement"):
        return False
    subject = origins(loop.subject)
    is_while = loop.site.node.type == "while_statement"
    if is_while and loop.subject.op in ("", "not", "is", "==") and loop.subject.parts:
        return not any(one.name == "len" for one in subject)
    if not is_while and loop.subject.name != "range" and any(map(state_field, subject)):
        return False
    exits = (jump.frame.since(loop) for jump in jumps if _leaves(jump, loop))
    ends_on_success = any(not any(isinstance(frame, Handler) for frame in frames) for frames in exits)
    bounds = [number(one) for one in loop.subject.parts[1:]] if loop.subject.name == "range" else [None]
    # Or its later turns are skipped, as by `if answer is None`.
    tests = [frame.test for frame in call.frame.since(loop) if isinstance(frame, Guard)]
    skips_turns = None not in bounds and any(test.op in ("is", "not") for test in tests)
    return (ends_on_success or skips_turns) and not _is_one_turn(loop)


def _goes_round_on_bad_answer(loop: Loop, call: Call, jumps: list[Jump]) -> bool:
    attempts = _tries(call.frame.since(loop))
    for jump in jumps:
        frames = jump.frame.since(loop)
        handler = next((frame for frame in frames if isinstance(frame, Handler)), None)
        guards = [frame for frame in frames if isinstance(frame, Guard)]
        if handler is None:
            goes_round = (_leaves(jump, loop) or jump.kind == "continue") and any(
                _tests_answer(g, call) for g in guards
            )
        else:
            is_in_reach = handler.attempt in attempts or handler.invocation is loop.invocation
            goes_round = jump.kind in ("resume", "continue") and is_in_reach and is_about_answer(handler, guards)
        if goes_round:
            return True
    # A `while` with no way out of its own is ended by its test, which waits for an answer.
    return loop.site.node.type == "while_statement" and not any(_leaves(jump, loop) for jump in jumps)


def _tests_answer(guard: Guard, call: Call) -> bool:
    return any(one.where == call.where for one in calls_among(origins(guard.test)))


def catches_model_failure(handler: Handler) -> bool:
    """Whether it names an error that a call of a model raises, other than the network's."""
    return not handler.catches or any(
        not (_NETWORK.search(name) or _OWN_MISTAKE.match(name)) for name in handler.catches
    )


def is_about_answer(handler: Handler, guards: list[Guard]) -> bool:
    """Whether a handler goes on after any failure, and not only after a rate limit or a dropped connection."""
    if handler.catches and all(_NETWORK.search(name) or name == "NotImplementedError" for name in handler.catches):
        return False
    for guard in guards:
        for test in affirmed(guard) if guard.is_inside(handler) else []:
            sources = origins(test, control=True)
            words = " ".join(
                [*strings_among(sources), *(one.name for one in sources), test.site.code if test.site else ""]
            )
            is_about_error = any(one.op == "error" for one in sources)
            if is_about_error and _NETWORK.search(words) and not _BAD_ANSWER.search(words):
                return False
    return True


def _by_second_call(run: Behaviour, calls: list[Call]) -> Iterator[Retry]:
    repeats = [call for call in run.trace.calls if _is_recursive(call) and any(_within(one, call) for one in calls)]
    for second in (*calls, *repeats):
        guards = second.frame.around(Guard)
        earlier = calls if second in repeats else calls[: calls.index(second)]
        for first in (one for one in earlier if _same_turn(one, second)):
            caught = [one for one in second.frame.around(Handler) if first.frame.is_inside(one.attempt)]
            if caught and is_about_answer(caught[0], guards):
                yield Retry(f"{second.function_title} asks again when the first answer fails", second.where)
            elif not caught and (_is_rejected(first, guards) or _follows_failure(run, first, second)):
                yield Retry(f"{second.function_title} asks again when the first answer is no use", second.where, LIKELY)


def _is_recursive(call: Call) -> bool:
    return isinstance(call.callee, Function) and any(
        one.function is call.callee for one in call.frame.around(Invocation)
    )


def _within(model_call: Call, repeat: Call) -> bool:
    return any(one.function is repeat.callee for one in model_call.frame.around(Invocation))


def _same_turn(first: Call, second: Call) -> bool:
    """Whether both belong to one opinion, and not to different turns of a loop over criteria or judges."""
    loops = {loop.site: loop for loop in first.frame.around(Loop)}
    return all(loops.get(loop.site, loop) is loop for loop in second.frame.around(Loop))


def _is_rejected(first: Call, guards: list[Guard]) -> bool:
    return any(not first.frame.is_inside(guard) and _tests_answer(guard, first) for guard in guards)


def _follows_failure(run: Behaviour, first: Call, second: Call) -> bool:
    """Whether the second call comes after a `try` that returns the first answer, and carries on only if it fails."""
    attempt = next(iter(first.frame.around(Try)), None)
    if attempt is None or second.frame.is_inside(attempt) or attempt.invocation is None:
        return False
    if not second.frame.is_inside(attempt.invocation):
        return False
    jumps = run.trace.of(Jump)
    returns = any(jump.frame.is_inside(attempt) for jump in attempt.invocation.returns)
    resumes = (jump for jump in jumps if jump.kind == "resume")
    return returns and any(
        jump.frame.is_inside(handler) and is_about_answer(handler, jump.frame.around(Guard))
        for jump in resumes
        for handler in attempt.handlers
    )


def _by_edge(graph: Graph, judge: Node) -> Iterator[Retry]:
    """A router after the judge that leads back to it when it reports an error."""
    detectives = {node.name for node in graph.with_role("detective", "justice")}
    downstream = {judge.name, *graph.after(judge.name, avoiding=detectives)}
    for route in graph.routes:
        back = [name for name in route.targets if judge.name in (name, *graph.after(name, avoiding=detectives))]
        tested = origins(*route.tests, control=True)
        is_about_failure = any(re.search("err|fail|valid|retr|attempt|malform", one.key) for one in tested)
        if route.source in downstream and back and is_about_failure and not _is_spent(graph, route.source, tested):
            yield Retry(f"{route.title} sends the run back to {judge.name} after a failure", route.site, GUESS)


def _is_spent(graph: Graph, source: str, tested: list[Value]) -> bool:
    """Whether the router allows fewer than one attempt, counted by the node that has just run."""
    counted = {key for run in graph.nodes[source].runs for key in run.writes} if source in graph.nodes else set()
    limits = (one.parts for one in tested if one.op == "<")
    return any(state_field(counter) in counted and number(limit) == 1 for counter, limit in limits)
