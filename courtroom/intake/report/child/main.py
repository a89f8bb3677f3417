"""What the reader answers to a request."""

import json
from importlib import import_module
from typing import Any

from courtroom.processes.child import answer_requests

from .limits import Refused
from .stages import SOUGHT


def serve(stages: str) -> None:
    SOUGHT.update(json.loads(stages))
    answer_requests(_answer)


def _answer(task: str, *arguments: object) -> dict[str, Any]:
    module, function = task.split(".")
    try:
        return {"result": getattr(import_module(f".{module}", __package__), function)(*arguments)}
    except Refused as refusal:
        return {"refused": str(refusal)}
    except Exception as error:
        return {"refused": f"the reader failed on it ({type(error).__name__}: {error})"}
