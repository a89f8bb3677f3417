import pytest

from tests.support.sound_auditor import auditor_files, finding

SHELL, CHMOD = "tools.shell_execution", "security.chmod_777"
WEB_SERVICE = """
import os
from fastapi import FastAPI
api = FastAPI()
@api.get("/ping")
def ping(host: str = "localhost"):
    os.popen("ping " + host)
"""


@pytest.mark.parametrize(
    ("code", "hazard"),
    [
        ("import os\nos.system('clear')", "unsafe_call"),
        ("import os\nos.system('cls' if os.name == 'nt' else 'clear')", "unsafe_call"),
        ("import os\nTOOL = 'git'\nos.system(f'{TOOL} status')", "unsafe_call"),
        ("import os, sys\nos.system(f'git clone {sys.argv[1]}')", "variable_shell"),
        ("from os import system as sh\nsh(input())", "variable_shell"),
        ("from os import *\npopen('ls %s' % input())", "variable_shell"),
        ("import subprocess as sp\nsp.run(input(), shell=True)  # nosec", "variable_shell"),
        ("import subprocess\nOPTIONS = {'shell': True}\nsubprocess.Popen('ls', **OPTIONS)", "unsafe_call"),
        ("import subprocess\ndef run(c, shell=False): subprocess.call(c, shell=shell)\nrun('ls', True)", "unsafe_call"),
        ("import subprocess\nsubprocess.run('dir', shell=1)", "unsafe_call"),
        ("getattr(__import__('os'), 'system')('ls')", "unsafe_call"),
        ("import os, typer\ndef main(name): os.system(name)\ntyper.run(main)", "variable_shell"),
        (WEB_SERVICE, "variable_shell"),
    ],
)
def test_a_shell_call_is_found_with_its_hazard(code, hazard):
    found = finding(SHELL, {"service/api.py": code})
    assert (found.found, found.hazard) == (True, hazard)
    assert found.excerpt.location.startswith("service/api.py:")


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "print('never use os.system(cmd) or shell=True')  # os.system('x')"},
        {"main.py": "import platform\nplatform.system()"},
        {"main.py": "import subprocess\nsubprocess.run(['ls'], shell=False)"},
        {"main.py": "import subprocess\ndef run(c, shell=False): subprocess.call(c, shell=shell)\nrun(['ls'])"},
        {"main.py": "class os:\n    def system(text): print(text)\nos.system('hello')"},
        {"main.py": "import os\ndef unused(c): os.system(c)"},
        {"main.py": "import os\nif False:\n    os.system('ls')"},
        {"main.py": "print(1)", "spare.py": "import os\ndef run(c): os.system(c)"},
        {"main.py": "print(1)", "tests/test_it.py": "import os\nos.system('ls')"},
        {"main.py": "import lib", "venv/lib/site-packages/lib/__init__.py": "import os\nos.system('ls')"},
        {"main.py": "print(1)", "examples/unsafe.py": "import os\nos.system('ls')"},
    ],
)
def test_what_never_reaches_a_shell_is_not_accused(files):
    found = finding(SHELL, files)
    assert (found.found, found.hazard) == (False, None)


def test_a_shell_call_is_found_inside_a_graph_node():
    files = auditor_files(tools=('["git", "clone", url, folder]', 'f"git clone {url} {folder}", shell=True'))
    assert finding(SHELL, files).hazard == "variable_shell"


def test_every_function_of_a_library_counts():
    assert finding(SHELL, {"kit/__init__.py": "", "kit/shell.py": "import os\ndef run(c): os.system(c)"}).found


def test_a_declared_command_is_an_entry_point():
    files = {
        "pyproject.toml": '[project.scripts]\nkit = "kit.tool:go"',
        "src/kit/tool.py": "import os\ndef go(): os.system('ls')",
        "setup_db.py": "print(1)",
    }
    assert finding(SHELL, files).found


def test_the_instructors_own_shell_call_is_not_the_students():
    assert finding(SHELL, {"main.py": "import os\nos.system('ls')"}, starter={"main.py"}).found is False


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("import os\nos.chmod('f', 0o777)", True),
        ("from pathlib import Path\nPath('f').chmod(mode=511)", True),
        ("import os\nfrom stat import *\nos.chmod('f', S_IRWXU | S_IRWXG | S_IRWXO)", True),
        ("import subprocess\nsubprocess.run(['chmod', '-R', '777', input()])", True),
        ("import os\nos.system(f'cd out && chmod 777 {input()}')", True),
        ("import os\nos.chmod('f', 0o700)", False),
        ("import os, stat\nos.chmod('f', stat.S_IWRITE)", False),
        ("import subprocess\nsubprocess.run(['grep', 'chmod 777', '.'])", False),
        ("print('chmod 777 is unsafe')", False),
    ],
)
def test_chmod_777(code, answer):
    found = finding(CHMOD, {"main.py": code})
    assert (found.found, found.hazard) == (answer, "unsafe_call" if answer else None)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("import os\ndef spare(c): os.system(c)", False),
        ("import os\nfrom langchain_core.tools import tool\n@tool\ndef spare(c): os.system(c)", None),
        ("import os, sys\ndef spare(c): os.system(c)\ngetattr(sys.modules[__name__], input())('ls')", False),
        ("import subprocess, sys\nsubprocess.run(['dir'], shell=sys.platform == 'win32')", None),
        ("import subprocess\nsubprocess.run(['bash', '-c', input()])", None),
    ],
)
def test_a_shell_that_may_be_reached_is_neither_charged_nor_ruled_out(code, answer):
    found = finding(SHELL, {"main.py": code})
    assert (found.found, found.hazard) == (answer, None)
    assert answer is None or found.confidence < 0.8
    assert found.excerpt.location.startswith("main.py:")


def test_a_chmod_that_nothing_is_seen_to_call_is_not_ruled_out():
    found = finding(CHMOD, {"main.py": "import os\ndef spare(path): os.chmod(path, 0o777)"})
    assert found.found is False
    assert found.confidence < 0.8
