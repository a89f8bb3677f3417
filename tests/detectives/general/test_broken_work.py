import pytest

from tests.support.checks import fact

README, DOCKERFILE, IMPORTS = "readme_missing_files", "dockerfile_missing_files", "broken_imports"
GENERATED = "# App\n\nThis project was bootstrapped with Create React App.\n\n## Available Scripts\n\n" + "word " * 50
CASES = [
    (README, True, {"README.md": "```sh\npip install -r requirements.txt\n```"}),
    (README, True, {"README.md": "The model is in `train.py`."}),
    (README, True, {"README.md": "![Plot](images/plot.png)"}),
    (README, False, {"README.md": "Run `python Train.py`. ![](a%20b.png)", "src/train.py": "x", "a b.png": "x"}),
    (README, False, {"README.md": "Create a `keys.py`.\n\nThen `python keys.py`, or `python your_script.py`."}),
    (README, False, {"README.md": "Edit `local.py`.", ".gitignore": "local.py"}),
    (README, False, {"README.md": "[It](https://example.com/a.py), [up](../a.md), [part](#a.md)"}),
    (DOCKERFILE, True, {"Dockerfile": 'COPY ["serve.py", \\\n "model.bin", "./"]', "serve.py": "x"}),
    (DOCKERFILE, False, {"app/Dockerfile": "COPY --chown=a:a ./src/ . /app", "app/src/a.py": "x"}),
    (DOCKERFILE, False, {"Dockerfile": "COPY --from=a /x /x\nCOPY target/a.jar *.lock $A /\n# COPY a b"}),
    (DOCKERFILE, False, {"Dockerfile": "COPY model_3.bin .", "train.py": 'save(f"model_{depth}.bin")'}),
    (IMPORTS, True, {"app/main.py": "from .models import User"}),
    (IMPORTS, True, {"main.py": "import app.db\nimport app.models", "app/db.py": "x = 1"}),
    (IMPORTS, False, {"main.py": "import numpy.linalg\ntry:\n    from .local import *\nexcept ImportError:\n    pass"}),
    (IMPORTS, False, {"airflow/dags/a.py": "from airflow.operators.bash import BashOperator"}),
    (IMPORTS, True, {"src/a.jsx": "import Nav from './Nav';"}),
    (IMPORTS, False, {"a.ts": "import './b.js'; import './c'; import './dist/d';", "b.ts": "1", "c/index.ts": "1"}),
    (IMPORTS, True, {"A.java": "package shop;\nimport shop.Cart;\nclass A {}"}),
    (IMPORTS, False, {"A.java": "package shop;\nimport shop.R;\nimport java.util.List;\nclass A {}"}),
    (IMPORTS, True, {"go.mod": "module a.io/shop", "a.go": 'package a\nimport "a.io/shop/cart"\n'}),
    (IMPORTS, True, {"list.c": '#include "list.h"\n'}),
    (IMPORTS, False, {"main.c": '#include "curl/curl.h"\n'}),
    ("template_readme", True, {"README.md": GENERATED}),
    ("readme", False, {"README.md": GENERATED}),
    ("template_readme", False, {"README.md": GENERATED + "\n\n## The shop\n\n" + "mine " * 30}),
]


@pytest.mark.parametrize(("id", "expected", "files"), CASES)
def test_only_what_is_plainly_broken_is_accused(id, expected, files):
    assert fact(f"general.{id}", files).found is expected


def test_the_starters_readme_is_not_the_students():
    assert fact("general.template_readme", {"README.md": "Do this."}, starter={"README.md"}).found is True


def test_a_file_may_be_among_those_that_were_not_seen():
    assert fact(f"general.{README}", CASES[0][2], unseen="The code is in a submodule.").found is None
