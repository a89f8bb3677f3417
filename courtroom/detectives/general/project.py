"""Facts about how a project is set up: its README, CI and dependencies."""

import re
from collections.abc import Iterable

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt
from courtroom.analysis.prose.generators import generator_of
from courtroom.analysis.prose.readme import all_readmes, blocks_of, readme_paths
from courtroom.detectives.checks.dependencies import declared
from courtroom.detectives.checks.files import opening
from courtroom.detectives.general.own_work import own_paths, undetermined_by, unless_unread, with_bar
from courtroom.detectives.probe import GUESS, LIKELY, Finding, listed, probe
from courtroom.text import counted, without_badges

README_WORDS = 40
_WORD = re.compile(r"[\u2e80-\ud7ff]{1,2}|\w\S*")  # Two characters of a script without spaces make about one word.
_CI = r"^((\.github/workflows/[^/]+|\.gitlab-ci|\.circleci/config|\.travis|\w+-pipelines)\.ya?ml|Jenkinsfile)$"
_LOCK = (
    r"(^|/)((uv|poetry|pdm|Pipfile|yarn|Cargo|pixi|renv|Gemfile|composer|pubspec|bun)\.lockb?"
    r"|package(-|s\.)lock\.json|(pnpm|conda)-lock\.ya?ml|go\.sum)$"
)
_COMMAND = re.compile(
    r"\b(pip3? install|(poetry|pipenv|uv|pdm) (install|sync|run)|(conda|mamba) (env|create|install)"
    r"|(npm|yarn|pnpm|bun) (install|ci|start|run|dev)|docker([ -]compose)? (-f|up|run|build|watch)"
    r"|python3? (-m \w|[\w./-]{1,200}\.py)"
    r"|uvicorn [\w.]+:|fastapi (dev|run)|streamlit run|jupyter[ -](lab|notebook)|flask run|go (run|build)"
    r"|dotnet (run|build|restore|watch)|javac |java -(jar|cp)|cmake [-.]|(gcc|clang) \S|node \S+\.[cm]?js"
    r"|npx \w|ng serve|terraform (init|apply)|dbt (run|build)"
    r"|(bundle|composer) (install|exec)|rails s|flutter run|swift (run|build)|sbt \w"
    r"|cargo (run|build)|(mvnw?|gradlew?) \w|Rscript )|\b(g|clang)\+\+ |(^|`|\$ )make( [\w-]+)?( *$|`)"
)
_RUNS_TESTS = re.compile(
    r"(?<![\w-])(pytest|unittest|tox|nox|jest|vitest|mocha|ctest|rspec|phpunit|gotestsum|node --test"
    r"|(npm|yarn|pnpm|bun|go|cargo|dotnet|make|just|hatch|ng|deno|rake|rails|swift|sbt|flutter|playwright"
    r"|manage\.py)( run)? test"
    r"|(mvnw?|gradlew?) .{0,200}(test|verify|check|build|package))(?![\w.])"
)
_RUNS_NOTHING = re.compile(r"^[\s-]*(name:|(run: *)?echo\b)|^\s*[\w-]+:\s*$")
_INSTALLS = re.compile(r"\b(install|add)\b[^&;]*")
_MAY_RUN_TESTS = re.compile(
    r"\.sh\b|\b(make|just|task|invoke) \w|\bdocker([ -]compose)? (-f|up|run|exec)|uses: .*\.ya?ml"
)


def _first_line(case: Casefile, paths: Iterable[str], pattern: re.Pattern[str], in_ci: bool = False) -> Excerpt | None:
    for path in paths:
        for number, line in enumerate(case.submission.texts.get(path, "").split("\n"), 1):
            if pattern.search(_commands_in(line) if in_ci else line):
                return code_excerpt(case.submission, path, number)
    return None


def _commands_in(line: str) -> str:
    """A line of a CI file, without what only names or installs a tool."""
    return "" if _RUNS_NOTHING.search(line) else _INSTALLS.sub("", re.sub(r"(^|\s)#.*", "", line))


def _readmes(case: Casefile) -> list[str]:
    """Those nearest the root that a generator did not write."""
    return [path for path in readme_paths(case) if not generator_of(blocks_of(case, path))]


@probe("general.readme", "A README describes the project", "Say in a README what the project does and how to use it.")
def readme(case: Casefile) -> Finding:
    """The README at the root, or else the one nearest to it, has forty words or more, and is not a generator's."""
    texts, paths = case.submission.texts, _readmes(case)
    words = {path: len(_WORD.findall(without_badges(texts[path]))) for path in paths if path in texts}
    path = max(words, key=words.__getitem__, default=None)
    if path is None:
        return unless_unread(case, paths, Finding(False, "No README was written for this project."))
    holds = words[path] >= README_WORDS
    rationale = with_bar(f"The README has {counted(words[path], 'word')}", holds, README_WORDS)
    return Finding(holds, rationale, opening(case.submission, path))


@probe("general.template_readme", "The README is the starter's or a generator's", "Describe your own project in it.")
def template_readme(case: Casefile) -> Finding:
    """The README is unchanged from the starter, or is a well-known generator's with next to nothing added."""
    paths = readme_paths(case)
    inherited = sorted(path for path in case.submission.starter if path.lower().partition(".")[0] == "readme")
    if inherited and not _readmes(case):
        return Finding(True, "The README is unchanged from the starter.", Excerpt(inherited[0]))
    if paths and not _readmes(case) and (mark := generator_of(blocks_of(case, paths[0]))):
        return Finding(True, f"The README is the one that {mark[0]} writes.", mark[1].excerpt, LIKELY)
    rationale = "The README is not one that a well-known generator writes." if paths else "There is no README."
    return unless_unread(case, paths, Finding(False, rationale, confidence=LIKELY))


