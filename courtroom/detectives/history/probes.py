"""Facts about the commit history."""

import re
from collections.abc import Callable
from functools import wraps

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.detectives.history.work import Work, coding_commits, share_of, work_log
from courtroom.detectives.probe import LIKELY, Finding, Probe, probe
from courtroom.records.exhibit import Timeline, TimelineCommit
from courtroom.text import counted, shorten

_TIMELINE_COMMITS = 500
_AS_YOU_GO = "Commit each working step as you go, in every sitting, not once the work is done."
_FILE_NAME = re.compile(r"(?<![\w/-])[\w/-]+\.[a-z]{2,5}\b")
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        "add added adding again all an and another bug bugs change changed changes chore code commit create created "
        "done edit edited feat file files final first fix fixed fixes fixing for in initial last latest made minor "
        "misc modified more new of push second small some stuff test the things third to update updated updates "
        "updating upload version via wip work",
    )
)


def needs_history(find: Callable[[Casefile], Finding]) -> Callable[[Casefile], Finding]:
    @wraps(find)
    def guarded(case: Casefile) -> Finding:
        return Finding(None, "The history was not handed in.") if case.submission.commits is None else find(case)

    return guarded


def _is_vague(subject: str) -> bool:
    """A git host's own "Update graph.py" only names the file."""
    words = set(re.findall(r"[^\W\d_]{2,}", _FILE_NAME.sub(" ", subject.lower()))) - _EMPTY_WORDS
    is_unspaced_script = any(len(word) > 3 and word[0] >= "\u2e80" for word in words)
    return len(words) + bool(_FILE_NAME.search(subject)) < 2 and not is_unspaced_script


def cite(*works: Work) -> Excerpt:
    if not works:
        return Excerpt()
    lines = (f"{work.commit.sha[:7]} {work.commit.at:%Y-%m-%d %H:%M} {shorten(work.subject, 80)}" for work in works[:6])
    return Excerpt(f"commit:{works[0].commit.sha}", "\n".join(lines))


def commits_probe(stage_of: Callable[[Casefile, Work], str]) -> Probe:
    """`stage_of` names a commit's row in the timeline."""
    find = wraps(_commits)(lambda case: _commits(case, stage_of))
    return Probe(
        "history.commits", "More than three commits change the code", _AS_YOU_GO, needs_history(find), "HISTORY"
    )


def _commits(case: Casefile, stage_of: Callable[[Casefile, Work], str]) -> Finding:
    """More than three commits each add five or more lines of source. Merges, tests and documents do not count."""
    log, coding = work_log(case), coding_commits(case)
    timeline = tuple(
        TimelineCommit(
            sha=work.commit.sha,
            subject=shorten(work.subject, 120),
            at=work.commit.at,
            files=len(work.commit.added_lines),
            stage=stage_of(case, work),
        )
        for work in log[-_TIMELINE_COMMITS:]
    )
    tally = f"Of {counted(len(log), 'commit')}, {len(coding) or 'none'} added five lines of code or more"
    rationale = f"{tally}; the check asks for 4."
    return Finding(len(coding) > 3, rationale, cite(*(coding or log)), exhibit=Timeline(commits=timeline))


commits = commits_probe(lambda case, work: "code" if work.lines else "")


@probe("history.single_upload", "All the code came in one commit", _AS_YOU_GO, "HISTORY")
@needs_history
def single_upload(case: Casefile) -> Finding:
    """At most one commit adds code."""
    coding = coding_commits(case)
    return Finding(len(coding) <= 1, f"The code arrives in {counted(len(coding), 'commit')}.", cite(*coding[:1]))


@probe(
    "history.bulk_upload",
    "Most of the code arrived in one commit",
    _AS_YOU_GO,
    "HISTORY",
)
@needs_history
def bulk_upload(case: Casefile) -> Finding:
    """One commit holds over half of all the source lines ever added."""
    largest = max(coding_commits(case), key=lambda work: work.size, default=None)
    if largest is None:
        return Finding(False, "No commit adds code.")
    share = share_of(case, largest.size)
    rationale = f"The largest commit adds {largest.size:,} lines, {share:.1%} of all the code added; the limit is half."
    return Finding(share > 1 / 2, rationale, cite(largest))


@probe(
    "history.sittings",
    "The code was committed over three or more sittings",
    _AS_YOU_GO,
    "HISTORY",
)
@needs_history
def sittings(case: Casefile) -> Finding:
    """Code was committed in three or more runs of commits, each over an hour after the last."""
    firsts = {work.sitting: work for work in reversed(coding_commits(case))}
    rationale = (
        f"The code was committed in {counted(len(firsts), 'sitting')}; the check asks for 3, over an hour apart."
    )
    return Finding(len(firsts) >= 3, rationale, cite(*reversed(firsts.values())), LIKELY)


@probe(
    "history.burst",
    "Most of the code was committed within minutes",
    _AS_YOU_GO,
    "HISTORY",
)
@needs_history
def burst(case: Casefile) -> Finding:
    """Two thirds of all the source lines ever added fall within one quarter of an hour."""
    coding, best, start, lines = coding_commits(case), (0, 0, 0), 0, 0
    if not coding:
        return Finding(False, "No commit adds code.")
    for end, work in enumerate(coding):
        lines += work.size
        while (work.commit.at - coding[start].commit.at).total_seconds() > 15 * 60:
            lines -= coding[start].size
            start += 1
        best = max(best, (lines, start, end + 1))
    share = share_of(case, best[0])
    rationale = f"The busiest quarter of an hour holds {share:.1%} of all the code added; the limit is two thirds."
    return Finding(share >= 2 / 3, rationale, cite(*coding[best[1] : best[2]]), LIKELY)


@probe(
    "history.steady",
    "The code grew in many small steps",
    _AS_YOU_GO,
    "HISTORY",
)
@needs_history
def steady(case: Casefile) -> Finding:
    """Ten or more commits change the code, and none holds over a quarter of it."""
    coding = coding_commits(case)
    largest = max(coding, key=lambda work: work.size, default=None)
    if largest is None:
        return Finding(False, "No commit adds code.")
    share = share_of(case, largest.size)
    growth = f"The code grew in {counted(len(coding), 'commit')}, the largest holding {share:.1%} of it"
    is_steady = len(coding) >= 10 and share <= 1 / 4
    return Finding(is_steady, f"{growth}; the check asks for 10, with none over 25%.", cite(largest))


@probe(
    "history.messages",
    "Commit messages say what changed",
    "Say in each message what changed and where, not only 'update' or 'fix'.",
    "HISTORY",
)
@needs_history
def messages(case: Casefile) -> Finding:
    """Three in four of the commits that change code have a subject of their own, with two or more telling words."""
    coding, seen, vague = coding_commits(case), set(), []
    for work in coding:
        if work.subject in seen or _is_vague(work.subject):
            vague.append(work)
        seen.add(work.subject)
    if not coding:
        return Finding(False, "No commit adds code.", confidence=LIKELY)
    specific = len(vague) <= len(coding) / 4
    tally = f"Of {counted(len(coding), 'commit')} of code, {len(vague) or 'none'} had a vague or repeated message"
    return Finding(specific, f"{tally}; the limit is a quarter.", cite(*(coding if specific else vague)), LIKELY)
