import pytest

from courtroom.detectives.general.unsafe_calls import shell_execution
from tests.support.submissions import casefile_of

HELPER = "from os import system as run\n\ndef ping(host):\n    run(f'ping {host}')\n"


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"main.py": "from net import ping\nping(input())", "net.py": HELPER}, True),
        ({"net.py": HELPER}, True),  # A library, in which any function may be called.
        ({"main.py": "print('os.system(x)')", "net.py": HELPER}, False),
        ({"main.py": "print(1)", "tests/test_net.py": HELPER + "ping('a')"}, False),
        ({"main.py": "import os\nos.system(((("}, None),
    ],
)
def test_the_shell_check_needs_no_assignment(files, found):
    assert shell_execution.find(casefile_of(files)).found is found
