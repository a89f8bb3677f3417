"""Asking until there is a usable answer, within bounds. A failure ends as a cause, never as an answer."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Any, Generic

from pydantic import ValidationError

from courtroom.bench import fence
from courtroom.bench.call import Caller, Form, finished_text
from courtroom.bench.context import USUAL_REPLY
from courtroom.bench.faults import (
    BadReply,
    CallFault,
    KeyRefused,
    ModelMissing,
    RateLimited,
    RequestRefused,
    ServerFault,
    ServerFrozen,
    Stalled,
)
from courtroom.bench.prompts import Prompt
from courtroom.bench.turns import Turns
from courtroom.errors import BenchUnavailable
from courtroom.records.question import Answer
from courtroom.records.verdict import Usage

ATTEMPTS = 3
BACK_OFF_SECONDS = 0.5  # Doubled each time.
RATE_LIMIT_WAITS = 8  # These cost no attempt: a free tier meets its limit all the time.
LONGEST_WAIT_SECONDS = 120
ROLL_CALL = Prompt("Reply in one word.", "The court is in session.", "Are you there?")

_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>)?\s*(?:```(?:json)?(.*)```\s*\Z)?", re.DOTALL | re.IGNORECASE)


@dataclass
class Outcome(Generic[Answer]):
    usage: Usage
    answer: Answer | None = None
    cause: str = ""  # Why there is no answer.


class Asker:
    """One model, for one run."""

    def __init__(self, caller: Caller, turns: Turns, stop: Event) -> None:
        self._caller, self._turns, self._stop = caller, turns, stop
        self._form = Form.SCHEMA
        self._down = ""

    def ask(
        self,
        prompt: Prompt,
        schema: dict[str, Any],
        shape: type[Answer],
        objection: Callable[[Answer], str] = lambda answer: "",
        case: str | None = None,
        reply_tokens: int = USUAL_REPLY,
    ) -> Outcome[Answer]:
        """The last well-formed answer stands, even if `objection` still finds fault with it."""
        outcome: Outcome[Answer] = Outcome(Usage())
        with self._turns.take(case, self._stop):
            form, asked, server_faults = self._form, prompt, 0
            for attempt in range(ATTEMPTS):
                try:
                    outcome.answer = _parsed(self._call(asked, schema, form, reply_tokens, outcome), shape)
                except RequestRefused as fault:
                    outcome.cause, form = str(fault), Form(min(form + 1, Form.WORDS_ONLY))
                except BadReply as fault:
                    outcome.cause, asked = str(fault), prompt.after(str(fault))
                except Stalled as fault:
                    outcome.cause = str(fault)
                    self._roll_call(outcome, briefly=True)  # Now, since each further attempt would take as long.
                except ServerFault as fault:
                    outcome.cause, server_faults = str(fault), server_faults + 1
                    if attempt < ATTEMPTS - 1:
                        self._stop.wait(BACK_OFF_SECONDS * 2**attempt)
                else:
                    self._form = form  # Later calls need not be refused first.
                    if not (problem := objection(outcome.answer)):
                        break
                    asked = prompt.after(problem)
            if outcome.answer is None and server_faults:
                self._roll_call(outcome)
        return outcome

    def _call(
        self,
        prompt: Prompt,
        schema: dict[str, Any],
        form: Form,
        reply_tokens: int,
        outcome: Outcome[Answer],
        briefly: bool = False,
    ) -> str:
        waits = 0
        while True:
            self._turns.wait_out_pause(self._stop)
            if self._down:
                raise BenchUnavailable(self._down)
            started = time.monotonic()
            try:
                message = self._caller.call(prompt, schema, form, reply_tokens, self._stop, briefly)
            except RateLimited as fault:
                self._pause(fault, waits)
                waits += 1
                continue
            except ServerFrozen as fault:
                raise self._adjourn_as_down(fault) from fault
            except KeyRefused as fault:
                raise self._adjourn(f"refuses us. {fault} Check {self._caller.provider.key_variables[0]}.") from fault
            except ModelMissing as fault:
                fix = self._caller.provider.how_to_get(self._caller.model)
                raise self._adjourn(f"has no model {self._caller.model}. {fault} {fix}") from fault
            finally:
                outcome.usage += Usage(calls=1, seconds=time.monotonic() - started)
            if tokens := message.usage_metadata:
                outcome.usage += Usage(prompt_tokens=tokens["input_tokens"], reply_tokens=tokens["output_tokens"])
            return finished_text(message)

    def _pause(self, fault: RateLimited, waits: int) -> None:
        seconds = BACK_OFF_SECONDS * 2**waits if fault.seconds is None else fault.seconds
        if seconds > LONGEST_WAIT_SECONDS:
            raise self._adjourn(f"asks us to wait {seconds / 60:.0f} minutes. {fault}") from fault
        if waits == RATE_LIMIT_WAITS:
            raise self._adjourn(f"keeps limiting our requests. {fault}") from fault
        self._turns.pause(seconds)

    def _roll_call(self, outcome: Outcome[Answer], briefly: bool = False) -> None:
        """Tell a server that is down, which stops the hearing, from one that fails on this prompt alone."""
        try:
            self._call(ROLL_CALL, {}, Form.WORDS_ONLY, USUAL_REPLY, outcome, briefly)
        except ServerFault as fault:
            raise self._adjourn_as_down(fault) from fault
        except (BadReply, RequestRefused):
            pass  # Even that shows that it is up.

    def _adjourn_as_down(self, fault: CallFault) -> BenchUnavailable:
        return self._adjourn(f"is down. {fault} Check that it is running.")

    def _adjourn(self, what: str) -> BenchUnavailable:
        """Judges who are still waiting then stop at once, without finding out for themselves."""
        where = f"{self._caller.provider.title} at {self._caller.server.url}"
        self._down = f"{where} {what} Then run it again: the opinions given so far are kept."
        return BenchUnavailable(self._down)


def _parsed(text: str, shape: type[Answer]) -> Answer:
    # No JSON is fished out of prose, where it may be a quotation from the student.
    bare = _WRAPPING.sub(r"\1", fence.restored(text))
    try:
        return shape.model_validate_json(bare)
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise BadReply("The reply was not one JSON object.") from error
        raise BadReply(f"The reply's {first['loc'][0]} was not valid: {first['msg']}.") from error
