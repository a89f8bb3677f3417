import pytest

from tests.support.checks import finding, found, notebook
from tests.support.submissions import casefile_of

ROUTES = """
    import fastapi as web
    from .shared import router

    app = web.FastAPI()

    @app.get("/a")
    def a(): ...

    @router.get("/b")
    def b(): ...

    def never_called():
        @app.get("/c")
        def c(): ...
"""
SERVICE = {"app/main.py": ROUTES, "app/shared.py": "from fastapi import APIRouter as R\nrouter = R()\n"}
USES = {
    "import": ("pandas", "import pandas as table"),
    "call": ("pandas.read_csv", "from pandas import read_csv as load; load('a.csv')"),
    "decorator": ("functools.cache", "from functools import cache as keep\n@keep\ndef f(): ..."),
    "base_class": ("pydantic.BaseModel", "from pydantic import BaseModel as B\nclass Item(B): ..."),
}


@pytest.mark.parametrize("probe", USES)
def test_an_aliased_use_counts_and_a_mention_does_not(probe):
    name, code = USES[probe]
    commented = "".join(f"# {line}\n" for line in code.split("\n"))
    assert found(probe, name, {"a.py": code}) is True
    assert found(probe, name, {"a.py": f'{commented}TEXT = """{code}"""\n', "notes.md": code}) is False


@pytest.mark.parametrize("probe", USES)
def test_starter_files_earn_nothing(probe):
    name, code = USES[probe]
    assert found(probe, name, case=casefile_of({"a.py": code}, starter={"a.py"})) is False


def test_routes_are_counted_through_instances_and_modules_reachable_or_not():
    three = finding("decorator", "fastapi.*.get", SERVICE, at_least=3)
    four = finding("decorator", "fastapi.*.get", SERVICE, at_least=4)
    assert (three.found, three.excerpt.location) == (True, "app/main.py:7")
    assert four.found is False
    assert "3 uses of the decorator `fastapi.FastAPI.get` or `fastapi.APIRouter.get`" in four.rationale
    assert "asks for 4" in four.rationale


def test_a_lookalike_of_the_students_own_is_not_the_library():
    code = "import fastapi\nclass App:\n    def get(self, p): return print\napp = App()\n@app.get('/')\ndef a(): ..."
    assert found("decorator", "fastapi.*.get", {"a.py": code}) is False


@pytest.mark.parametrize(("own", "is_library"), [("def issue(): ...", True), ("def decode(token): ...", False)])
@pytest.mark.parametrize("package", [{"main.py": "import app.jwt"}, {"app/__init__.py": ""}])
def test_a_sibling_of_a_librarys_name_hides_it_only_if_it_has_what_is_used(package, own, is_library):
    files = {"app/jwt.py": own, "app/routes.py": "import jwt\njwt.decode('a')"} | package
    assert found("call", "jwt.decode", files) is is_library


@pytest.mark.parametrize(
    ("paths", "expected"),
    [([], False), ("**/*.py", False), ("tests/**", True), ("tests", True), ("test_*.py", True), ("src/", False)],
)
def test_tests_count_only_where_paths_names_them(paths, expected):
    assert found("import", "httpx", {"tests/test_a.py": "import httpx", "src/a.py": ""}, paths=paths) is expected


def test_a_notebook_is_read_past_its_magics_and_cited_by_cell():
    cells = notebook(
        {"cell_type": "markdown", "source": "pd.read_csv()"},
        "%pip install x\nimport pandas as pd",
        "!ls\ndf = pd.read_csv('a')",
    )
    assert finding("call", "pandas.read_csv", {"eda.ipynb": cells}).excerpt.location == "eda.ipynb:cell 3"


def test_a_wildcard_in_a_functions_name_does_not_reach_the_methods_of_its_result():
    files = {"a.py": "import pandas as pd\ndf = pd.read_csv('a')\ndf.head()\ndf.dropna().groupby('x')"}
    assert found("call", "pandas.read_*", files, at_least=2) is False
    assert found("call", "pandas.DataFrame.groupby", files) is True


def test_defining_a_method_does_not_call_it():
    assert found("call", "*.tidy", {"a.py": "class Table:\n    def tidy(self): ..."}) is False


def test_a_method_of_an_unknown_class_is_undetermined_unless_any_class_will_do():
    files = {"a.py": "import pandas\ndef summarise(table):\n    return table.groupby('x')"}
    assert found("call", "pandas.*.groupby", files) is None
    assert found("call", "*.groupby", files) is True
    assert found("call", "pandas.*.merge", files) is False


