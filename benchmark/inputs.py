"""Generated inputs. Most are the strong sample, grown in one direction at a time."""

import csv
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZipFile

import pypdfium2

from courtroom.intake.samples import sample_repository

SCANNED_PAGES = 20

_MODULE = '''import json


def step_{n}(records, limit={n}):
    """Keep the records that pass, and say why the others do not."""
    kept = []
    for record in records:
        try:
            if json.loads(record)["score"] > limit:
                kept.append(record)
        except ValueError as error:
            print(f"step {n}: {{error}}")
    return kept
'''
_JAVA_METHOD = """
    /** Breed and hunt, once this animal is old enough. */
    public void act{step}(List<Animal> born) {{
        if (age > {age}) {{
            born.addAll(field.breedNear(location, {step}));
        }}
    }}
"""


def with_files(folder: Path, count: int) -> Path:
    """Modules that a script imports and calls, so that the program model reads them all."""
    files = {f"steps/step_{n}.py": _MODULE.format(n=n) * 5 for n in range(count)}
    files["main.py"] = "".join(f"from steps.step_{n} import step_{n}\nstep_{n}([input()])\n" for n in range(count))
    return _extended(folder, [files])


def with_commits(folder: Path, count: int) -> Path:
    return _extended(folder, [{f"steps/step_{n % 20}.py": _MODULE.format(n=n)} for n in range(count)])


def report_of(file: Path, pages: int) -> Path:
    show = ["git", "-C", str(sample_repository("strong")), "show", "HEAD:reports/final_report.pdf"]
    sample, grown = pypdfium2.PdfDocument(subprocess.check_output(show)), pypdfium2.PdfDocument.new()
    grown.import_pages(sample, [page % len(sample) for page in range(pages)])
    grown.save(file)
    return file


def scan_of(file: Path, pages: int) -> Path:
    """Pictures of the sample report's pages at 150 dots to the inch, with no text layer."""
    document = pypdfium2.PdfDocument(report_of(file, pages).read_bytes())
    first, *others = (page.render(scale=150 / 72).to_pil() for page in document)
    first.save(file, save_all=True, append_images=others, resolution=150)
    return file


def java_zip(file: Path, number: int) -> Path:
    """A project of 20 classes. No two are the same, so that no cache serves the next."""
    with ZipFile(file, "w") as archive:
        for kind in range(20):
            methods = "".join(_JAVA_METHOD.format(step=step, age=number + kind) for step in range(12))
            archive.writestr(f"src/Species{kind}.java", f"public class Species{kind} extends Animal {{\n{methods}}}\n")
    return file


def roster(file: Path, repos: Sequence[Path], reports: Mapping[int, Path] = {}) -> Path:
    """`reports` are by place in the roster. The other students' reports are looked for in their work."""
    rows = ((f"Student {at}", repo, reports.get(at, "")) for at, repo in enumerate(repos))
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("student", "repo", "report"), *rows])
    return file


def _extended(folder: Path, commits: list[dict[str, str]]) -> Path:
    subprocess.run(["git", "clone", "--quiet", "--bare", sample_repository("strong"), folder], check=True)
    stream = "reset refs/heads/main\nfrom refs/heads/main^0\n"
    for number, files in enumerate(commits):
        stream += (
            f"commit refs/heads/main\ncommitter Sample <sample@example.org> {1_800_000_000 + number * 600} +0000\n"
        )
        stream += _data(f"Add filter step {number}")
        stream += "".join(f"M 100644 inline {path}\n{_data(text)}" for path, text in files.items())
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input=stream.encode(), check=True)
    return folder


def _data(text: str) -> str:
    return f"data {len(text)}\n{text}\n"
