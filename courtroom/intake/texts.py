"""Which of a submission's files are read, and reading them."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.intake.environments import in_environments, installed_by_pip
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import is_installed, is_source, suffix_of
from courtroom.records.notebook import other_language_of
from courtroom.text import decode

_NOT_PROSE = re.compile(
    r"(\.(lock|csv|tsv|jsonl|log|svg|map|min\.js|png|jpe?g|gif|webp|ico|pdf|docx|xlsx?|pptx|zip|gz|py[cd]|so|dll|exe|jar"
    r"|class|db|sqlite3?|parquet|pkl|bin|np[yz]|mp[34]|ttf|woff2?|DS_Store)|-lock\.(json|yaml))$",
    re.IGNORECASE,
)


def without_environments(tree: Tree) -> Tree:
    """The student's own files: a committed environment, under any name, is not their work."""
    paths = [path for path in tree.sizes if not is_installed(path)]
    limits.require_at_most(max((path.count("/") for path in paths), default=0), limits.FOLDER_DEPTH, "nested folders")
    installed = in_environments(tree.sizes)
    rest = Tree({path: tree.sizes[path] for path in paths if path not in installed}, tree.fetch)
    installed = installed_by_pip(rest)
    return replace(tree, sizes={path: size for path, size in rest.sizes.items() if path not in installed})


def require_within_limits(tree: Tree) -> None:
    """By the sizes alone, so that a refusal is quick."""
    sizes = {path: tree.sizes[path] for path in _sources(tree)}
    limits.require_at_most(len(sizes), limits.SOURCE_FILES, "source files")
    limits.require_bytes_at_most(sum(sizes.values()), limits.REPOSITORY_BYTES, "when unpacked")
    plain = (size for path, size in sizes.items() if suffix_of(path) != ".ipynb" and size <= limits.SOURCE_FILE_BYTES)
    limits.require_bytes_at_most(sum(plain), limits.SOURCE_BYTES, "of source")


def read_texts(tree: Tree) -> tuple[dict[str, str], dict[str, str]]:
    """The text of each file worth reading, and why any source could not be read."""
    require_within_limits(tree)
    texts, unread, total = {}, {}, 0
    for path in _sources(tree):
        try:
            texts[path] = _read_source(tree, path)
        except CourtroomError as error:
            unread[path] = str(error)
        total += len(texts.get(path, ""))  # How much of a notebook is source shows only once it is read.
        limits.require_bytes_at_most(total, limits.SOURCE_BYTES, "of source")
    return dict(sorted((texts | dict(_other_texts(tree))).items())), unread


def _sources(tree: Tree) -> list[str]:
    return [path for path in tree.sizes if is_source(path) and not _NOT_PROSE.search(path)]


def _read_source(tree: Tree, path: str) -> str:
    is_notebook = suffix_of(path) == ".ipynb"
    if not is_notebook:
        limits.require_bytes_at_most(tree.sizes[path], limits.SOURCE_FILE_BYTES, "for a source file")
    text = decode(tree.read(path))
    if text is None:
        raise CourtroomError("it is not text in a known encoding")
    return _without_output_data(text) if is_notebook and text.strip() else text


def _without_output_data(notebook: str) -> str:
    """Pictures and tables are most of a notebook's bytes. Only the kind of each output is kept."""
    try:
        document = json.loads(notebook)
        for cell in document["cells"]:
            cell.pop("attachments", None)
            if "outputs" in cell:
                cell["outputs"] = [
                    {"output_type": output["output_type"], "data": dict.fromkeys(output.get("data", ()), "")}
                    for output in cell["outputs"]
                ]
        language = other_language_of(json.dumps({"metadata": document.get("metadata")}))
        document["metadata"] = {"kernelspec": {"language": language}} if language else {}
        return json.dumps(document, indent=1, ensure_ascii=False).encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise CourtroomError("it is not a valid notebook") from error


def _other_texts(tree: Tree) -> Iterator[tuple[str, str]]:
    paths = [
        path
        for path, size in tree.sizes.items()
        if not is_source(path) and not _NOT_PROSE.search(path) and size <= limits.OTHER_FILE_BYTES
    ]
    budget = limits.OTHER_BYTES
    # Nearest the root first: that is where the README and the manifests are.
    for path in sorted(paths, key=lambda path: path.count("/"))[: limits.OTHER_FILES]:
        budget -= tree.sizes[path]
        if budget < 0:
            return
        try:
            text = decode(tree.read(path))
        except CourtroomError:
            continue
        if text is not None:
            yield path, text