def test_routes_on_an_app_that_is_passed_in_are_not_called_missing():
    files = {"a.py": "import fastapi\ndef register(app):\n    @app.get('/')\n    def home(): ..."}
    assert found("decorator", "fastapi.*.get", files) is None


def test_a_broken_file_leaves_open_only_what_it_could_hold():
    files = {"a.py": "import pandas as pd\ndef f(:\n    pd.read_csv('a')"}
    assert found("call", "pandas.read_csv", files) is None
    assert found("call", "os.system", files) is False
    assert found("call", "os.system", case=casefile_of({"b.py": ""}, unread={"a.py": "it is too large"})) is None


def test_a_broken_cell_leaves_open_only_what_it_could_hold():
    files = {"a.ipynb": notebook("import pandas as pd", "sns.heatmap(")}
    assert found("call", "seaborn.heatmap", files) is None
    assert found("call", "pandas.read_csv", files) is False


def test_a_bare_name_may_come_from_anywhere_unless_it_is_pythons_own():
    files = {"a.py": "import torch, pydantic\nclass A(pydantic.BaseModel): ...\ntorch.load('a').eval()"}
    assert found("base_class", "BaseModel", files) is True
    assert found("call", "eval", files) is False


def test_every_match_is_counted_though_few_are_quoted():
    assert finding("call", "print", {"a.py": "print()\n" * 50}, at_least=50).rationale == "Found 50 calls to `print`."


def test_files_are_named_only_when_there_are_several():
    files = {"a.py": "print()", "b.py": "print()"}
    assert finding("call", "print", files).rationale == "Found 2 calls to `print`, in a.py and b.py."


def test_calling_what_was_made_does_not_make_another():
    files = {"a.py": "import torch\nlayer = torch.nn.Linear(1, 2)\nlayer(x)"}
    assert [found("call", "torch.nn.Linear", files, at_least=count) for count in (1, 2)] == [True, False]


def test_everything_in_a_package_includes_the_package():
    assert found("import", "sklearn.*", {"a.py": "import sklearn"}) is True


def test_a_call_in_a_parameters_annotation_counts():
    code = "from fastapi import Query\nfrom typing import Annotated\ndef page(size: Annotated[int, Query()] = 1): ..."
    assert found("call", "fastapi.Query", {"a.py": code}) is True


def test_a_class_counts_from_the_module_that_defines_it_too():
    code = "from fastapi.exceptions import HTTPException\nraise HTTPException(404)"
    assert found("call", "fastapi.HTTPException", {"a.py": code}) is True


def test_a_method_of_what_a_function_returned_is_undetermined():
    files = {"a.py": "import logging\nlogging.getLogger().info('')\nlogging.Formatter().error('')"}
    assert [found("call", f"logging.Logger.{method}", files) for method in ("info", "error")] == [None, False]


@pytest.mark.parametrize(
    "code",
    [
        "def f(db: Annotated[Session, Depends(g)]): ...",
        "async def f(*, db: Annotated[orm.Session, Depends(g)] | None = None): ...",
        "Db = Annotated[Session, Depends(g)]",
        "db: Annotated[Session, Depends(g)] = None",
        "def f():\n    db: Annotated[Session, Depends(g)]",
        "def f() -> Annotated[Session, Depends(g)]: ...",
        "class A(metaclass=Depends(g)): ...",
        "f'{Depends(g)}'",
        "print(f'{a:{Depends(g)}}')",
        "if __name__ == '__main__' and Depends(g): pass",
    ],
)
def test_a_call_counts_wherever_it_is_written(code):
    assert found("call", "fastapi.Depends", {"a.py": f"from fastapi import Depends\n{code}"}) is True


def test_an_import_from_the_future_is_an_import():
    assert found("import", "__future__", {"a.py": "from __future__ import annotations"}) is True


def test_a_cell_that_writes_a_python_file_is_python():
    assert found("call", "x.y", {"a.ipynb": notebook("%%writefile app.py\nimport x\nx.y()")}) is True


def test_an_alias_that_a_later_cell_imports_leaves_the_answer_open():
    assert found("call", "pandas.read_csv", {"a.ipynb": notebook("pd.read_csv('a')", "import pandas as pd")}) is None


def test_a_module_that_bears_the_librarys_whole_name_leaves_the_answer_open():
    files = {"app/sqlalchemy/orm.py": "from sqlalchemy.orm import Session\nSession()"}
    assert found("call", "sqlalchemy.orm.Session", files) is None
