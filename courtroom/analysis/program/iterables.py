"""Built-in and library functions that make one list or dict from others."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from courtroom.analysis.program.members import as_collection, element, item
from courtroom.analysis.program.operators import update
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import NONE, Collection, Const, Opaque, Table, Value, literal

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

LONGEST_RANGE = 50


def mapped(m: Machine, call: Call) -> Value | None:
    if len(call.args) < 2:
        return None
    rows = _zipped(call.args[1:])
    results = [m.call(call.args[0], tuple(as_collection(row).items), {}, call.where) for row in rows.items]
    return Collection(results, rows.exact)


def _reduce(m: Machine, call: Call) -> Value | None:
    steps = as_collection(call.argument(1) or NONE)
    if len(call.args) != 3 or not steps.exact:
        return None
    value = call.args[2]
    for step in steps.items:
        value = m.call(call.args[0], (value, step), {}, call.where)
    return value


def _zipped(args: tuple[Value, ...]) -> Collection:
    columns = [as_collection(one) for one in args]
    if all(column.exact for column in columns):
        return Collection([Collection(list(row)) for row in zip(*(column.items for column in columns), strict=False)])
    return Collection([Collection([element(column) for column in columns])], exact=False)


def _enumerate(m: Machine, call: Call) -> Value:
    source = as_collection(call.argument(0) or NONE)
    start = literal(call.argument(1, "start") or Const(0))
    if source.exact and isinstance(start, int):
        return Collection([Collection([Const(index), one]) for index, one in enumerate(source.items, start)])
    return Collection([Collection([call, element(source)])], exact=False)


def _pairwise(m: Machine, call: Call) -> Value | None:
    source = as_collection(call.argument(0) or NONE)
    return _zipped((source, Collection(source.items[1:]))) if source.exact else None


def _product(m: Machine, call: Call) -> Value | None:
    if len(call.args) != 2:
        return None
    first, second = map(as_collection, call.args)
    pairs = Collection([], first.exact and second.exact)
    pairs.add(Collection([a, b]) for a in first.items[:LONGEST_RANGE] for b in second.items[:LONGEST_RANGE])
    return pairs


def _range(m: Machine, call: Call) -> Value | None:
    """Only a range over positions is listed. Any other counts attempts or repeats, and one turn shows them all."""
    bounds = [held for one in call.args if isinstance(held := literal(one), int) and abs(held) <= LONGEST_RANGE]
    if 0 < len(bounds) == len(call.args) <= 2 and re.search(r"\blen\b", call.where.code):
        return Collection([Const(index) for index in range(*bounds)])
    return None


def _len(m: Machine, call: Call) -> Value | None:
    source = call.argument(0)
    return Const(len(source.items)) if isinstance(source, Collection) and source.exact and source.items else None


def _listed(m: Machine, call: Call) -> Value | None:
    source = call.argument(0) or Collection([])
    if isinstance(source, Opaque):
        return None
    items = as_collection(source)
    keeps_order = call.name in ("list", "tuple") or all(isinstance(one, Const) for one in items.items)
    return Collection(list(items.items), items.exact and keeps_order, m.frame.branch, items.tests)


def _dict(m: Machine, call: Call) -> Value:
    table = Table(site=call.where)
    source = call.argument(0)
    if isinstance(source, Collection):
        for pair in source.items:
            table.put(item(m, pair, Const(0), call.where), item(m, pair, Const(1), call.where))
    elif source is not None:
        update(table, source)
    table.entries.update(call.keywords.items())
    return table


def _chain(m: Machine, call: Call) -> Value:
    parts = [as_collection(one) for one in call.args]
    joined = Collection([], all(part.exact for part in parts))
    joined.add(one for part in parts for one in part.items)
    return joined


def _some_of(m: Machine, call: Call) -> Value | None:
    """Items of a known list, in numbers that are not known."""
    source = call.argument(0)
    return Collection(list(source.items), False, tests=source.tests) if isinstance(source, Collection) else None


def _reversed(m: Machine, call: Call) -> Value | None:
    source = call.argument(0)
    return Collection(source.items[::-1], source.exact, tests=source.tests) if isinstance(source, Collection) else None


def _literals(m: Machine, call: Call) -> Value | None:
    """The arguments of a `Literal[...]`."""
    kind = call.argument(0)
    return as_collection(kind.parts[1]) if kind and kind.op == "item" and kind.name.endswith(".Literal") else None


FUNCTIONS: dict[str, Callable[[Machine, Call], Value | None]] = {
    "zip": lambda m, call: _zipped(call.args),
    "map": mapped,
    "enumerate": _enumerate,
    "range": _range,
    "len": _len,
    "dict": _dict,
    "reversed": _reversed,
    "functools.reduce": _reduce,
    "typing.get_args": _literals,
    "concurrent.futures.as_completed": lambda m, call: as_collection(call.argument(0, "fs") or NONE),
    "itertools.chain": _chain,
    "itertools.repeat": lambda m, call: Collection(list(call.args[:1]), exact=False),
    **dict.fromkeys(("itertools.cycle", "itertools.islice"), _some_of),
    "itertools.pairwise": _pairwise,
    "itertools.product": _product,
    "collections.defaultdict": lambda m, call: Table(site=call.where),
    "collections.OrderedDict": _dict,
    "asyncio.gather": lambda m, call: Collection(list(call.args), exact=False),
    **dict.fromkeys(("list", "tuple", "set", "frozenset", "sorted"), _listed),
}
