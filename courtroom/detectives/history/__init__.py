"""What the commits show of how the work was done."""

from courtroom.detectives.history import probes

PROBES = (
    probes.commits,
    probes.single_upload,
    probes.bulk_upload,
    probes.burst,
    probes.progression,
    probes.sittings,
    probes.steady,
    probes.messages,
)
