"""The least that any grader must do for one submission. Run as a script: REPO [REPORT]."""

import ast
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import langgraph.graph  # noqa: F401
import pypdfium2

with TemporaryDirectory() as folder:
    subprocess.run(["git", "clone", "--quiet", sys.argv[1], folder], check=True, capture_output=True)
    for file in Path(folder).rglob("*.py"):
        with suppress(SyntaxError, ValueError):
            ast.parse(file.read_bytes())
    for report in sys.argv[2:]:
        with suppress(pypdfium2.PdfiumError):
            for page in pypdfium2.PdfDocument(Path(folder, report)):
                page.get_textpage().get_text_range()
