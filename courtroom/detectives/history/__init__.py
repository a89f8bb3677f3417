"""What the commits show of how the work was done."""

from courtroom.detectives.history import probes

PROBES = (
    probes.commits_probe(lambda case, work: "code" if work.lines else ""),
    probes.single_upload,
    probes.bulk_upload,
    probes.burst,
    probes.sittings,
    probes.steady,
    probes.messages,
)
