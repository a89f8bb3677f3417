"""Finding and masking secrets, before any text goes further.

Only detect-secrets' patterns are used, never its verification, which would send a key to its issuer.
"""

import re
from collections.abc import Iterator

from detect_secrets.filters.heuristic import is_sequential_string
from detect_secrets.plugins.aws import AWSKeyDetector
from detect_secrets.plugins.azure_storage_key import AzureStorageKeyDetector
from detect_secrets.plugins.basic_auth import BasicAuthDetector
from detect_secrets.plugins.github_token import GitHubTokenDetector
from detect_secrets.plugins.gitlab_token import GitLabTokenDetector
from detect_secrets.plugins.high_entropy_strings import Base64HighEntropyString
from detect_secrets.plugins.pypi_token import PypiTokenDetector
from detect_secrets.plugins.sendgrid import SendGridDetector
from detect_secrets.plugins.slack import SlackDetector
from detect_secrets.plugins.stripe import StripeDetector

from courtroom.records.file_kinds import is_test
from courtroom.records.submission import Secret

MASK = "[secret]"

# Each with the words that any match holds, since looking for those is far quicker than the patterns.
_ISSUERS = (
    (AWSKeyDetector, ("AKIA", "ASIA")),
    (AzureStorageKeyDetector, ("AccountKey=",)),
    (GitHubTokenDetector, ("ghp_", "gho_", "ghu_", "ghs_", "ghr_")),
    (GitLabTokenDetector, ("glpat-", "gldt-", "glrt-")),
    (PypiTokenDetector, ("pypi-AgE",)),
    (SendGridDetector, ("SG.",)),
    (SlackDetector, ("xox", "hooks.slack.com")),
    (StripeDetector, ("k_live_",)),
)
# What stands between the lines of a key that is written as a string in code, or in a notebook's JSON.
_GAP = r"""(?:[\s"',+]|\\+[nr"]?)*+"""
_PRIVATE_KEY = (
    rf"""-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:{_GAP}[\w-]+: [^\n\\"']*)*+"""
    rf"(?:{_GAP}[A-Za-z0-9+/=]{{40,}})++(?:(?:{_GAP}[A-Za-z0-9+/=]++){{1,2}}(?={_GAP}-----END))?"
)
_SYNTAX = re.compile(r"""\\+[nr"\n]|["',\n]""")  # Left in place, so that the code or JSON still parses.
# The keys that students hold most, which detect-secrets does not know.
_MODEL_KEYS = {
    "Groq key": re.compile(r"gsk_[A-Za-z0-9]{40,}"),
    "Google API key": re.compile(r"AIza[\w-]{35}"),
    "Model provider's key": re.compile(
        r"sk-(?:(?<![\w-]sk-)|(?<=\\[nt]sk-))(?:[a-z0-9]{2,8}-){0,2}(?=[\w-]*\d)[\w-]{32,}"
    ),
    "LangSmith key": re.compile(r"lsv2_(?:pt|sk)_\w{32,}"),
    "Hugging Face token": re.compile(r"hf_(?:(?<!\whf_)|(?<=\\[nt]hf_))[A-Za-z0-9]{34,}"),
    "GitHub token": re.compile(r"github_pat_\w{60,}"),
    "Private key": re.compile(_PRIVATE_KEY),
}
# Matched against lower-case text, which is much quicker than ignoring case.
_ASSIGNED = re.compile(
    r"""(?P<name>key|secret|token|passw(?:or)?d)\\?["']?(?: ?: ?str)? *(?:=(?!=)|:|,(?= *\\?["'])) *"""
    r"""(?P<quote>\\?["'])?(?P<value>[\w+/=.!@#%^&*-]{8,})(?![\w(\[])"""
)
_PLACEHOLDER = re.compile(r"your|example|placeholder|dummy|fake|change.?me|x{5}|\.\.\.|\*{3}|0{8}|123456|abcdef", re.I)
_RANDOM_BITS = 3.3  # Per character. Words and repeated characters fall below it.
_entropy = Base64HighEntropyString().calculate_shannon_entropy


def mask(text: str, path: str = "") -> tuple[str, list[Secret]]:
    """The text with each secret replaced and its lines unmoved, and where the secrets were."""
    pieces, found, done, line = [], [], 0, 1
    for start, end, kind, has_issuer in sorted(_matches(text), key=lambda match: (match[0], not match[3])):
        if start >= done:
            line += text.count("\n", done, start)
            found.append(Secret(path=path, line=line, kind=kind, certain=has_issuer and not is_test(path)))
            pieces += [text[done:start], MASK]
        if end > done:
            kept = "".join(_SYNTAX.findall(text, max(start, done), end))
            pieces.append(kept)
            done, line = end, line + kept.count("\n")
    return "".join([*pieces, text[done:]]), found


def _matches(text: str) -> Iterator[tuple[int, int, str, bool]]:
    patterns = list(_MODEL_KEYS.items())
    for detector, marks in _ISSUERS:
        if any(mark in text for mark in marks):
            patterns += [(str(detector.secret_type), pattern) for pattern in detector.denylist]
    for kind, pattern in patterns:
        for match in pattern.finditer(text):
            if _looks_random(key := match[0].rstrip("\"', \n")):
                yield match.start(), match.start() + len(key), kind, True
    for match in BasicAuthDetector.denylist[0].finditer(text):
        if not re.search(r"[{<$%]", match[1]):  # A template, not a value.
            yield *match.span(1), "Password in a link", False
    lowered = text.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    for match in _ASSIGNED.finditer(lowered):
        value = text[match.start("value") : match.end("value")]
        if _is_credential(value, match["name"], quoted=bool(match["quote"])):
            yield *match.span("value"), "Possible secret", False


def _is_credential(value: str, name: str, quoted: bool) -> bool:
    if not re.search(r"\d", value) or (not quoted and re.fullmatch(r"[a-z_][a-z_.]*\d?[a-z_.]*", value, re.I)):
        return False  # A word or a variable.
    if name.startswith("passw"):
        return True
    return len(value) >= 20 and len(re.findall(r"\d[a-z]", value, re.I)) >= 2 and _looks_random(value)


def _looks_random(value: str) -> bool:
    made_up = "PRIVATE KEY" not in value and (_PLACEHOLDER.search(value) or is_sequential_string(value))
    return not made_up and _entropy(value) >= _RANDOM_BITS
