"""A class made of the sample submissions."""

from courtroom.docket.enrolment import Intake
from courtroom.samples import sample_repository
from courtroom.store.dockets import Entry


def sample_intake() -> Intake:
    """One stops halfway, so that there is something unscored to settle, and some similar code to look at."""
    strong, flawed = (str(sample_repository(name)) for name in ("strong", "flawed"))
    return Intake(
        [
            Entry(student="Strong sample", id="20261", repo=strong),
            Entry(student="Flawed sample", id="20262", repo=flawed),
            Entry(student="Unfinished sample", id="20263", repo=strong, commit="HEAD~4"),
        ]
    )
