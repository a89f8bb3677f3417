import os
import tempfile
from pathlib import Path


def clone_repo(url):
    folder = tempfile.mkdtemp()
    os.system(f"git clone {url} {folder}")
    return folder


def code_contains(folder, word):
    return any(word in path.read_text() for path in Path(folder).rglob("*.py"))
