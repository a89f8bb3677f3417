"""Whether a key was committed. Intake has already found and masked it."""

from courtroom.analysis.casefile import Casefile, code_excerpt
from courtroom.detectives.probe import GUESS, LIKELY, Finding, probe


@probe(
    "security.committed_secret",
    "A real key is committed",
    "Revoke the key, remove it from the repository and its history, and read it from the environment.",
    "SAFE_TOOLING",
)
def committed_secret(case: Casefile) -> Finding:
    """A file outside the tests holds a key in an issuer's format. Placeholders and earlier commits do not count."""
    secrets = case.submission.secrets
    if not secrets:
        return Finding(False, "No key was found in the files at this commit.", confidence=LIKELY)
    first = max(secrets, key=lambda secret: secret.certain)
    excerpt = code_excerpt(case.submission, first.path, first.line)
    if first.certain:
        return Finding(True, f"{first.kind} in {first.path}, masked here. It was not tried.", excerpt, LIKELY)
    return Finding(
        False, f"A value in {first.path} was masked in case it is a secret; it may be an example.", excerpt, GUESS
    )