@probe("general.readme_commands", "The README gives a command to install or run it", "Put the commands in the README.")
def readme_commands(case: Casefile) -> Finding:
    """A README holds a command of a well-known tool, such as `pip install`, `npm start` or `docker compose`."""
    paths = all_readmes(case)
    if excerpt := _first_line(case, paths, _COMMAND):
        return Finding(True, "The README gives a command to install or run the project.", excerpt, LIKELY)
    rationale = (
        "The README gives no command of a well-known tool." if paths else "No README was written for this project."
    )
    return unless_unread(
        case, paths, Finding(False, rationale, Excerpt(paths[0] if paths else ""), GUESS if paths else LIKELY)
    )


@probe("general.ci", "Continuous integration is set up", "Add a workflow that checks every push.")
def ci(case: Casefile) -> Finding:
    """There is a file for GitHub Actions, GitLab CI, CircleCI, Travis, Azure, Bitbucket or Jenkins."""
    if paths := own_paths(case, _CI):
        rationale = f"CI is set up in {listed(paths)}. Whether it passes was not checked."
        return Finding(True, rationale, opening(case.submission, paths[0]))
    return Finding(False, "There is no file for a well-known CI service.", confidence=LIKELY)


def _with_their_scripts(case: Casefile, workflows: list[str]) -> list[str]:
    """And the scripts that those name in turn."""
    texts, reached = case.submission.texts, list(workflows)
    scripts = [path for path, text in texts.items() if path.endswith(".sh") or re.match(r"#!.*sh\b", text)]
    for path in reached:
        commands = " ".join(map(_commands_in, texts.get(path, "").split("\n")))
        named = {word.removeprefix("./") for word in re.findall(r"[\w./-]+", commands) if "/" in word or "." in word}
        reached += [one for one in scripts if one not in reached and any(f"/{one}".endswith(f"/{n}") for n in named)]
    return reached


@probe("general.ci_runs_tests", "CI runs the tests", "Run the tests in CI on every push.")
def ci_runs_tests(case: Casefile) -> Finding:
    """A CI file, or a shell script that it names, calls a well-known test runner. Installing one does not count."""
    workflows = own_paths(case, _CI)
    if excerpt := _first_line(case, _with_their_scripts(case, workflows), _RUNS_TESTS, in_ci=True):
        return Finding(True, "A step in CI calls a test runner.", excerpt, LIKELY)
    if excerpt := _first_line(case, workflows, _MAY_RUN_TESTS, in_ci=True):
        return Finding(None, "CI hands over to a script or container, which may run the tests.", excerpt)
    rationale = "No step in CI calls a test runner." if workflows else "There is no CI."
    return unless_unread(case, workflows, Finding(False, rationale, Excerpt(workflows[0] if workflows else ""), LIKELY))


def _none_declared(case: Casefile) -> Finding:
    unread = next(iter(declared(case).unread.items()), None)
    return undetermined_by(*unread) if unread else Finding(False, "No file declares a package.", confidence=LIKELY)


@probe("general.dependencies", "Dependencies are declared", "List the packages in a file such as requirements.txt.")
def dependencies(case: Casefile) -> Finding:
    """A file of pip, Poetry, Pipenv, conda, npm, Go, Maven, Gradle, NuGet or Cargo declares at least one package."""
    packages = declared(case).packages
    if not packages:
        return _none_declared(case)
    count = counted(len({package.name.lower() for package in packages}), "package")
    rationale = f"Found {count} in {listed(package.path for package in packages)}."
    return Finding(True, rationale, packages[0].excerpt(case.submission))


@probe(
    "general.pinned_dependencies", "Dependencies have versions", "Give each package a version, or commit a lock file."
)
def pinned_dependencies(case: Casefile) -> Finding:
    """There is a lock file, or four in five declared packages have a version or a range of versions."""
    packages = declared(case).packages
    if locks := own_paths(case, _LOCK):
        return Finding(True, "A lock file fixes the versions.", Excerpt(locks[0]))
    if not packages:
        return _none_declared(case)
    names = {package.name.lower() for package in packages}
    pinned = {package.name.lower() for package in packages if package.version not in ("", "*", "latest")}
    holds = len(pinned) >= 4 / 5 * len(names)
    example = next(package for package in packages if (package.name.lower() in pinned) is holds)
    tally = f"A version is given for {len(pinned):,} of {counted(len(names), 'package')}"
    return Finding(holds, with_bar(tally, holds, "four in five"), example.excerpt(case.submission))


@probe("security.env_file", "A .env file is committed", "Remove .env from the repository, and commit a .env.example.")
def env_file(case: Casefile) -> Finding:
    """A file named `.env` is in the repository, whatever it holds. `.env.example` does not count."""
    if paths := own_paths(case, r"(^|/)\.env$"):
        return Finding(True, "A .env file is in the repository.", Excerpt(paths[0]))
    return Finding(False, "No .env file is in the repository at this commit.")
