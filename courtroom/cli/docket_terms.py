"""The class that `courtroom docket` works on. Only an option that is given changes a class that it knows."""

from argparse import Namespace
from threading import Event

from courtroom.bench.choice import bench_from_environment, choose_bench
from courtroom.bench.context import CONTEXT_VARIABLE, context_from_environment
from courtroom.cli.console import bench_name, checked_rubric, say, say_bench
from courtroom.docket.enrolment import Intake
from courtroom.docket.origin import earlier_docket, rubric_digest
from courtroom.docket.regrade import regrade
from courtroom.errors import CourtroomError
from courtroom.intake.checkout import check_source
from courtroom.intake.links import locate
from courtroom.records.bench_kind import BenchKind
from courtroom.records.request import Access
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store
from courtroom.store.classes import Docket, LatePolicy, Origin, Terms
from courtroom.text import counted


def open_or_resume(store: Store, options: Namespace, intake: Intake) -> str:
    rubric = checked_rubric(options.rubric)
    origin = Origin(
        roster=str(options.roster.resolve()), out=str(options.out.resolve()), rubric_digest=rubric_digest(rubric)
    )
    if docket := earlier_docket(store, origin, [intake.storable(entry) for entry in intake.entries]):
        _resume(store, docket, options, origin, rubric)
        return docket.id
    bench = _new_bench(options.judges, options.model, options.vision_model)
    terms = Terms(name=options.roster.stem, bench=bench, origin=origin)
    return store.dockets.open(_with_deadline_and_starter(terms, options), rubric)


def _resume(store: Store, docket: Docket, options: Namespace, origin: Origin, given: Rubric) -> None:
    before, kept_rubric = docket.terms, store.dockets.rubric(docket.id)
    assert before.origin
    say(f"Going on with the class {before.name}, begun on {docket.opened_at.astimezone():%Y-%m-%d}.")
    if options.rubric:
        rubric = _last_edited(given, kept_rubric, before.origin.rubric_digest)
    else:
        say(f"Kept the rubric: {kept_rubric.name}. Give --rubric for another, or to take in an edited file.")
        rubric, origin = kept_rubric, origin.model_copy(update={"rubric_digest": before.origin.rubric_digest})
    bench = _bench(options, before.bench)
    terms = before.model_copy(update={"name": options.roster.stem, "bench": bench, "origin": origin})
    terms = _with_deadline_and_starter(terms, options)
    with store.database.transaction():
        store.dockets.require_idle(docket.id)
        if (rubric, bench) != (kept_rubric, before.bench):
            say(f"The rubric or the bench has changed, so everyone is judged again. {_fate(rubric, kept_rubric)}")
            regrade(store, docket.id, rubric, bench)
        store.dockets.amend(docket.id, terms, rubric)


def _fate(rubric: Rubric, earlier: Rubric) -> str:
    if rubric.identity == earlier.identity:
        return "Your corrections are kept."
    return (
        f"{rubric.name} is another rubric than {earlier.name}, so your corrections do not count under it. They come "
        f'back with that one. If this is an edit of it, put "rubric_id": "{earlier.identity}" in its rubric_metadata.'
    )


def _last_edited(given: Rubric, kept: Rubric, digest_last_given: str) -> Rubric:
    """Repeating a command must not undo what was done on the dashboard since."""
    if given != kept and rubric_digest(kept) != digest_last_given:
        if rubric_digest(given) == digest_last_given:
            say(f"Kept the rubric as it was changed on the dashboard: {kept.name}. The one given has not changed.")
            return kept
        say("The rubric given has changed, and replaces the one that was set on the dashboard.")
    return given


def _bench(options: Namespace, kept: BenchChoice) -> BenchChoice:
    """One that stays as it was is not contacted, since there may be nothing to ask it."""
    if options.judges not in (None, kept.kind):
        return _new_bench(options.judges, options.model, options.vision_model)
    model = options.model or kept.model
    vision_model = kept.vision_model if options.vision_model is None else options.vision_model or None
    is_same = (model, vision_model) == (kept.model, kept.vision_model)
    if kept.kind != "rules" and (context := context_from_environment()) not in (None, kept.context_tokens):
        kept = kept.model_copy(update={"context_tokens": context})
        say(f"The model's context is now {context:,} tokens ({CONTEXT_VARIABLE}).")
    # A model bench with a note was never chosen by name, and may not leave this machine until it is.
    is_chosen = kept.kind != "rules" and not kept.note
    gains_consent = options.judges not in (None, "rules") and not is_chosen
    if options.judges == "rules" or (is_same and not gains_consent):
        say(f"Kept the bench: {bench_name(kept)}.")
        return kept
    return _new_bench(kept.kind if is_chosen else options.judges, model, vision_model)


def _new_bench(kind: BenchKind | None, model: str | None, vision_model: str | None) -> BenchChoice:
    bench = choose_bench(kind, model, vision_model)
    if not (bench.note or kind or bench_from_environment()):
        # The note keeps a later run from following OLLAMA_HOST to another machine.
        bench = bench.model_copy(update={"note": "Only a model was named, so the local Ollama sits."})
    say_bench(bench)
    return bench


def _with_deadline_and_starter(terms: Terms, options: Namespace) -> Terms:
    deadline = None if options.no_deadline else options.deadline or terms.deadline
    if deadline:
        lead = "Deadline" if options.deadline else "Kept the deadline (--no-deadline drops it)"
        say(f"{lead}: {deadline.astimezone():%Y-%m-%d %H:%M %Z}. Commit dates can be backdated.")
    starter = None if options.no_starter else terms.starter
    if options.starter:
        starter, logins = locate(options.starter)
        if starter != terms.starter:  # A slip here must not set every verdict aside.
            check_source(starter, Access(logins), Event())
    elif starter:
        say(f"Kept the starter (--no-starter drops it): {starter}")
    return terms.model_copy(update={"deadline": deadline, "starter": starter, "late": _late_policy(terms, options)})


def _late_policy(terms: Terms, options: Namespace) -> LatePolicy | None:
    percent, days, kept = options.late_penalty, options.late_days, terms.late
    if days == 0 or (kept is None and percent is None and days is None):
        return None
    if kept is None and (percent is None or days is None):
        raise CourtroomError("A late policy needs both --late-penalty and --late-days.")
    given = {name: value for name, value in (("percent", percent), ("days", days)) if value is not None}
    policy = LatePolicy.model_validate((kept.model_dump() if kept else {}) | given)
    lead = "Late work" if given else "Kept the late policy (--late-days 0 drops it)"
    say(f"{lead}: {policy.percent:g}% of full marks for each day begun, for up to {counted(policy.days, 'day')}.")
    return policy
