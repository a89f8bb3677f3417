"""The packages that a project declares, in each ecosystem's own file. Nothing is run or resolved."""

import ast
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from configparser import ConfigParser
from typing import Any, NamedTuple
from xml.etree import ElementTree

_REQUIREMENT = re.compile(r"\s*+([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*\])?\s*+((?:[<>=!~@(;]|--).*)?")
_EGG = re.compile(r"#egg=([\w.-]+)")
_GRADLE = re.compile(r"""^[ \t]*\w+[ (]+(?:platform\()?["']([\w.-]+:[\w.-]+):?([^"']*)["']""", re.MULTILINE)
_GRADLE_MAP = re.compile(
    r"""group *[:=] *["']([\w.-]+)["'], *name *[:=] *["']([\w.-]+)["'](?:, *version *[:=] *["']([^"']*)["'])?"""
)
_GO_BLOCK = re.compile(r"^require\s*(?:\((.*?)(?:^\)|\Z)|([^\n]*))", re.MULTILINE | re.DOTALL)
_UNKNOWN = frozenset(
    {"Gemfile", "composer.json", "pubspec.yaml", "build.sbt", "Package.swift", "DESCRIPTION", "renv.lock", "deno.json"}
    | {"vcpkg.json", "conanfile.txt", "conanfile.py", "packages.config", "mix.exs", "libs.versions.toml"}
)


class Requirement(NamedTuple):
    name: str
    version: str  # Empty, or "*", if any will do.


Reader = Callable[[str], Iterable[Requirement]]


def reader_for(path: str) -> Reader | None:
    """A reader raises whatever its parser does on a broken file."""
    if re.search(r"(^|/)([\w.-]*requirements?[\w.-]*|requirements/[^/]+)\.(txt|in)$", path, re.IGNORECASE):
        return _requirements_file
    if re.search(r"(^|/)(environment[\w.-]*|env|conda[\w.-]*(?<!lock))\.ya?ml$", path):
        return _conda
    if path.endswith((".csproj", ".fsproj")):
        return _nuget
    return _READERS.get(path.rpartition("/")[2])


def is_unknown_manifest(path: str, text: str) -> bool:
    """It declares packages, in a form that has no reader."""
    name = path.rpartition("/")[2]
    if name == "CMakeLists.txt":
        return bool(re.search(r"find_package|FetchContent", text, re.IGNORECASE))
    return name in _UNKNOWN


def _requirements(lines: Iterable[object]) -> Iterator[Requirement]:
    for line in (re.sub(r"(^|\s)#.*|\\$", "", line) for line in lines if isinstance(line, str)):
        if egg := _EGG.search(line):
            yield Requirement(egg[1], "")
        elif match := _REQUIREMENT.fullmatch(line):
            yield Requirement(match[1], (match[2] or "").partition(";")[0].strip())


def _requirements_file(text: str) -> Iterator[Requirement]:
    return _requirements(text.split("\n"))


def _tables(*tables: dict[str, Any]) -> Iterator[Requirement]:
    for name, version in (entry for table in tables for entry in table.items() if entry[0] != "python"):
        if isinstance(version, dict):
            version = "the workspace's" if version.get("workspace") else version.get("version", "")
        yield Requirement(name, str(version))


def _pyproject(text: str) -> Iterator[Requirement]:
    document = tomllib.loads(text)
    project, tool = document.get("project", {}), document.get("tool", {})
    groups = [project.get("dependencies", ()), tool.get("uv", {}).get("dev-dependencies", ())]
    groups += [*project.get("optional-dependencies", {}).values(), *document.get("dependency-groups", {}).values()]
    groups += tool.get("pdm", {}).get("dev-dependencies", {}).values()
    yield from _requirements(line for group in groups for line in group)
    yield from _hatch(tool.get("hatch", {}))
    pixi = tool.get("pixi", {})
    yield from _tables(pixi.get("dependencies", {}), pixi.get("pypi-dependencies", {}))
    poetry = tool.get("poetry", {})
    for group in (poetry, *poetry.get("group", {}).values()):
        yield from _tables(group.get("dependencies", {}), group.get("dev-dependencies", {}))


