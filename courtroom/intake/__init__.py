"""The only code that touches what students hand in."""

import os

# Without git, importing GitPython would raise. A folder or a zip needs no git, and a clone says that it is missing.
os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
