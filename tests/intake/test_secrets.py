import random
import string

import pytest

from courtroom.intake.secrets import MASK, mask


def noise(length, alphabet=string.ascii_letters + string.digits):
    """Made here, so that no key-shaped text is committed."""
    return "".join(random.Random(length).choices(alphabet, k=length))


KEYS = [
    "gsk_" + noise(52),
    "sk-proj-" + noise(90),
    "sk-or-v1-" + noise(64, "0123456789abcdef"),
    "AIza" + noise(35),
    "ghp_" + noise(36),
    "AKIA" + noise(16, string.ascii_uppercase + string.digits),
    "lsv2_pt_" + noise(32, "0123456789abcdef") + "_" + noise(10),
]


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key[:6])
@pytest.mark.parametrize("line", ["API_KEY={}", 'client = Client("{}")', "# was {} before"])
def test_an_issuers_key_is_masked_and_noted(key, line):
    masked, secrets = mask(f"first\n{line.format(key)}\nlast", "settings.py")
    assert masked == f"first\n{line.format(MASK)}\nlast"
    assert [(secret.line, secret.certain) for secret in secrets] == [(2, True)]


def test_a_private_key_is_masked_whole_and_the_lines_stay_put():
    body = "\n".join(noise(60 + n) for n in range(4))
    masked, secrets = mask(f"-----BEGIN RSA PRIVATE KEY-----\n{body}\n-----END RSA PRIVATE KEY-----\nafter", "id")
    assert masked.split("\n") == [MASK, "", "", "", "", "-----END RSA PRIVATE KEY-----", "after"]
    assert secrets[0].certain


@pytest.mark.parametrize(
    ("path", "line", "value"),
    [
        ("tests/test_scan.py", 'scan("{}")', KEYS[0]),
        (".env", "SERVICE_TOKEN={}", noise(40, "0123456789abcdef")),
        ("db.py", 'URL = "postgres://app:{}@db/app"', "hunter22"),
        ("db.py", 'password = "{}"', "hunter22"),
    ],
)
def test_what_may_be_an_example_is_masked_and_accuses_nobody(path, line, value):
    masked, secrets = mask(line.format(value), path)
    assert masked == line.format(MASK)
    assert [secret.certain for secret in secrets] == [False]


@pytest.mark.parametrize(
    "line",
    [
        "OPENAI_API_KEY=sk-your-key-goes-here-0000000000000000000000",
        "GROQ_API_KEY=gsk_" + "x" * 52,
        'api_key = os.getenv("OPENAI_API_KEY")',
        'key = "git_forensic_analysis_v2_results"',
        "password = settings.db1_password",
        'AWS = "AKIAIOSFODNN7EXAMPLE"',
        "see the task-management-and-risk-assessment-framework-2024 page",
        'url = f"https://{user}:{token}@github.com/{name}"',
        'if "-----BEGIN RSA PRIVATE KEY-----" in text: report()',
    ],
)
def test_placeholders_and_ordinary_code_are_left_alone(line):
    assert mask(line, "app.py") == (line, [])
