"""How the chief justice's code turns the judges' scores into final ones, and under which conditions."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, cached_property

from courtroom.analysis.program.flow import affirmed, calls_among, origins, receivers
from courtroom.analysis.program.operators import truth
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Assigned, Call, Condition, Event, Guard, Jump
from courtroom.analysis.program.values import Choice, Collection, Const, Instance, Table, Value, number, string
from courtroom.assignments.auditor.code.behaviour import Behaviour, state_field
from courtroom.assignments.auditor.code.llm import bound_schemas, schema_binding
from courtroom.assignments.auditor.code.schemas import SCORE, is_opinion
from courtroom.assignments.auditor.vocabulary import DEFENSE, PROSECUTOR

_ARITHMETIC = ("+", "-", "*", "/", "//", "**")
_STATISTICS = {"sum", "min", "max", "mean", "fmean", "median", "median_low", "median_high", "average", "mode"}
_CONTAINERS = ("NamedTuple", "dict", "UserDict", "list")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_NOT_A_FINAL_SCORE = re.compile(rf"varian|spread|{PROSECUTOR}|{DEFENSE}|tech|judge|raw|max_|possible")
_SPREAD = re.compile(r"varian|spread|stdev|\bstd\b|\bptp\b|disagree|diverg")
_ALTERNATIVES = re.compile(r"\w\|\w")  # A regular expression of keywords, and not a sentence.
_CRITERION = re.compile("safe.?tool", re.IGNORECASE)  # The one whose name sounds like a finding.
LONGEST_KEYWORD = 80
MOST_RULINGS = 300
NEAR = 40  # How many of the nearest origins of a condition say what it is about.


@dataclass(frozen=True)
class ConditionalScore:
    """A score, or a limit on one, that is set only under some conditions."""

    value: Value
    site: Site
    guards: list[Guard]
    actor: str


class Scoring:
    def __init__(self, run: Behaviour, state_fields: Container[str] | None = None) -> None:
        self.run = run
        self._state_fields = state_fields
        self._asked = set(run.model_calls)
        self._given = set(run.score_reads)
        # The same few conditions and scores are asked about once for each rule that they bear on.
        self.grounds = cache(self._grounds)
        self._is_decided = cache(self._rests_on_scores)
        self.words = cache(self._words)
        self.numbers_behind = cache(self._numbers_behind)

    def _numbers_behind(self, *values: Value) -> list[Value]:
        """What flows into a number, leaving out text, records, counts and whatever a model was told."""
        return origins(*values, stop=self._ends_number)

    def _ends_number(self, value: Value) -> bool:
        if value in self._asked or value in self._given or value.op in ("text", *_COMPARISONS):
            return True
        if isinstance(value, Instance):
            return not any(map(value.cls.has_base, _CONTAINERS))
        return isinstance(value, Call) and value.name == "len"

    def is_from_opinions(self, value: Value) -> bool:
        return not self._given.isdisjoint(self.numbers_behind(value))

    @cached_property
    def finals(self) -> list[Value]:
        """The values that it hands on as scores."""
        records = [fields for title, fields, _ in self.run.records if not is_opinion(title, fields)]
        named = [(key, value) for fields in records for key, value in fields.items()]
        stored = (one for one in self.run.trace.of(Assigned) if not self._revises_opinion(one))
        named += [(one.target or one.owner.key, one.value) for one in stored if one.owner]
        adopted = [value for key, value in named if re.search("verdict|final", key) and value in self._given]
        named = [(key, value) for key, value in named if SCORE.search(key) and not _NOT_A_FINAL_SCORE.search(key)]
        keys = {key for key, value in named[:MOST_RULINGS] if self._is_decided(value) or self._is_from_model(value)}
        scores = [value for key, value in named[:MOST_RULINGS] if key in keys]
        return scores or adopted or [value for value in self._handed_on if self._combines(value)][:MOST_RULINGS]

    def _revises_opinion(self, change: Assigned) -> bool:
        """Whether it writes over a score that a judge gave."""
        owners = change.owner.options if change.owner else ()
        is_given = any(one.op in ("element", "item") for one in owners)
        return is_given and any(read.key == change.target for read in self._given)

    @cached_property
    def _handed_on(self) -> list[Value]:
        files = (arg for call in self.run.trace.calls if call.method.startswith(("write", "dump")) for arg in call.args)
        return origins(self.run.trace.result, *self.run.writes.values(), *files, stop=self._asked.__contains__)

    def _combines(self, value: Value) -> bool:
        is_sum = value.op in _ARITHMETIC or (isinstance(value, Call) and value.method in _STATISTICS)
        is_pick = isinstance(value, Choice) and any(number(one) is not None for one in value.options)
        return (is_sum or is_pick) and self._is_decided(value)

    def _rests_on_scores(self, value: Value) -> bool:
        """Whether code works it out from the judges' scores, or picks it by them."""
        behind = self.numbers_behind(value)
        tests = [test for one in behind if isinstance(one, Choice) for test in one.tests]
        return not self._given.isdisjoint(behind) or not self._given.isdisjoint(origins(*tests, control=True))

    def _is_from_model(self, value: Value) -> bool:
        return not self._asked.isdisjoint(self.numbers_behind(value))

    @cached_property
    def computed(self) -> list[Value]:
        return [value for value in self.finals if self._is_decided(value)]

    @cached_property
    def dictated(self) -> list[Value]:
        """Final scores that are a model's answer and nothing else."""
        options = (option for value in self.finals for option in value.options)
        scores = [one for one in options if self._is_from_model(one) and not self.is_from_opinions(one)]
        written = (option for value in self.run.writes.values() for option in value.options)
        return scores + [call for call in calls_among(written) if call in self._asked and self._gives_scores(call)]

    def _gives_scores(self, call: Call) -> bool:
        """Whether a model fills in a record with scores, and code leaves them as they are."""
        binding = schema_binding(call)
        fields = [name for schema in (bound_schemas(binding) if binding else []) for name in schema.fields]
        changed = [one.target for one in self.run.trace.of(Assigned) if one.owner and call in one.owner.options]
        return any(map(SCORE.search, fields)) and not any(map(SCORE.search, changed))

    @cached_property
    def steps(self) -> list[Value]:
        """Every number on the way to a final score."""
        return self.numbers_behind(*self.finals)

    @cached_property
    def weights(self) -> set[Value]:
        """The fixed numbers that scores are multiplied by."""
        factors = (part for step in self.steps if step.op == "*" for part in step.parts)
        return {one for part in factors if all(number(one) is not None for one in part.options) for one in part.options}

    @cached_property
    def rulings(self) -> list[ConditionalScore]:
        steps = set(self.steps) | set(self._revised_scores())
        found: list[ConditionalScore] = []
        for event in self.run.trace.events:
            if event.frame.branch and len(found) < MOST_RULINGS:
                for value in filter(steps.__contains__, _numbers_set(event)):
                    if (guards := event.frame.around(Guard)) and all(map(self._can_hold, guards)):
                        found.append(ConditionalScore(value, event.where, guards, event.actor))
        return found

    def _can_hold(self, guard: Guard) -> bool:
        """False if it needs a field that the state does not have, which LangGraph never passes on."""
        if not self._state_fields:
            return True
        for test in affirmed(guard):
            field = state_field(test) if test.key else ""
            has_default = any(isinstance(one, Choice) or any(map(truth, one.parts[2:])) for one in receivers(test))
            if field not in ("", "configurable", "context") and not has_default and field not in self._state_fields:
                return False
        return True

    @cached_property
    def influences(self) -> dict[Value, None]:
        """All that bears on a final score, by arithmetic or by deciding between values."""

        def ends(value: Value) -> bool:
            return value in self._given or isinstance(value, Instance) or value.op == "text"

        return dict.fromkeys(origins(*self.finals, control=True, stop=ends))

    @cached_property
    def deciding(self) -> list[Guard]:
        """The conditions that a final score depends on, however indirectly."""
        guards = (Guard(one.value, True, one.where) for one in self.run.trace.of(Condition))
        return [one for one in guards if one.test in self.influences and self._can_hold(one)][:MOST_RULINGS]

    def _revised_scores(self) -> list[Value]:
        """New scores given to opinions, as when one is overruled before the average is taken."""
        trace = self.run.trace
        copies = (call.keywords.get("update") for call in trace.calls if call.method in ("model_copy", "copy"))
        changes = [pair for table in copies if isinstance(table, Table) for pair in table.entries.items()]
        changes += [(one.target, one.value) for one in trace.of(Assigned) if one.owner]
        return [value for key, value in changes if SCORE.search(str(key))]

    def _grounds(self, test: Value) -> list[Value]:
        """What a condition looks at. The results of earlier rules are not followed into those rules."""
        return origins(test, control=True, stop=self._earlier_results.__contains__)

    @cached_property
    def _earlier_results(self) -> set[Value]:
        numbers = [one for one in self.steps if isinstance(one, Choice) or one.op in _ARITHMETIC]
        scores = {one for one in numbers[:MOST_RULINGS] if self.is_from_opinions(one)}
        finals = set(self.finals)
        results = {record for _, fields, record in self.run.records if not finals.isdisjoint(fields.values())}
        lists = (one for one in self.run.output if isinstance(one, Collection) and not results.isdisjoint(one.items))
        return {*scores, *results, *lists}

    def _words(self, guard: Guard) -> str:
        """The condition as written, with the fields, keywords and helper names that it rests on."""
        found = [guard.site.code]
        for one in self.grounds(guard.test):
            if isinstance(one, Choice) and one.site and one.site.node.type == "identifier":
                found.append(one.site.code)
            if isinstance(one, Table):
                found.extend(_kinds_of_limit(one))
            text = string(one) or ""
            is_keyword = len(text) <= LONGEST_KEYWORD or _ALTERNATIVES.search(text)
            found.append(one.key or (text if is_keyword else ""))
        return " ".join(found).lower()

    def measures_spread(self, test: Value) -> bool:
        """Whether a condition asks how far apart the judges' scores are."""
        comparisons = (one for one in self.grounds(test)[:NEAR] if one.op in (*_COMPARISONS, "in", "not in"))
        operands = [part for one in comparisons for part in one.parts]
        terms = (term for one in operands for term in (one.parts if one.op in ("+", "-") else [one]))
        extremes = {one.method for one in calls_among(terms) if self.is_from_opinions(one)}
        return {"min", "max"} <= extremes or any(self._is_spread(part) for part in operands)

    def _is_spread(self, value: Value) -> bool:
        for one in origins(value, stop=lambda one: self._ends_number(one) or one.op == "-" or bool(one.key)):
            if one.op == "-" and all(map(self.is_from_opinions, one.parts)) and not _is_rounding(*one.parts):
                return True
            if _SPREAD.search(one.key or (one.method if isinstance(one, Call) else "")):
                return True
        return False


