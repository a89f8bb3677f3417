"""Asking until there is a usable answer, within bounds. A failure ends as a cause, never as an answer."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Lock
from typing import Any, Generic

from courtroom.bench.call import Caller, Form
from courtroom.bench.context import CONTEXT_VARIABLE, USUAL_REPLY
from courtroom.bench.faults import (
    BadReply,
    CallFault,
    KeyRefused,
    ModelMissing,
    NoRoomToThink,
    Overloaded,
    OverTheAccountsLimit,
    QuotaSpent,
    RateLimited,
    RequestRefused,
    SchemaMissed,
    ServerFault,
    ServerFrozen,
    SettingRefused,
    Stalled,
    TooLong,
)
from courtroom.bench.prompts import Prompt
from courtroom.bench.reply_text import finished_text, parsed
from courtroom.bench.trial import TRIAL, TrialReply
from courtroom.bench.turns import Turns
from courtroom.errors import BenchUnavailable
from courtroom.records.question import Answer
from courtroom.records.verdict import Usage

ATTEMPTS = 3
FAILURES_BEFORE_TRIAL = 2  # Questions, of three attempts each.
THINKING_ROOM = (4096, 16_384)  # Tokens beside the reply's, after thought has used up the limit once, and twice.
BACK_OFF_SECONDS = 0.5  # Doubled each time.
RATE_LIMIT_WAITS = 8  # These cost no attempt: a free tier meets its limit all the time.
LONGEST_WAIT_SECONDS = 120
ROLL_CALL = Prompt("Reply in one word.", "The court is in session.", "Are you there?")


@dataclass
class Outcome(Generic[Answer]):
    usage: Usage
    answer: Answer | None = None
    cause: str = ""  # Why there is no answer.


class Asker:
    """One model, for one run. It learns from the first calls how that model has to be asked."""

    def __init__(self, caller: Caller, turns: Turns, stop: Event, afterword: str) -> None:
        self._afterword = afterword
        self._caller, self._turns, self._stop = caller, turns, stop
        self._form = Form.SCHEMA
        self._thinking = 0
        self._has_answered = False
        self._failures = 0
        self._on_trial = Lock()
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
        with self._turns.take(case, self._stop):
            outcome = self._attempts(prompt, schema, shape, objection, reply_tokens)
            if outcome.answer is None:
                self._require_a_model_that_can_answer(outcome)
        return outcome

    def try_out(self) -> Outcome[TrialReply]:
        return self._attempts(TRIAL, TrialReply.model_json_schema(), TrialReply, lambda answer: "", USUAL_REPLY)

    def _attempts(
        self,
        prompt: Prompt,
        schema: dict[str, Any],
        shape: type[Answer],
        objection: Callable[[Answer], str],
        reply_tokens: int,
    ) -> Outcome[Answer]:
        outcome: Outcome[Answer] = Outcome(Usage())
        form, asked, server_faults = self._form, prompt, 0
        for attempt in range(ATTEMPTS):
            thinking = self._thinking
            try:
                outcome.answer = self._answer(asked, schema, shape, form, reply_tokens, outcome)
            except TooLong as fault:
                outcome.cause = f"{fault} Set {CONTEXT_VARIABLE} to fewer tokens."
                break
            except RequestRefused as fault:
                outcome.cause, form = str(fault), form.plainer
            except BadReply as fault:
                outcome.cause, asked = str(fault), prompt.after(str(fault))
                if isinstance(fault, NoRoomToThink):
                    more = next((room for room in THINKING_ROOM if room > thinking), thinking)
                    self._thinking = max(self._thinking, more)
                if isinstance(fault, SchemaMissed) and attempt:
                    form = Form.WORDS_ONLY  # The server would hold back a plain JSON reply in the same way.
            except Stalled as fault:
                outcome.cause = str(fault)
                self._roll_call(outcome, briefly=True)  # Now, since each further attempt would take as long.
            except ServerFault as fault:
                outcome.cause, server_faults = str(fault), server_faults + 1
                if attempt < ATTEMPTS - 1:
                    self._stop.wait(BACK_OFF_SECONDS * 2**attempt)
            else:
                self._form, self._has_answered = form, True  # Later calls need not be refused first.
                if not (problem := objection(outcome.answer)):
                    break
                asked = prompt.after(problem)
        if outcome.answer is None and server_faults:
            self._roll_call(outcome)
        return outcome

    def _answer(
        self,
        prompt: Prompt,
        schema: dict[str, Any],
        shape: type[Answer],
        form: Form,
        reply_tokens: int,
        outcome: Outcome[Answer],
    ) -> Answer:
        try:
            return parsed(self._call(prompt, schema, form, reply_tokens, outcome), shape)
        except SchemaMissed as fault:
            # The server is stricter than we are, and shows what it held back.
            try:
                return parsed(fault.reply, shape)
            except BadReply as ours:
                raise type(fault)(f"{fault} {ours}", fault.reply) from ours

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
            limits = self._caller.limits_for(prompt, reply_tokens, self._thinking)
            try:
                message = self._caller.call(prompt, schema, form, limits, self._stop, briefly)
            except SettingRefused:
                continue  # The caller now leaves it out. There are only a few, so this ends.
            except RateLimited as fault:
                self._pause(fault, waits)
                waits += 1
                continue
            except (ServerFrozen, KeyRefused, ModelMissing, QuotaSpent, OverTheAccountsLimit) as fault:
                raise self._adjourn(self._what_ends_the_run(fault)) from fault
            finally:
                outcome.usage += Usage(calls=1, seconds=time.monotonic() - started)
            if tokens := message.usage_metadata:
                outcome.usage += Usage(prompt_tokens=tokens["input_tokens"], reply_tokens=tokens["output_tokens"])
            return finished_text(message)

    def _what_ends_the_run(self, fault: CallFault) -> str:
        provider, model = self._caller.provider, self._caller.model
        match fault:
            case KeyRefused():
                return f"refuses us. {fault} Check {provider.key_variables[0]}."
            case ModelMissing():
                return f"has no model {model}. {fault} {provider.how_to_get(model)}"
            case QuotaSpent():
                return f"says that {fault} Wait until it is renewed, or raise it."
            case OverTheAccountsLimit():
                return f"refuses a request this large. {fault} Set {CONTEXT_VARIABLE} to 2,000 less than its limit."
        return f"is down. {fault} Check that it is running."

    def _pause(self, fault: RateLimited, waits: int) -> None:
        seconds = BACK_OFF_SECONDS * 2**waits if fault.seconds is None else fault.seconds
        if seconds > LONGEST_WAIT_SECONDS:
            raise self._adjourn(f"asks us to wait {seconds / 60:.0f} minutes. {fault}") from fault
        if waits == RATE_LIMIT_WAITS:
            state = "stays overloaded" if isinstance(fault, Overloaded) else "keeps limiting our requests"
            raise self._adjourn(f"{state}. {fault}") from fault
        self._turns.pause(seconds)

    def _roll_call(self, outcome: Outcome[Answer], briefly: bool = False) -> None:
        """Tell a server that is down, which stops the hearing, from one that fails on this prompt alone."""
        try:
            self._call(ROLL_CALL, {}, Form.WORDS_ONLY, USUAL_REPLY, outcome, briefly)
        except ServerFault as fault:
            raise self._adjourn(self._what_ends_the_run(fault)) from fault
        except (BadReply, RequestRefused):
            pass  # Even that shows that it is up.

    def _require_a_model_that_can_answer(self, failed: Outcome[Answer]) -> None:
        """Stop if the first questions all fail. The trial keeps one student's odd work from stopping a whole class."""
        with self._on_trial:
            self._failures += 1
            if self._has_answered or self._failures < FAILURES_BEFORE_TRIAL:
                return
            trial = self.try_out()
            failed.usage += trial.usage
            if trial.answer is None:
                raise self._adjourn(
                    f"gave no usable answer from {self._caller.model} to the first questions, nor to a simple one. "
                    f"{failed.cause} Mend that, or choose another model."
                )

    def _adjourn(self, what: str) -> BenchUnavailable:
        """Judges who are still waiting then stop at once, without finding out for themselves."""
        where = f"{self._caller.provider.title} at {self._caller.server.url}"
        self._down = f"{where} {what} {self._afterword}".rstrip()
        return BenchUnavailable(self._down)
