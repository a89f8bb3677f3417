"""Whether a history that meets its checks is a record of work."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise

from courtroom.analysis.casefile import Casefile
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.history.work import coding_commits, share_of
from courtroom.records.verdict import Evidence

_TOO_SOON = timedelta(minutes=2)  # After the last commit, to have been written since.
_STAGED_SHARE = 0.4
_FEWEST_GAPS = 5
_SEVERAL_STEPS = 7
_LARGEST_STEP = 0.3


@challenge("nominal", "history.commits", found=True)
def staged(case: Casefile, fact: Evidence) -> Remark | None:
    """Two fifths of the code came in commits made within two minutes of the one before."""
    pairs = pairwise(coding_commits(case))
    hurried = [work for last, work in pairs if work.commit.at - last.commit.at < _TOO_SOON]
    share = share_of(case, sum(work.size for work in hurried))
    if share < _STAGED_SHARE:
        return None
    text = f"Commits made within two minutes of the last hold {share:.0%} of the code, so it was split up once written."
    return Remark(text, f"commit:{hurried[0].commit.sha}")


@challenge("nominal", "history.sittings", "history.steady", found=True)
def dripped(case: Casefile, fact: Evidence) -> Remark | None:
    """Most commits follow the one before after exactly the same time."""
    coding = coding_commits(case)
    gaps = Counter(work.commit.at - last.commit.at for last, work in pairwise(coding))
    gap, count = gaps.most_common(1)[0]
    if not gap or count < max(_FEWEST_GAPS, gaps.total() / 2):
        return None
    text = (
        f"{count} of the {len(coding)} commits of code follow the last after the same time to the second, as by script."
    )
    return Remark(text, f"commit:{coding[1].commit.sha}")


@challenge("near_miss", "history.steady", found=False)
def small_but_few_steps(case: Casefile, fact: Evidence) -> Remark | None:
    """There are seven or more steps, and none holds over 30% of the code."""
    coding = coding_commits(case)
    if len(coding) < _SEVERAL_STEPS or (share := share_of(case, max(work.size for work in coding))) > _LARGEST_STEP:
        return None
    return Remark(f"The code still grew in {len(coding)} steps, none with more than {share:.0%} of it.", fact.location)
