"""What a node's function does with the graph's state."""

import re
from collections.abc import Iterator
from functools import cached_property

from courtroom.analysis.program.flow import calls_among, origins, receivers
from courtroom.analysis.program.members import as_collection
from courtroom.analysis.program.trace import Assigned, Call, Trace
from courtroom.analysis.program.values import Collection, Instance, Table, Value, either, fields_of, string
from courtroom.assignments.auditor.code.llm import bound_schemas, may_ask_model, model_calls, schema_binding
from courtroom.assignments.auditor.code.schemas import OPINIONS, SCORE, is_evidence, is_opinion

_READS_THE_WORLD = re.compile(
    r"^(subprocess|git|ast|glob|pypdf|PyPDF2|fitz|pymupdf\w*|pdf\w+|docling\w*|PIL|tree_sitter|requests|httpx)\."
    r"|^os\.(walk|listdir|system|popen)|\.(rglob|glob|iterdir)$|document_loaders|create_subprocess"
)
_CUTS_TEXT = ("split", "partition", "group", "findall")
_COPIES = ("copy", "model_copy", "model_dump", "dict")
_MUTATIONS = ("append", "extend", "update", "add", "setdefault")


class Behaviour:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    @cached_property
    def model_calls(self) -> list[Call]:
        return model_calls(self.trace)

    @cached_property
    def unknown_askings(self) -> list[Call]:
        """With no known call of a model, those that may be one."""
        return [] if self.model_calls else list(filter(may_ask_model, self.trace.calls))

    @cached_property
    def reads(self) -> set[str]:
        return {read.key for read in self.trace.reads}

    @cached_property
    def updates(self) -> list[Value]:
        """What it may return as its update, taken out of any `Command`."""
        results = self.trace.result.options
        updates = (one.keywords.get("update") if is_command(one) and isinstance(one, Call) else one for one in results)
        return [option for update in updates if update for option in update.options]

    @cached_property
    def returns_whole_state(self) -> bool:
        spread = (value for one in self.updates if isinstance(one, Table) for _, value in one.others)
        copied = (one.parts[0] for one in calls_among(self.updates) if one.method in _COPIES)
        wholes = [*self.updates, *copied, *(one.parts[0] for one in spread if one.op == "element")]
        return any(map(_is_state, wholes))

    @cached_property
    def writes(self) -> dict[str, Value]:
        """The value for each field of the state that it returns, or changes in place."""
        written: dict[str, list[Value]] = {}
        for key, value in (*self.returned, *self._changed_in_place()):
            written.setdefault(key, []).append(value)
        return {key: either(values) for key, values in written.items()}

    @cached_property
    def returned(self) -> list[tuple[str, Value]]:
        """The fields of its update, which alone go through the state's reducers."""
        pairs: list[tuple[str, Value]] = []
        for update in self.updates:
            if isinstance(update, Call) and "update" in update.keywords:  # state.model_copy(update=...)
                update = update.keywords["update"]
            pairs.extend(fields_of(update).items())
        return pairs

    def _changed_in_place(self) -> list[tuple[str, Value]]:
        pairs = []
        for event in self.trace.events:
            if isinstance(event, Assigned) and event.owner:
                if key := event.target if _is_state(event.owner) else state_field(event.owner):
                    pairs.append((key, event.value))
            elif isinstance(event, Call) and event.method in _MUTATIONS and event.receiver and event.args:
                if key := state_field(event.receiver):
                    pairs.append((key, event.args[-1]))
                elif _is_state(event.receiver):
                    pairs.extend(fields_of(event.args[0]).items())
        return pairs

    @cached_property
    def output(self) -> list[Value]:
        """All that flows into what it returns or writes."""
        return origins(self.trace.result, *self.writes.values())

    @cached_property
    def records(self) -> list[tuple[str, dict[str, Value], Value]]:
        """The class name and fields of each object or dict in its output."""
        found: list[tuple[str, dict[str, Value], Value]] = []
        for one in self.output:
            if isinstance(one, Instance):
                found.append((one.cls.title, dict.fromkeys(one.cls.fields, one) | one.attributes, one))
            elif isinstance(one, Table):
                found.append(("", fields_of(one), one))
        return found

    @cached_property
    def makes_evidence(self) -> bool:
        return any(is_evidence(title, fields) for title, fields, _ in self.records)

    @cached_property
    def makes_opinion(self) -> bool:
        bindings = filter(None, map(schema_binding, self.model_calls))
        return any(is_opinion(title, fields) for title, fields, _ in self.records) or any(
            is_opinion(schema.title, schema.fields) for binding in bindings for schema in bound_schemas(binding)
        )

    @cached_property
    def investigates(self) -> bool:
        return any(_READS_THE_WORLD.search(call.name) for call in self.trace.calls)

    @cached_property
    def score_reads(self) -> list[Value]:
        """Its reads of a score that was given before it ran."""
        fresh = set(self.model_calls)
        named = [read for read in self.trace.reads if SCORE.search(read.key)]
        reads: list[Value] = [read for read in named if _comes_from_state(read, fresh)]
        if reads or not any(map(OPINIONS.search, self.reads)):
            return reads
        return [value for value in self._used_as_numbers() if _comes_from_state(value, fresh)]

    def _used_as_numbers(self) -> Iterator[Value]:
        """Fields that are summed or compared, and text that is turned into a number: scores under another name."""
        for call in self.trace.calls:
            if call.name in ("int", "float"):
                if any(one.method in _CUTS_TEXT for one in calls_among(receivers(call.parts[-1]))):
                    yield call
            elif call.method in ("sum", "min", "max", "mean", "median") and call.args:
                yield from (one for one in as_collection(call.args[0]).items if one.key)

    def fills(self, pattern: re.Pattern[str]) -> bool:
        """Whether it writes something, and not an empty list or dict, to a field with such a name."""
        return any(pattern.search(key) and not _is_empty(value) for key, value in self.writes.items())


def _comes_from_state(read: Value, fresh: set[Call]) -> bool:
    sources = origins(read, stop=fresh.__contains__)
    is_given = any(one.op == "input" or one.key for one in sources[1:])
    return is_given and not fresh.intersection(sources)


def is_command(value: Value) -> bool:
    return isinstance(value, Call) and value.name.startswith("langgraph") and value.name.endswith(".Command")


def _is_state(value: Value) -> bool:
    return value.op == "input"


def _is_empty(value: Value) -> bool:
    return all(isinstance(one, Collection | Table) and not list(one.ingredients()) for one in value.options)


def state_field(value: Value) -> str:
    """The field of the state that a value is, or is part of."""
    for one in receivers(value):
        if one.parts and _is_state(one.parts[0]):
            return one.key or (isinstance(one, Call) and string(one.argument(0))) or ""
    return ""
