import json

import pytest

from courtroom.analysis.program import unparsed_files, uses
from tests.support.submissions import casefile_of


def places(files, kind, glob, **options):
    return [use.excerpt.location for use in uses(casefile_of(files), kind, glob, **options)]


def notebook(*cells):
    written = [{"cell_type": "markdown", "source": ["pd.read_csv('x')"]}]
    return json.dumps({"cells": written + [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


@pytest.mark.parametrize(
    ("kind", "glob", "code"),
    [
        ("import", "pandas", "import pandas as pd"),
        ("import", "sklearn", "from sklearn.linear_model import Ridge"),
        ("import", "sklearn.*.Ridge", "def f():\n    from sklearn.linear_model import Ridge as R"),
        ("call", "pandas.read_csv", "import pandas as pd\ndef unused(): return pd.read_csv('x')"),
        ("call", "pandas.read_csv", "from pandas import *\nif False:\n    read_csv('x')"),
        ("call", "pandas.read_csv", "import pandas\ndef f():\n    return\n    pandas.read_csv('x')"),
        (
            "call",
            "pandas.*.groupby",
            "import pandas\ndef load(): return pandas.read_csv('x')\nload()[['a']].groupby('a')",
        ),
        ("call", "pandas.*.groupby", "import pandas\ndef f(table: pandas.DataFrame): table.groupby('a')"),
        (
            "call",
            "httpx.Client.get",
            "import httpx\nclass A:\n def __init__(self): self.c = httpx.Client()\n def f(self): self.c.get('/')",
        ),
        ("import", "pandas", "import importlib\nimportlib.import_module('pandas')"),
        ("call", "db.Session.commit", "import db, typing\ndef f(one: typing.Annotated[db.Session, 1]): one.commit()"),
        ("call", "db.Session.commit", "import db\ndef f(one: db.Session | None): one.commit()"),
        ("call", "len", "raise ValueError from len('')"),
        ("call", "len", "match 1:\n    case 2 if len(''): ..."),
        ("call", "a.g", "def d(f): return lambda: f()\n@d\ndef g(): ...\ng()"),
        ("decorator", "a.role", "def role(name): return lambda f: f\n@role('admin')\ndef f(): ..."),
        ("call", "open", "print(f'{open('x')!r:>{9}}')"),
        ("call", "len", "[x for x in input() if (n := len(x))]"),
        ("call", "len", "input()[len(input()):]"),
        ("call", "len", "assert input(), len(input())"),
        ("call", "json.loads", "import json\ntry:\n    pass\nexcept ImportError:\n    json.loads('1')"),
        (
            "decorator",
            "fastapi.FastAPI.get",
            "import fastapi as f\napp = f.FastAPI()\n@app.get('/')\nasync def home(): ...",
        ),
        ("decorator", "dataclasses.dataclass", "from dataclasses import dataclass\n@dataclass\nclass A[T]: ..."),
        ("base_class", "pydantic.BaseModel", "from pydantic import BaseModel as B\nclass A(B): ..."),
    ],
)
def test_a_use_counts_once_and_a_mention_never(kind, glob, code):
    assert places({"a.py": code}, kind, glob) == [f"a.py:{code.count(chr(10)) + 1 - (kind == 'decorator')}"]
    assert places({"a.py": f"text = {code!r}\n# " + code.replace("\n", "\n# ")}, kind, glob) == []


def test_names_are_followed_through_other_modules_and_inheritance():
    files = {
        "svc/__init__.py": "from .core import api, Base",
        "svc/core.py": "import fastapi, pydantic\napi = fastapi.APIRouter()\nclass Base(pydantic.BaseModel): ...",
        "svc/routes.py": "from svc import api as r, Base\nclass User(Base): ...\n@r.post('/')\ndef add(): ...",
    }
    assert places(files, "decorator", "fastapi.*.post") == ["svc/routes.py:3"]
    assert places(files, "base_class", "pydantic.BaseModel") == ["svc/core.py:3", "svc/routes.py:2"]


def test_a_module_is_found_by_way_of_sys_path():
    files = {
        "bin/go.py": "import sys\nsys.path.append('../lib')\nfrom net import get\nget()",
        "lib/net.py": "from httpx import get",
    }
    assert places(files, "call", "httpx.get") == ["bin/go.py:4"]


def test_a_file_named_like_a_library_does_not_hide_it():
    files = {"app/__init__.py": "", "app/openai.py": "import openai", "app/use.py": "import openai\nopenai.OpenAI()"}
    assert places(files, "call", "openai.OpenAI") == ["app/use.py:2"]


def test_a_folder_named_like_a_library_does_not_hide_it():
    files = {"alembic/env.py": "from alembic import op\nop.execute('')"}
    assert places(files, "call", "alembic.op.execute") == ["alembic/env.py:2"]


def test_a_folder_whose_modules_are_imported_by_a_computed_name_is_the_students():
    files = {
        "a.py": "import importlib\nn = 'net'\nimportlib.import_module(f'lib.{n}').get()",
        "lib/net.py": "from httpx import get",
    }
    assert places(files, "call", "httpx.get") == ["a.py:3"]


def test_tests_count_only_on_request_and_starter_files_never():
    files = {"a.py": "print(1)", "tests/test_a.py": "print(2)"}
    assert places(files, "call", "print") == ["a.py:1"]
    assert places(files, "call", "print", tests=True) == ["a.py:1", "tests/test_a.py:1"]
    assert uses(casefile_of(files, starter={"a.py"}), "call", "print") == []


def test_a_notebook_is_read_through_its_magics_and_cited_by_cell():
    cells = [
        "%matplotlib inline\n!pip install pandas\nimport pandas as pd",
        "%%bash\npd.read_csv(",
        "%time pd.read_csv('x')",
    ]
    case = casefile_of({"study.ipynb": notebook(*cells)})
    (use,) = uses(case, "call", "pandas.read_csv")
    assert (use.excerpt.location, use.excerpt.content) == ("study.ipynb:cell 4", "pd.read_csv('x')")
    assert unparsed_files(case) == {}


def test_a_broken_cell_is_named_and_the_others_still_count():
    case = casefile_of({"study.ipynb": notebook("def broken(:", "print(1)")})
    assert unparsed_files(case) == {"study.ipynb": "syntax error in cell 2"}
    assert len(uses(case, "call", "print")) == 1


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "code", "source": [1]}]}'])
def test_what_is_not_a_notebook_is_named(text):
    assert unparsed_files(casefile_of({"a.ipynb": text})) == {"a.ipynb": "it is not a valid notebook"}


def test_a_syntax_error_is_named_with_its_line():
    assert unparsed_files(casefile_of({"a.py": "x = 1\ny = = 2\n"})) == {"a.py": "syntax error at line 2"}
