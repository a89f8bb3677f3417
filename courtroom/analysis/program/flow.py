"""Following a value back to what it was made from."""

from collections.abc import Callable, Iterable, Iterator

from courtroom.analysis.program.source import text_of
from courtroom.analysis.program.trace import Call, Guard
from courtroom.analysis.program.values import Choice, Collection, Const, Value, string

MOST_ORIGINS = 4000
MOST_PIECES = 200
_NEGATIONS = ("not in", "!=", "is not")


def origins(*values: Value, control: bool = False, stop: Callable[[Value], object] | None = None) -> list[Value]:
    """The values and all that flows into them, the nearest first.

    `control` adds the conditions that chose between values. Nothing is followed beyond a value that `stop` accepts.
    """
    found = list(dict.fromkeys(values))
    known = set(found)
    for value in found:
        if len(found) > MOST_ORIGINS:
            break
        if stop and stop(value):
            continue
        for source in (*value.ingredients(), *value.tests) if control else value.ingredients():
            if source not in known:
                known.add(source)
                found.append(source)
    return found


def calls_among(values: Iterable[Value]) -> Iterator[Call]:
    return (value for value in values if isinstance(value, Call))


def strings_among(values: Iterable[Value]) -> Iterator[str]:
    return (held for value in values if (held := string(value)) is not None)


def receivers(value: Value) -> list[Value]:
    """A value and those that it was got from by method calls, attributes and pipes: `a` for `(a.b() | c).d()`."""
    found = [value]
    for one in found:
        if len(found) > MOST_PIECES:
            break
        is_whole = one.op in ("", "|", "element") or (isinstance(one, Call) and one.method == "pipe")
        sources = one.parts if is_whole else one.parts[:1] if one.op in ("call", "member", "item") else ()
        found.extend(source for source in sources if source not in found)
    return found


def template(value: Value, hole: str = "…") -> str:
    """A string, or the words of a list, with a mark for each part that is not known."""
    pieces, pending = [], [value]
    for _ in range(MOST_PIECES):
        if not pending:
            break
        one = pending.pop()
        if isinstance(one, Const):
            pieces.append(str(one.value))
        elif one.op == "text":
            pending.extend(reversed(one.parts))
        elif isinstance(one, Collection):
            pending.extend(part for each in reversed(one.items) for part in (Const(" "), each))
        else:
            pieces.append(hole)
    return "".join(pieces).strip()


def affirmed(guard: Guard) -> list[Value]:
    """The tests that are so under a guard, once negations are taken out: `a` alone after `if not a or b: return`."""
    found, pending = [], [(guard.test, guard.holds)]
    for _ in range(MOST_PIECES):
        if not pending:
            break
        test, holds = pending.pop()
        if test.op == "not":
            pending.append((test.parts[0], not holds))
        elif _connective(test) == ("and" if holds else "or"):
            pending.extend((part, holds) for part in test.parts)
        elif holds != (test.op in _NEGATIONS):
            found.append(test)
    return found


def _connective(test: Value) -> str:
    site = test.site if isinstance(test, Choice) else None
    return text_of(site.node.child_by_field_name("operator")) if site else ""
