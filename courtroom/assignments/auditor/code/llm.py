"""Calls that ask a language model, and whether the answer is bound to a schema."""

import re
import sys

from courtroom.analysis.program.flow import calls_among, origins, receivers, strings_among
from courtroom.analysis.program.members import PLAIN_METHODS
from courtroom.analysis.program.trace import Call, Trace
from courtroom.analysis.program.values import Class, Const, Function, Instance, Table, Value

_CHAIN_METHODS = {"invoke", "ainvoke", "batch", "abatch", "stream", "astream", "predict", "apredict"}
_CLIENT_CALL = re.compile(
    r"(^|\.)(completions|messages|responses)\.(create|parse)\w*$|generate_content(_async)?$"
    r"|^google\.gen\w*ai\b.*\.send_message$"
    r"|^(ollama|cohere|mistralai)\b.*\.(chat|generate|complete|parse)$|^litellm\.a?completion$"
    r"|^(instructor|openai)\b.*\.create$|^pydantic_ai\b.*\.run(_sync)?$|\.(chat_completion|text_generation)$"
)
_ENDPOINT = re.compile(r"/chat/completions|/api/(chat|generate)|:generateContent|/v1/messages")
_NOT_A_MODEL = re.compile(
    r"Fake|Mock|StateGraph|prompts?\.|[pP]arser|[rR]etriever|vectorstore|\.tools\.|Runnable(Lambda|Par)"
)
_NEVER_ASKS = re.compile(r"lang(chain|graph|smith)|pydantic$|rich|loguru|structlog|streamlit|jinja2")
_PROMPT_WORDS = 8
_BINDINGS = ("with_structured_output", "bind_tools", "bind_functions")
_SCHEMA_OPTIONS = {"response_format", "response_model", "response_schema", "response_json_schema", "text_format"}
_SCHEMA_OPTIONS |= {"format", "output_type", "result_type", "tools", "functions", "guided_json", "json_schema"}


def model_calls(trace: Trace) -> list[Call]:
    return [call for call in trace.calls if asks_model(call)]


def once_each(calls: list[Call]) -> list[Call]:
    """A model that may come from several providers gives the same call once for each. Keep one, a bound one if any."""
    kept = {(call.where, call.frame): call for call in (*calls, *filter(schema_binding, calls))}
    return list(kept.values())


def asks_model(value: Value) -> bool:
    if not isinstance(value, Call):
        return False
    if value.method in _CHAIN_METHODS and value.receiver:
        return _is_model(value.receiver)
    if isinstance(value.callee, Call) and re.search(r"^langchain\S*\.Chat\w+$", value.name):  # Called like a function.
        return "prompts" not in value.name
    if value.method in ("post", "urlopen"):
        return any(_ENDPOINT.search(text) for text in strings_among(origins(*value.parts[:2])))
    if value.receiver is None or value.name:
        return bool(_CLIENT_CALL.search(value.name))
    return bool(_CLIENT_CALL.search(f"{value.receiver.key}.{value.method}"))


def may_ask_model(call: Call) -> bool:
    """Whether sentences are handed to a library or an object that is not known, or sent over the network."""
    package, dot, _ = call.name.partition(".")
    is_foreign = dot and package not in sys.stdlib_module_names and not _NEVER_ASKS.match(package)
    is_unknown = not call.name and call.callee.op == "member" and call.method not in PLAIN_METHODS
    if not (is_foreign or is_unknown) or isinstance(call.callee, Function | Class):
        return False
    return any(len(text.split()) >= _PROMPT_WORDS for text in strings_among(origins(*call.parts[1:])))


def _is_model(receiver: Value) -> bool:
    chain = receivers(receiver)
    if any(call.method == "compile" for call in calls_among(chain)) or isinstance(receiver, Function):
        return False
    roots = [one for one in chain if one.op in ("library", "input", "unknown") or isinstance(one, Instance)]
    return not roots or any(not _NOT_A_MODEL.search(root.name) for root in roots)


def schema_binding(call: Call) -> Call | None:
    """The call that ties this model call's answer to a schema."""
    for link in calls_among(receivers(call)):
        if link.method in _BINDINGS or (".prompts." not in link.name and _names_schema(link)):
            return link
    # A bound model may also arrive as an argument, as in `RunnableSequence(prompt, bound)` or `random.choice(pool)`.
    sources = origins(call.receiver, stop=asks_model) if call.receiver else []
    return next((one for one in calls_among(sources) if one.method in _BINDINGS), None)


def _names_schema(call: Call) -> bool:
    options = dict(call.keywords)
    for settings in (one for value in call.keywords.values() for one in value.options):
        if isinstance(settings, Table):
            options.update((str(key), value) for key, value in settings.entries.items())
        elif isinstance(settings, Call):
            options.update(settings.keywords)
    if call.method == "urlopen":  # The options are in the body of its request.
        bodies = (one for one in origins(*call.args) if isinstance(one, Table))
        options.update((str(key), value) for body in bodies for key, value in body.entries.items())
    return any(_is_schema(value) for name, value in options.items() if name in _SCHEMA_OPTIONS)


def _is_schema(value: Value) -> bool:
    """Plain JSON mode, `format="json"` or `{"type": "json_object"}`, binds to no schema."""
    return any(
        isinstance(one, Class)
        or (isinstance(one, Table) and bool({"properties", "json_schema", "parameters"} & one.entries.keys()))
        for one in origins(value, stop=lambda one: isinstance(one, Const | Instance))
    )


def bound_schemas(binding: Call) -> list[Class]:
    return [
        one for one in origins(*binding.parts[1:], stop=lambda one: isinstance(one, Instance)) if isinstance(one, Class)
    ]
