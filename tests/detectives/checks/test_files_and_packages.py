import pytest

from courtroom.detectives.checks.globs import matches_path
from tests.support.checks import finding, found, notebook
from tests.support.submissions import casefile_of


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("README*", "docs/readme.md", True),
        ("/README.md", "docs/README.md", False),
        ("**/*.py", "main.py", True),
        ("src/**/*.py", "src/a.py", True),
        ("src/**/*.py", "src/b/c/a.py", True),
        ("src/**/*.py", "lib/src/a.py", False),
        ("./src/", "src/a.py", True),
        ("src\\*.py", "src/a.py", True),
        ("src", "srcs/a.py", False),
        (".github/workflows/*.{yml,yaml}", ".github/workflows/ci.yaml", True),
        ("test_*.py", "test_data/a.py", False),
        ("**", "a/b.txt", True),
    ],
)
def test_path_globs(glob, path, expected):
    assert matches_path(path, (glob,)) is expected


def test_empty_and_starter_files_do_not_count():
    files = {"a.md": "", "b.md": " \n", "c.md": "Given", "d.md": "Mine", "e.ipynb": notebook("")}
    case = casefile_of(files, starter={"c.md"})
    assert finding("file", ["*.md", "*.ipynb"], case=case).excerpt.location == "d.md"
    assert found("file", ["*.md", "*.ipynb"], case=case, at_least=2) is False


def test_a_file_that_is_not_text_counts():
    assert found("file", "*.png", case=casefile_of(sizes={"figures/a.png": 90}), paths="figures") is True


MANIFESTS = {
    "requirements-dev.txt": "# ghost\n-r base.txt\nReal_Thing[all]>=1 ; os_name == 'nt'  # ghost\n",
    "pyproject.toml": '[project]\ndescription = "ghost"\ndependencies = [\n  # "ghost",\n  "real-thing==1",\n]',
    "a/pyproject.toml": '[tool.poetry.group.dev.dependencies]\n# ghost = "1"\nreal-thing = {version = "^1"}',
    "setup.py": 'NEEDS = ["real-thing"]  # "ghost"\nsetup(name="ghost", install_requires=NEEDS)',
    "setup.cfg": "[options]\ninstall_requires =\n    # ghost\n    real-thing>=1\n",
    "Pipfile": '[packages]\n# ghost = "*"\nreal-thing = "*"',
    "environment.yml": "name: ghost\ndependencies:\n  - python=3.12\n  - pip:\n    - real-thing==1",
    "package.json": '{"name": "ghost", "scripts": {"ghost": "x"},\n"devDependencies": {"real-thing": "1"}}',
    "go.mod": "module ghost\nrequire (\n\texample.org/real-thing/v2 v2.0.0\n\texample.org/ghost v1 // indirect\n)",
    "pom.xml": '<project xmlns="urn:m"><dependencies><!-- <dependency><artifactId>ghost</artifactId></dependency> -->\n'
    "<dependency><groupId>org</groupId><artifactId>real-thing</artifactId></dependency></dependencies></project>",
    "build.gradle.kts": 'dependencies {\n// api("org:ghost:1")\n/*\napi("org:ghost:1")\n*/\napi("org:real-thing:1")\n}',
    "Cargo.toml": '[package]\nname = "ghost"\n[dependencies]\nreal-thing = "1"',
    "a/Cargo.toml": '[workspace]\nmembers = ["ghost"]\n[workspace.dependencies]\nreal-thing = "1"',
    "b/pyproject.toml": '[tool.hatch.envs.ghost]\ndependencies = ["real-thing"]',
    "hatch.toml": '[envs.ghost]\nextra-dependencies = ["real-thing"]',
}


@pytest.mark.parametrize("path", MANIFESTS)
def test_a_declared_package_counts_and_a_mention_does_not(path):
    files = {path: MANIFESTS[path], "a.py": "import ghost"}
    excerpt = finding("dependency", "real.thing", files).excerpt
    assert "thing" in MANIFESTS[path].split("\n")[int(excerpt.location.rpartition(":")[2]) - 1].lower()
    assert found("dependency", "ghost", files) is False


def test_a_package_counts_once_however_often_it_is_declared():
    assert found("dependency", "real*", MANIFESTS, at_least=2, paths=["*.txt", "*.toml"]) is False


def test_a_broken_manifest_is_undetermined_and_the_starters_earns_nothing():
    assert found("dependency", "flask", {"pyproject.toml": "[project"}) is None
    case = casefile_of({"requirements.txt": "flask"}, starter={"requirements.txt"})
    assert found("dependency", "flask", case=case) is False


@pytest.mark.parametrize(
    "files",
    [{"env.yaml": "dependencies:\n  - conda-forge::numpy 2.1"}, {"pixi.toml": '[dependencies]\nnumpy = "*"'}],
)
def test_conda_packages_are_read_in_their_other_forms(files):
    assert found("dependency", "numpy", files) is True


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": '[tool.pixi.dependencies]\nwanted = "*"'},
        {"build.gradle": "dependencies {\n  testImplementation group: 'org', name: 'wanted', version: '4'\n}"},
    ],
)
def test_pixi_settings_and_gradle_maps_declare_packages(files):
    assert found("dependency", "wanted", files) is True
