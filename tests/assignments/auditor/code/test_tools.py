from tests.support.sound_auditor import DETECTIVES, NODES, assert_answer, auditor_files, cases, finding

HEAD = "import os, shutil, subprocess, tempfile\nfrom pathlib import Path\nfrom git import Repo\n"
CALLED = ('with checkout(state["url"]) as folder:', 'if folder := checkout(state["url"]):')
UNCAUGHT = DETECTIVES.replace(*CALLED).replace("except Exception", "except KeyError")
CLONE = "subprocess.run(['git', 'clone', url, folder])"
FETCH = "subprocess.run(['git', 'fetch', url], cwd=folder)"
HANDLE = "made = tempfile.TemporaryDirectory()\nfolder = made.name\n"
TEMPORARY = "folder = tempfile.mkdtemp()\n"


def tool(body, before="", detectives=CALLED):
    lines = "\n    ".join(body.split("\n"))
    return {"tools": f"{HEAD}{before}\ndef checkout(url):\n    {lines}\n    return folder", "detectives": detectives}


TABLE = {
    "tools.clones": {
        True: {
            "a library": tool("folder = Repo.clone_from(url, 'target').working_dir"),
            "a library's own command": tool("folder = 'x'\ngit.Git().execute(['git', 'clone', url])", "import git"),
            "init and fetch": tool(f"{TEMPORARY}subprocess.run(['git', 'init'], cwd=folder)\n{FETCH}"),
            "a library's init and fetch": tool(TEMPORARY + "Repo.init(folder).create_remote('origin', url).fetch()"),
            "a command built in steps": tool(
                "folder = 'x'\nc = ['git']\nc += ['clone']\nc.extend([url])\nsubprocess.run(c)"
            ),
        },
        False: {
            "never called": {"detectives": ('checkout(state["url"])', "open('.')")},
            "a fetch into what is there": tool(f"folder = '.'\n{FETCH}"),
            "another git command": tool("folder = 'clone'\nsubprocess.run(['git', 'log'], cwd=folder)"),
        },
    },
    "tools.sandboxed_clone": {
        True: {
            "behind a wrapper": tool(
                TEMPORARY + "git('clone', url, cwd=folder)",
                "def git(*words, **options): return subprocess.run(['git', *words], **options)",
            ),
            "through an attribute": tool(
                "folder = Box().fill(url)",
                "class Box:\n    def __init__(self): self.root = Path(tempfile.mkdtemp())\n"
                "    def fill(self, url): return Repo.clone_from(url, to_path=self.root / 'repo')",
            ),
            "through a context manager": tool(
                f"with Box() as folder:\n    {CLONE}",
                "class Box:\n    def __enter__(self):\n        self.made = tempfile.TemporaryDirectory()\n"
                "        return self.made.name",
            ),
            "through the state": {
                "tools": f"{HEAD}def checkout(url, folder): {CLONE}",
                "detectives": ('state["url"]', 'state["url"], state["workspace"]'),
                "nodes": NODES + "import tempfile\nbuilder.add_node('s', lambda s: {'workspace': tempfile.mkdtemp()})",
                "first_stage": ('START, "a")', 'START, "s").add_edge("s", "a")'),
            },
        },
        False: {
            "only in its environment": {"tools": ("url, folder]", "url, 'here'], env={'TMP': folder}")},
            "the working directory": tool(f"folder = 'repos/target'\n{CLONE}"),
            "a temporary directory that is not used": tool(f"spare = tempfile.mkdtemp()\nfolder = 'target'\n{CLONE}"),
            "a fixed path under /tmp": tool(f"folder = '/tmp/target'\n{CLONE}"),
        },
    },
    "tools.clone_errors_handled": {
        True: {
            "check, caught by the caller": tool(TEMPORARY + CLONE.replace("])", "], check=True)")),
            "a library, caught by the caller": tool(TEMPORARY + "Repo.clone_from(url, folder)"),
            "the error is kept": tool(
                TEMPORARY + "try:\n    Repo.clone_from(url, folder)\nexcept Exception as e:\n    LOG['error'] = e",
                "LOG = {}",
            ),
            "check from a setting": tool(TEMPORARY + CLONE.replace("])", "], check=os.getenv('STRICT'))")),
            "the outcome is handed on": tool(f"{TEMPORARY}return {{'ok': {CLONE}.returncode == 0}}"),
            "the outcome is yielded": tool(
                f"{TEMPORARY}if {CLONE}.returncode:\n    yield None\nelse:\n    yield folder"
            ),
            "by the folder that it leaves": tool(
                f"{TEMPORARY}{CLONE}\nif not Path(folder, '.git').exists():\n    raise OSError"
            ),
            "a wrapper's status": tool(
                TEMPORARY + "code, _ = run(['git', 'clone', url])\nif code:\n    return None",
                "def run(words):\n    done = subprocess.run(words)\n    return done.returncode, done.stdout",
            ),
        },
        False: {
            "a try around a call that never raises": tool(TEMPORARY + CLONE),
            "tested to no effect": tool(f"{TEMPORARY}if {CLONE}.returncode:\n    pass"),
            "nothing catches it": tool(TEMPORARY + "Repo.clone_from(url, folder)", detectives=UNCAUGHT),
            "named and swallowed": tool(
                TEMPORARY + "try:\n    Repo.clone_from(url, folder)\nexcept Exception as e:\n    pass"
            ),
            "swallowed": tool(TEMPORARY + "try:\n    Repo.clone_from(url, folder)\nexcept Exception:\n    pass"),
            "another command's status": tool(
                TEMPORARY + CLONE + "\nif subprocess.run(['git', 'log']).returncode:\n    return None"
            ),
        },
    },
    "tools.url_checked": {
        True: {
            "by its ending": tool(f"assert url.endswith('.git')\n{TEMPORARY}{CLONE}"),
            "by a model's pattern": tool(
                f"Target(url=url)\n{TEMPORARY}{CLONE}",
                "from pydantic import BaseModel, Field\nclass Target(BaseModel):\n    url: str = Field(pattern='^h')",
            ),
            "by a helper": tool(
                f"check(url)\n{TEMPORARY}{CLONE}",
                "from urllib.parse import urlparse\n"
                "def check(u):\n    if urlparse(u).scheme != 'https': raise ValueError",
            ),
        },
        False: {
            "looked up in a cache": tool(f"if url in KEPT:\n    return KEPT[url]\n{TEMPORARY}{CLONE}", "KEPT = {}"),
            "looked for on the disk": tool(f"assert not os.path.exists(url.split('/')[-1])\n{TEMPORARY}{CLONE}"),
            "only for being empty": tool(f"if not url:\n    return None\n{TEMPORARY}{CLONE}"),
        },
    },
    "tools.clone_time_limit": {
        True: {
            "the timeout command": tool(CLONE.replace("'git'", "'timeout', '60', 'git'")),
            "the timeout command in a shell": tool("os.system(f'timeout 60 git clone {url}')"),
            "by position": tool(TEMPORARY + CLONE.replace("run", "Popen") + ".wait(9)"),
            "on the wait": tool(TEMPORARY + CLONE.replace("run", "Popen") + ".communicate(timeout=9)"),
        },
        False: {"none": {"tools": ("timeout=60", "timeout=None")}},
    },
    "tools.clone_survives": {
        True: {
            "mkdtemp": tool(TEMPORARY + CLONE),
            "handle kept in a list": tool(f"{HANDLE}KEPT.append(made)\n{CLONE}", "KEPT = []"),
            "handle kept in a dict": tool(f"{HANDLE}KEPT[url] = made\n{CLONE}", "KEPT = {}"),
        },
        False: {
            "returned from inside with": tool(
                f"with tempfile.TemporaryDirectory() as folder:\n    {CLONE}\n    return folder"
            ),
            "returned after with": tool(f"with tempfile.TemporaryDirectory() as folder:\n    {CLONE}"),
            "handle dropped": tool(HANDLE + CLONE),
        },
    },
    "tools.clone_cleaned_up": {
        True: {
            "removed by a command": tool(
                f"{TEMPORARY}try:\n    {CLONE}\nfinally:\n    subprocess.run(['rm', '-rf', folder])"
            ),
            "removed with its owner": tool(
                f"folder = Box().root\n{CLONE}",
                "class Box:\n    def __init__(self): self.root = tempfile.mkdtemp()\n"
                "    def __del__(self): shutil.rmtree(self.root)",
            ),
            "by a later node, with the helper for failures": tool(
                f"{TEMPORARY}if {CLONE}.returncode:\n    drop(folder)\n    return None", "def drop(p): shutil.rmtree(p)"
            )
            | {"nodes": ("gather", "lambda state: __import__('app.tools').drop(state['folder'])")},
            "removed in finally": tool(f"{TEMPORARY}try:\n    {CLONE}\nfinally:\n    shutil.rmtree(folder)"),
        },
        False: {
            "never": tool(TEMPORARY + CLONE),
            "only before the clone": tool(f"{TEMPORARY}shutil.rmtree(folder)\n{CLONE}"),
            "another folder": tool(f"{TEMPORARY}{CLONE}\nshutil.rmtree('build')"),
            "told to stay": {"tools": ("TemporaryDirectory()", "TemporaryDirectory(delete=False)")},
            "only on failure": tool(f"{TEMPORARY}if {CLONE}.returncode:\n    shutil.rmtree(folder)\n    return None"),
        },
    },
}


@cases(TABLE)
def test_clone_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)


def test_a_url_that_is_rebuilt_from_a_match_is_not_surely_unchecked():
    files = auditor_files(**tool(f"url = re.match('https://.*', url).group(0)\n{TEMPORARY}{CLONE}", "import re"))
    assert finding("tools.url_checked", files).confidence < 0.8
