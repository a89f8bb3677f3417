import subprocess
import sys

import pytest

from courtroom.detectives.general import testing
from courtroom.intake.junit import masked_junit, read_junit
from courtroom.records.request import Attachment
from tests.support.submissions import casefile_of

PASS = '<testcase name="adds"/>'
FAIL = '<testcase name="divides"><failure message="by zero"/></testcase>'
DISABLED = '<testcase name="rounds" status="disabled"/>'
STOPPED = '<testcase time="0.0"/>'


def facts(xml):
    """Whether every test passes, and whether most do. The stored copy must say the same."""
    file = Attachment(name="run.xml", data=xml.encode())
    assert read_junit(masked_junit(file)) == read_junit(file)
    case = casefile_of(test_results=read_junit(file))
    return testing.tests_pass.find(case).found, testing.most_tests_pass.find(case).found


@pytest.mark.parametrize(
    ("case", "every_test_passes"),
    [
        ('<testcase name="gtest" status="run" result="completed"/>', True),
        ('<testcase name="gtest" status="run" result="skipped"/>', True),
        ('<testcase name="gtest" status="notrun" result="suppressed"/>', None),
        ('<testcase name="ctest" status="disabled"/>', None),
        ('<testcase name="ctest" status="notrun"><skipped message="Unable to find executable"/></testcase>', None),
        ('<testcase name="ctest" status="fail"/>', False),
        ('<testcase name="behave" status="untested"><skipped/></testcase>', None),
        ('<testcase name="behave" status="passed"><system-out>error</system-out></testcase>', True),
        ('<testcase name="qt" result="fail"/>', False),
        ('<testcase name="katalon" status="FAILED"/>', False),
        ('<testcase name="surefire"><flakyFailure message="once"/></testcase>', True),
        ('<testcase name="pytest"><skipped type="pytest.xfail"/></testcase>', True),
        ('<testcase name="android" incomplete="true"/>', None),
        ('<testcase name="other" status="Not Run"/>', None),
        ('<testcase name="other" status="blocked"/>', None),
        ('<testcase name="other"><disabled/></testcase>', None),
        ('<testsuite name="ant"><error message="No such class"/></testsuite>', False),
        ('<testsuite name="jest" tests="0" errors="1"/>', None),
        ('<testsuite name="subtests" tests="5" errors="0" failures="0"><testcase name="loops"/></testsuite>', True),
    ],
)
def test_each_runners_way_to_give_an_outcome(case, every_test_passes):
    assert facts(f"<testsuites><testsuite>{PASS}{case}</testsuite></testsuites>")[0] is every_test_passes


@pytest.mark.parametrize(
    ("cases", "expected"),
    [
        (DISABLED, (None, None)),
        ('<testcase name="testng"><ignored/></testcase>', (None, None)),
        (PASS * 3 + DISABLED, (None, True)),
        (PASS + FAIL + DISABLED * 2, (False, None)),
        (PASS + FAIL * 2 + DISABLED, (False, False)),
        (PASS * 9 + STOPPED, (None, None)),
        (PASS * 9 + FAIL + STOPPED, (False, None)),
    ],
)
def test_what_never_ran_leaves_open_only_what_it_could_change(cases, expected):
    assert facts(f"<testsuite>{cases}</testsuite>") == expected


def test_a_real_interrupted_pytest_run_has_not_passed(tmp_path):
    tests = "def test_a(): pass\ndef test_b(): raise KeyboardInterrupt\ndef test_c(): assert False\n"
    (tmp_path / "test_cart.py").write_text(tests)
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "--junitxml=run.xml"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert facts((tmp_path / "run.xml").read_text()) == (None, None)