def _hatch(settings: dict[str, Any]) -> Iterator[Requirement]:
    for environment in settings.get("envs", {}).values():
        yield from _requirements([*environment.get("dependencies", ()), *environment.get("extra-dependencies", ())])


def _cargo(text: str) -> Iterator[Requirement]:
    document = tomllib.loads(text)
    for part in (document, document.get("workspace", {}), *document.get("target", {}).values()):
        yield from _tables(*(part.get(f"{kind}dependencies", {}) for kind in ("", "dev-", "build-")))


def _setup_py(text: str) -> Iterator[Requirement]:
    nodes = list(ast.walk(ast.parse(text)))
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg in ("install_requires", "extras_require", "tests_require"):
            value = assigned.get(ast.unparse(node.value), node.value)
            lists = (one for one in ast.walk(value) if isinstance(one, ast.List | ast.Tuple))
            yield from _requirements(item.value for one in lists for item in one.elts if isinstance(item, ast.Constant))


def _setup_cfg(text: str) -> Iterator[Requirement]:
    settings = ConfigParser(interpolation=None, strict=False)
    settings.read_string(text)
    extras = settings["options.extras_require"].values() if "options.extras_require" in settings else ()
    return _requirements_file("\n".join([settings.get("options", "install_requires", fallback=""), *extras]))


def _conda(text: str) -> Iterator[Requirement]:
    import yaml

    for entry in (yaml.safe_load(text) or {}).get("dependencies") or ():
        lines = entry.get("pip") or () if isinstance(entry, dict) else [_as_pip_writes(entry)]
        yield from (one for one in _requirements(lines) if one.name not in ("python", "pip"))


def _as_pip_writes(conda_package: str) -> str:
    """`numpy=2` for `conda-forge::numpy 2`."""
    return re.sub(r"(?<=\w) +(?=\d)", "=", conda_package.rpartition("::")[2])


def _sections(load: Callable[[str], dict[str, Any]], *names: str) -> Reader:
    return lambda text: _tables(*(table for name, table in load(text).items() if name in names))


def _go_mod(text: str) -> Iterator[Requirement]:
    for line in "\n".join(block or single for block, single in _GO_BLOCK.findall(text)).split("\n"):
        words = line.partition("//")[0].split()
        if len(words) == 2 and "// indirect" not in line:
            yield Requirement(*words)


def _pom(text: str) -> Iterator[Requirement]:
    for one in ElementTree.fromstring(text.strip()).iterfind("{*}dependencies/{*}dependency"):
        group, artifact = (one.findtext(f"{{*}}{tag}", "").strip() for tag in ("groupId", "artifactId"))
        yield Requirement(f"{group}:{artifact}", one.findtext("{*}version") or "the parent's")


def _nuget(text: str) -> Iterator[Requirement]:
    for one in ElementTree.fromstring(text.strip()).iterfind(".//{*}PackageReference[@Include]"):
        yield Requirement(one.attrib["Include"], one.get("Version") or one.findtext("{*}Version") or "the solution's")


def _gradle(text: str) -> Iterator[Requirement]:
    code = re.sub(r"(?<!\S)/\*.*?(\*/|\Z)", "", text, flags=re.DOTALL)
    code = _GRADLE_MAP.sub(r'"\1:\2:\3"', code)
    return (Requirement(name, version or "the platform's") for name, version in _GRADLE.findall(code))


_READERS: dict[str, Reader] = {
    "pyproject.toml": _pyproject,
    "hatch.toml": lambda text: _hatch(tomllib.loads(text)),
    "setup.py": _setup_py,
    "setup.cfg": _setup_cfg,
    "Pipfile": _sections(tomllib.loads, "packages", "dev-packages"),
    "pixi.toml": _sections(tomllib.loads, "dependencies", "pypi-dependencies"),
    "package.json": _sections(
        json.loads, "dependencies", "devDependencies", "peerDependencies", "optionalDependencies"
    ),
    "Cargo.toml": _cargo,
    "go.mod": _go_mod,
    "pom.xml": _pom,
    "build.gradle": _gradle,
    "build.gradle.kts": _gradle,
}
