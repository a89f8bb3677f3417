"""Probes of what happens when the judges' scores are far apart."""

from collections.abc import Callable, Iterator
from itertools import product

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.flow import affirmed
from courtroom.analysis.program.trace import Assigned, Call, Condition, Event, Guard, Jump
from courtroom.analysis.program.values import Value, number
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.assignments.auditor.code.routes import Route
from courtroom.assignments.auditor.code.schemas import is_opinion, scale_width
from courtroom.assignments.auditor.code.scoring import NEAR, Scoring
from courtroom.assignments.auditor.code.verdicts import hides_justice, lacking, rulings_on, scorings
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, Finding

_ADVICE = (
    "When the highest and lowest scores are more than 2 apart, record a dissent and work the score out again,"
    " for instance from the evidence."
)
# The most that each statistic can be, on a scale of a given width.
_WIDEST: dict[str, Callable[[float], float]] = {
    **dict.fromkeys(("-", "ptp"), lambda width: width),
    **dict.fromkeys(("pstdev", "std"), lambda width: width / 2),
    **dict.fromkeys(("pvariance", "var"), lambda width: width**2 / 4),
    "stdev": lambda width: width / 2**0.5,
    "variance": lambda width: width**2 / 2,
}


def _spread_tests(case: Casefile) -> Iterator[tuple[Scoring, Condition | Assigned]]:
    """Conditions on the spread of scores, in the chief justice or in a router or node after the judges."""
    system = auditor(case)
    others = [run for run in system.runs("other") if run.score_reads]
    for scoring in (*scorings(case), *(router for _, router in _routers_on_scores(case)), *map(Scoring, others)):
        trace = scoring.run.trace
        acted_on = {guard.test for event in trace.events if _acts(event) for guard in event.frame.around(Guard)[:3]}
        for event in trace.events:
            if (isinstance(event, Condition) and event.value in acted_on and scoring.measures_spread(event.value)) or (
                isinstance(event, Assigned) and _is_flag_on_spread(scoring, event.value)
            ):
                yield scoring, event


@shared
def _scale_width(case: Casefile) -> float | None:
    widths = [scale_width(one) for one in auditor(case).program.classes if is_opinion(one.title, one.fields)]
    return max(filter(None, widths), default=None)


def _is_out_of_reach(case: Casefile, scoring: Scoring, test: Value) -> bool:
    """Whether it waits for a spread that the opinions' scale does not allow, as `max - min > 5` on 1 to 5."""
    width = _scale_width(case)
    comparisons = [one for one in scoring.grounds(test)[:NEAR] if one.op in ("<", "<=", ">", ">=")]
    on_spread = [one for one in comparisons if scoring.measures_spread(one)]
    return bool(width and on_spread and all(_exceeds_scale(scoring, one, width) for one in on_spread))


def _exceeds_scale(scoring: Scoring, comparison: Value, width: float) -> bool:
    is_reversed = number(comparison.parts[0]) is not None
    spread, threshold = comparison.parts[::-1] if is_reversed else comparison.parts
    widest, limit = _WIDEST.get(spread.method if isinstance(spread, Call) else spread.op), number(threshold)
    is_rescaled = any(one.op in ("*", "/", "+") for one in scoring.numbers_behind(spread))
    if widest is None or limit is None or is_rescaled:
        return False
    return limit >= widest(width) if (comparison.op in (">", "<=")) != is_reversed else limit > widest(width)


def _routers_on_scores(case: Casefile) -> Iterator[tuple[Route, Scoring]]:
    system = auditor(case)
    traces = [trace for trace in system.program.traces if any("score" in read.key for read in trace.reads)]
    for route, trace in product(system.graph.routes if system.graph else (), traces):
        if any(one.value in route.tests for one in trace.of(Condition)):
            yield route, Scoring(Behaviour(trace))


def _rehearing(case: Casefile) -> Route | None:
    """A route that a wide spread takes back to the judges or to the chief justice."""
    graph = auditor(case).graph
    for route, router in _routers_on_scores(case):
        if graph and route.source in graph.after(route.source) and any(map(router.measures_spread, route.tests)):
            return route
    return None


def _is_flag_on_spread(scoring: Scoring, value: Value) -> bool:
    return value.op in (">", ">=") and value in scoring.run.output and scoring.measures_spread(value)


def _sets_low_against_high(scoring: Scoring, guard: Guard) -> bool:
    """Whether it is `first <= 2 and second >= 4`, or `1 in scores and 5 in scores`.

    With further terms it is a rule about those.
    """
    terms = affirmed(guard)
    compared = [one.parts for one in terms if one.op in ("<", "<=", "==", ">=", ">")]
    compared += [one.parts[::-1] for one in terms if one.op == "in"]
    levels = [level for score, limit in compared if (level := number(limit)) and scoring.is_from_opinions(score)]
    return len(terms) == len(levels) == 2 and abs(levels[0] - levels[1]) >= 2


def _acts(event: Event) -> bool:
    if event.frame.branch is None:
        return False
    if isinstance(event, Call):
        return event.method in ("append", "extend", "add", "write")
    return isinstance(event, Assigned | Jump)


@code_probe(
    "justice.variance_rule",
    "A wide spread between the judges triggers a rule",
    _ADVICE,
    hides_justice,
)
def variance_rule(case: Casefile) -> Finding:
    """The code measures how far apart the judges' scores are, and does more than log it when they are far apart."""
    in_vain = None
    for scoring, event in _spread_tests(case) if scorings(case) else ():
        if not _is_out_of_reach(case, scoring, event.value):
            return yes(f"{event.actor} acts when the judges' scores are far apart.", event.where)
        in_vain = in_vain or event
    if in_vain:
        return no(f"{in_vain.actor} waits for a wider spread than the scale allows.", in_vain.where, GUESS)
    for scoring in scorings(case):
        for event in scoring.run.trace.of(Condition):
            if _sets_low_against_high(scoring, Guard(event.value, True, event.where)):
                return yes(f"{event.actor} acts when one judge scores low and another high.", event.where, GUESS)
    return lacking(case, "Nothing happens when the judges' scores are far apart.")


@code_probe(
    "justice.variance_reevaluates",
    "A wide spread makes the score be worked out again",
    _ADVICE,
    hides_justice,
)
def variance_reevaluates(case: Casefile) -> Finding:
    """On a wide spread a different score flows into the final one, or the graph loops back. A dissent is not enough."""

    def is_on_spread(scoring: Scoring, guard: Guard) -> bool:
        return scoring.measures_spread(guard.test) and not _is_out_of_reach(case, scoring, guard.test)

    for _, ruling, guard in rulings_on(case, is_on_spread):
        if guard.holds or guard is ruling.guards[0]:
            return yes(f"{ruling.actor} settles the score differently on a wide spread.", guard.site, LIKELY)
    if scorings(case) and (route := _rehearing(case)):
        return yes(f"On a wide spread, {route.title} has the scores worked out again.", route.site, LIKELY)
    for scoring in scorings(case):
        if site := next((one.site for one in scoring.deciding if is_on_spread(scoring, one)), None):
            return yes("A wide spread between the judges bears on the final score.", site, GUESS)
    for _, ruling, guard in rulings_on(case, _sets_low_against_high):
        return yes(f"{ruling.actor} settles a low score against a high one differently.", guard.site, GUESS)
    return lacking(case, "A wide spread between the judges does not change how the score is settled.")