def _kinds_of_limit(table: Table) -> list[str]:
    """The keys of a dict of numbers, unless it is one by criterion, such as the points that each is worth."""
    keys = [str(key) for key, entry in table.entries.items() if number(entry) is not None]
    return [] if any(map(_CRITERION.search, keys)) else keys


def _is_rounding(first: Value, second: Value) -> bool:
    """Whether one is the other, rounded."""
    calls = (one for one in calls_among((first, second)) if one.method in ("round", "int", "floor", "ceil"))
    return any(one.argument(0) in (first, second) for one in calls)


def _numbers_set(event: Event) -> list[Value]:
    """Those that are assigned or returned, and a fixed one that joins a list, such as a list of ceilings."""
    if isinstance(event, Call) and event.method == "append":
        return [one for one in event.args if number(one) is not None]
    if isinstance(event, Call) and event.method == "_replace":
        return list(event.keywords.values())
    return _numbers_held(event.value) if isinstance(event, Assigned | Jump) else []


def _numbers_held(value: Value) -> list[Value]:
    """A value, or the score inside a tuple, dict or record that is returned."""
    if isinstance(value, Collection | Table | Instance):
        return [one for one in value.ingredients() if not isinstance(one, Const) or number(one) is not None]
    if isinstance(value, Call) and isinstance(update := value.keywords.get("update"), Table):
        return list(update.ingredients())
    return [] if isinstance(value, Const) and number(value) is None else [value]
