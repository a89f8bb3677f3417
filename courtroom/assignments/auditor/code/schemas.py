"""The student's data classes: which is the state, the evidence and the opinion, and what their fields declare."""

import re
from collections.abc import Iterable

from courtroom.analysis.program.flow import calls_among, origins
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import (
    Bound,
    Class,
    Collection,
    Const,
    Field,
    Function,
    Instance,
    Table,
    Value,
    function_of,
    number,
    string,
)

# The names of fields that hold evidence, opinions and a score.
EVIDENCE = re.compile(r"^(?!.*(error|cited|status|missing|count|ready|_ok)).*(evidence|finding|clue|observation)", re.I)
OPINIONS = re.compile(r"opinion|judge?ments?$|votes?$|reviews?$", re.IGNORECASE)
_PROSE = "explanation|summary|rationale|reason|justification|comment|note|text"
SCORE = re.compile(rf"(score|rating|grade)(?!s?_({_PROSE})s?$)|points$|^marks?$", re.IGNORECASE)
_AUTHOR = re.compile(r"^(judge|persona|role|reviewer|juror|author)(_?(name|role|id|type))?$")
_ARGUMENT = re.compile(r"argument|reason|rationale|justification|cited|citation|explanation")
_EVIDENCE_FIELDS = {"found", "confidence", "location", "rationale", "goal", "content", "source"}
_VALIDATES = re.compile(r"^(pydantic|annotated_types|typing)|Field$|Validator$|\.(Last|Ephemeral|Any|Untracked)Value$")
_UPPER_BOUNDS = {"le", "lt"}
_BOUNDING = ("Le", "Lt", "AfterValidator", "BeforeValidator")


def kind_of(cls: Class) -> str:
    """One of "Pydantic model", "TypedDict" and "dataclass". Empty for a plain class."""
    bases = " ".join(base.name for base in cls.foreign_bases)
    wrappers = " ".join(wrapper.name for one in cls.lineage for wrapper in one.wrappers)
    if re.search(r"pydantic\S*\.(Base|Root|Generic)|SQLModel", bases) or "pydantic.dataclasses" in wrappers:
        return "Pydantic model"
    if re.search(r"TypedDict|MessagesState|langgraph\S*State", bases):
        return "TypedDict"
    return "dataclass" if re.search(r"dataclass|\battrs?\.", wrappers) or "NamedTuple" in bases else ""


def is_pydantic(cls: Class) -> bool:
    return kind_of(cls) == "Pydantic model"


def as_class(value: Value | None) -> Class | None:
    """A class, also where it is written as `TypedDict("State", {...})`."""
    for option in value.options if value else ():
        if isinstance(option, Class):
            return option
        if isinstance(option, Call) and option.method == "TypedDict" and isinstance(table := option.argument(1), Table):
            fields = {str(key): Field(str(key), kind, None, option.where) for key, kind in table.entries.items()}
            return Class(option.where, string(option.args[0]) or "State", bases=(option.callee,), own_fields=fields)
    return None


def is_opinion(title: str, fields: Iterable[str]) -> bool:
    """One judge's scored view: it has a score, and an author or the name of an opinion."""
    names = list(fields)
    scored = any(SCORE.search(name) for name in names)
    if any(re.search(r"^final_|^(overall|total)_(score|rating|grade|points)|opinions", name) for name in names):
        return False
    if re.search(r"opinion$", title, re.IGNORECASE):
        return scored or any(map(_ARGUMENT.search, names))
    argued = any(map(_ARGUMENT.search, names)) and not {"found", "dissent", "dissent_summary"} & set(names)
    return scored and (any(map(_AUTHOR.search, names)) or (argued and not re.search("(?i)evidence|result", title)))


def is_evidence(title: str, fields: Iterable[str]) -> bool:
    names = set(fields)
    if is_opinion(title, names):
        return False
    return bool(re.search(r"(?i)(evidence|finding)(item|record|model)?$", title)) or (
        len(names & _EVIDENCE_FIELDS) >= 3 and bool(names & {"found", "confidence"})
    )


def mentioned_titles(annotation: Value) -> set[str]:
    """The classes that an annotation names, in quotation marks or ahead of their definition too."""
    names = (one.title if isinstance(one, Class) else string(one) or one.name for one in origins(annotation))
    return {word for name in names for word in re.findall(r"\w+", name)}


def reducer_of(field: Field) -> Value | None:
    for part in origins(field.annotation, stop=_is_container):
        if part.op == "item" and part.parts[0].name.endswith("Annotated"):
            arguments = part.parts[1]
            extras = arguments.items[1:] if isinstance(arguments, Collection) else []
            if reducer := next(filter(_is_reducer, extras), None):
                return reducer
    return None


def _is_container(annotation: Value) -> bool:
    """LangGraph does not look for a reducer in the type of its items."""
    name = annotation.parts[0].name if annotation.op == "item" else ""
    return name.rpartition(".")[2].lower() in ("list", "dict", "set", "sequence")


def _is_reducer(value: Value) -> bool:
    if isinstance(value, Function | Bound | Instance):
        return function_of(value) is not None or isinstance(value, Bound)
    if isinstance(value, Call):  # A channel that gathers, or a wrapper around a function.
        is_channel = value.method in ("BinaryOperatorAggregate", "Topic")
        return is_channel or (not _VALIDATES.search(value.name) and any(map(_is_reducer, value.parts[1:])))
    is_named = value.op in ("library", "member", "unread", "missing") or isinstance(value, Class)
    return is_named and not _VALIDATES.search(value.name)


def is_bounded(cls: Class, field: Field) -> bool:
    """Whether validation limits a number: by `Field(ge=, le=)`, a `Literal`, an enum or a validator."""
    declared = origins(field.annotation, field.default or Const(None))
    if any(_UPPER_BOUNDS & call.keywords.keys() or call.method in _BOUNDING for call in calls_among(declared)):
        return True
    if any(one.name.endswith(".Literal") or isinstance(one, Class) for one in declared):
        return True
    return has_validator(cls, field)


def scale_width(cls: Class) -> float | None:
    """How far apart two scores of an opinion can be, where `Field(ge=, le=)` says so."""
    scores = (field for name, field in cls.fields.items() if SCORE.search(name))
    declared = (one for field in scores for one in origins(field.annotation, field.default or Const(None)))
    for call in calls_among(declared):
        if top := number(call.keywords.get("le")):
            return top - (number(call.keywords.get("ge")) or 0)
    return None


def has_validator(cls: Class, field: Field) -> bool:
    methods = (one for owner in cls.lineage for one in owner.members.values() if isinstance(one, Function))
    validators = (one.definition.within("decorated_definition") for one in methods if one.has_wrapper("validator"))
    return any(site and re.search(rf"""["'.]{re.escape(field.name)}\b""", site.code) for site in validators)
