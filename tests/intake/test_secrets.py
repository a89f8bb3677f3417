import ast
import json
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
        'MARK = "-----BEGIN RSA PRIVATE KEY-----"\n' + "found = text_of_the_file\n" * 9,
        "def check(password, sha256_digest): ...",
        "if password==sha256_digest: ...",
    ],
)
def test_placeholders_and_ordinary_code_are_left_alone(line):
    assert mask(line, "app.py") == (line, [])


PEM = ["-----BEGIN RSA PRIVATE KEY-----", noise(64), noise(65), noise(12) + "==", "-----END RSA PRIVATE KEY-----"]


@pytest.mark.parametrize(
    "code",
    [
        "KEY = (\n" + "".join(f'    "{line}\\n"\n' for line in PEM) + ")\n",
        "KEY = [\n" + "".join(f"    '{line}',\n" for line in PEM) + "]\n",
        'KEY = "' + "\\n".join(PEM) + '"\n',
        'KEY = """' + "\n".join([PEM[0], "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,0F", *PEM[1:]]) + '"""\n',
    ],
    ids=["joined", "listed", "escaped", "encrypted"],
)
def test_code_and_notebooks_still_parse_with_a_private_key_masked(code):
    notebook = json.dumps(code.splitlines(keepends=True), indent=1)
    for masked in (mask(code)[0], "".join(json.loads(mask(notebook)[0]))):
        ast.parse(masked)
        assert masked.count("\n") == code.count("\n")
        assert not any(line in masked for line in PEM[1:-1])


@pytest.mark.parametrize("key", [*KEYS, "hf_" + noise(34)], ids=lambda key: key[:6])
def test_a_key_after_an_escaped_line_break_is_masked(key):
    assert json.loads(mask(json.dumps(f"Use\n{key}"))[0]) == f"Use\n{MASK}"
