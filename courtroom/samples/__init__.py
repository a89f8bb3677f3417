"""Two submissions to try the court on. Their code is only ever read."""

from courtroom.samples.catalogue import SAMPLES, Sample
from courtroom.samples.repository import sample_repository

__all__ = ["SAMPLES", "Sample", "sample_repository"]
