"""The settings that a program loads from JSON, YAML and TOML files of the submission."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from courtroom.analysis.program.flow import calls_among, origins, receivers, strings_among
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import UNKNOWN, Collection, Const, Table, Value

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

LOADERS = ("json.load", "json.loads", "yaml.load", "yaml.safe_load", "tomllib.load", "tomllib.loads", "toml.load")
LONGEST_FILE = 40_000
MOST_VALUES = 300
_DATA_FILE = re.compile(r"[\w./-]+\.(json|ya?ml|toml)")
_OPENS = ("open", "read_text", "read_bytes")


def loaded(m: Machine, call: Call) -> Value | None:
    """What a loader returns, if it is given one file of the submission that is not an input."""
    opening = next((one for one in calls_among(receivers(call.argument(0) or call)) if one.method in _OPENS), None)
    sources = origins(opening) if opening else []
    names = {text for text in strings_among(sources) if _DATA_FILE.fullmatch(text)}
    if len(names) != 1 or any(one.op == "input" or one.name.startswith("tempfile") for one in sources):
        return None
    path = next(iter(m.layout.files_ending(names.pop())), None)
    if path is None or any(word in path.lower() for word in m.inputs):
        return None
    if len(text := m.layout.submission.texts[path]) > LONGEST_FILE:
        return None
    return _value(_parsed(path, text), call.where, iter(range(1, MOST_VALUES)))


def _parsed(path: str, text: str) -> object:
    import yaml

    try:
        if path.endswith(".json"):
            return json.loads(text)
        return tomllib.loads(text) if path.endswith(".toml") else yaml.safe_load(text)
    except (ValueError, RecursionError, yaml.YAMLError):
        return None


def _value(data: object, site: Site, allowance: Iterator[int]) -> Value:
    """The allowance ends a YAML file whose aliases repeat without end."""
    if not next(allowance, 0):
        return UNKNOWN
    if isinstance(data, dict):
        return Table({str(key): _value(one, site, allowance) for key, one in data.items()}, site=site)
    if isinstance(data, list):
        return Collection([_value(one, site, allowance) for one in data])
    # A switch is there to be set either way.
    return Const(data, site) if isinstance(data, str | int | float) and not isinstance(data, bool) else UNKNOWN
