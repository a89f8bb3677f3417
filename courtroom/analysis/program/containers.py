"""Methods of lists, dicts and strings."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from courtroom.analysis.program.members import as_collection, element, extend, fill_entry, item, store
from courtroom.analysis.program.operators import LONGEST_TEXT, text, update
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import MOST_ITEMS, NONE, Collection, Const, Opaque, Table, Value, string

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

_PURE_STRING_METHODS = frozenset(
    {"lower", "upper", "title", "capitalize", "casefold", "strip", "lstrip", "rstrip", "replace"}
    | {"removeprefix", "removesuffix", "startswith", "endswith", "split"}
)
_PLACEHOLDER = re.compile(r"\{(\w*)(?:[!:][^{}]*)?\}")
LONGEST_REPLACEMENT = 100


def method_result(m: Machine, receiver: Value, call: Call) -> Value | None:
    if isinstance(receiver, Collection):
        return _list_method(m, receiver, call)
    if isinstance(receiver, Table):
        return _dict_method(m, receiver, call)
    if (held := string(receiver)) is not None:
        return _string_method(held, receiver, call)
    if call.method in ("append", "extend") and call.args and isinstance(receiver, Opaque):
        _grow_unknown(m, receiver, call)
    elif call.method == "update" and isinstance(entries := call.argument(0), Table):
        fill_entry(receiver, entries)
    return None


def _grow_unknown(m: Machine, receiver: Opaque, call: Call) -> None:
    """Remember what is appended to a list that is not known, such as one in a defaultdict or in the input."""
    if len(receiver.parts) < MOST_ITEMS and receiver.op in ("item", "member", "element"):
        fill_entry(receiver, Collection([call.args[0]], exact=False))
        receiver.parts += (call.args[0],)


def _list_method(m: Machine, receiver: Collection, call: Call) -> Value | None:
    if call.method in ("append", "add", "insert") and call.args:
        extend(m, receiver, [call.args[-1]])
    elif call.method in ("extend", "update") and call.args:
        more = as_collection(call.args[0])
        extend(m, receiver, more.items, more.exact)
    elif call.method in ("pop", "remove", "discard", "clear", "sort", "reverse"):
        receiver.exact = False
        return element(receiver)
    elif call.method == "copy":
        return Collection(list(receiver.items), receiver.exact, m.frame.branch, receiver.tests)
    else:
        return None
    return NONE


def _dict_method(m: Machine, receiver: Table, call: Call) -> Value | None:
    method, key = call.method, call.argument(0)
    if method in ("get", "pop") and key:
        return item(m, receiver, key, call.where, call.argument(1) or NONE)
    if method == "setdefault" and key:
        store(m, receiver, key, call.argument(1) or NONE, call.where)
        return item(m, receiver, key, call.where)
    if method == "update":
        update(receiver, key or Table(dict(call.keywords.items())))
        return NONE
    if method == "copy":
        return Table(dict(receiver.entries), list(receiver.others), call.where)
    pairs = receiver.pairs()
    if method in ("keys", "values", "items") and pairs:
        views = {"keys": [k for k, _ in pairs], "values": [v for _, v in pairs]}
        return Collection(views.get(method) or [Collection(list(pair)) for pair in pairs], exact=not receiver.others)
    return None


def _string_method(held: str, receiver: Value, call: Call) -> Value | None:
    if call.method == "format":
        return text(_filled(held, receiver, call), call.where)
    if call.method == "join" and call.args:
        pieces = as_collection(call.args[0])
        joined = tuple(part for piece in pieces.items for part in (receiver, piece))[1:]
        return text(joined, call.where) if pieces.exact and joined else Opaque("text", (pieces,), call.where)
    args = [one for arg in call.args if (one := string(arg)) is not None and len(one) < LONGEST_REPLACEMENT]
    if call.method not in _PURE_STRING_METHODS or len(args) < len(call.args) or len(held) > LONGEST_TEXT:
        return None
    try:
        result = getattr(held, call.method)(*args)
    except (TypeError, ValueError):
        return None
    if isinstance(result, list):
        return Collection([Const(word, receiver.site) for word in result[:MOST_ITEMS]], len(result) <= MOST_ITEMS)
    return Const(result, receiver.site)


def _filled(template: str, receiver: Value, call: Call) -> list[Value]:
    parts: list[Value] = []
    positional = iter(call.args)
    for index, piece in enumerate(_PLACEHOLDER.split(template)):
        if index % 2 == 0:
            parts.append(Const(piece, receiver.site))
        else:
            parts.append(call.keywords.get(piece) or next(positional, None) or call.keywords.get("**") or call.callee)
    return parts
