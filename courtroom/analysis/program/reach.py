"""The code that would run, for facts that must not rest on code that is only lying about."""

import re
from dataclasses import dataclass

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.model import Program, program, unparsed_files


@dataclass(frozen=True)
class Reach:
    program: Program
    home: str | None = None  # The file at the heart of the project, if an assignment can tell which that is.

    def unread_mentioning(self, case: Casefile, pattern: str) -> list[str]:
        """The unreadable files that may be part of the program, and whose text matches or is not available."""
        texts = case.submission.texts
        imported = {source.path for source in self.program.sources}
        return [
            path
            for path in unparsed_files(case)
            if (path not in texts or re.search(pattern, texts[path]))
            and (self.home is None or path in imported or path in self.program.layout.scripts)
        ]


@shared
def reach_of(case: Casefile) -> Reach:
    followed = program(case)
    followed.start_as_library()
    return Reach(followed)
