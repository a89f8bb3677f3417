"""From what a model sent to a validated answer. Nothing is repaired on the way."""

import re

from langchain_core.messages import AIMessage
from pydantic import ValidationError

from courtroom.bench import fence
from courtroom.bench.faults import BROKE_OFF, CUT_OFF, REFUSED, BadReply, NoRoomToThink, ServerFault
from courtroom.records.question import Answer

# Some chat templates write the opening tag themselves, so the reply has only the closing one.
_THOUGHT = re.compile(r"\A(?!\s*[{`]).*?</think>|\A\s*<think>.*", re.DOTALL | re.IGNORECASE)
_CODE_BLOCK = re.compile(r"\A\s*```(?:json)?(.*)```\s*\Z", re.DOTALL | re.IGNORECASE)


def finished_text(message: AIMessage) -> str:
    """The raw text of a reply that ran to its end. LangChain's parsers would quietly repair one that did not."""
    metadata = message.response_metadata
    reason = str(metadata.get("done_reason") or metadata.get("finish_reason") or "").lower()
    if message.additional_kwargs.get("refusal") or (metadata.get("prompt_feedback") or {}).get("block_reason"):
        raise BadReply(REFUSED)
    if not reason:
        raise ServerFault(BROKE_OFF)
    text = _THOUGHT.sub("", message.text)
    if reason in ("length", "max_tokens"):
        went_on_thought = not text or text != message.text or _shows_thought(message)
        raise NoRoomToThink(CUT_OFF) if went_on_thought else BadReply(CUT_OFF)
    if reason not in ("stop", "eos"):
        raise BadReply(f"The model refused to answer ({reason}).")
    if not text.strip():
        raise NoRoomToThink("The reply was empty.")  # As from a model that was told not to think, and must.
    return text


def parsed(text: str, shape: type[Answer]) -> Answer:
    # No JSON is fished out of prose, where it may be a quotation from the student.
    bare = _CODE_BLOCK.sub(r"\1", fence.restored(text))
    try:
        return shape.model_validate_json(bare)
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise BadReply("The reply was not one JSON object.") from error
        place = ".".join(map(str, first["loc"]))
        raise BadReply(f"The reply's {place} was not valid: {first['msg']}.") from error


def _shows_thought(message: AIMessage) -> bool:
    tokens = message.usage_metadata.get("output_token_details", {}) if message.usage_metadata else {}
    return bool(message.additional_kwargs.get("reasoning_content") or tokens.get("reasoning"))
