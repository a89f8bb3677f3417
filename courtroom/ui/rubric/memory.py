"""What one browser tab knows of the rubric that it edits."""

import json
from dataclasses import dataclass, field

from courtroom.store.rubrics import Document


@dataclass
class Memory:
    seen: str = ""
    history: list[tuple[str, Document]] = field(default_factory=list)  # The field typed in, and the rubric before.
    surprises: int = 0

    def saw(self, document: Document) -> None:
        self.seen = json.dumps(document)

    def catch_up(self, document: Document) -> bool:
        """Whether another tab has changed it. Undoing is then over, since it would undo their work too."""
        before = self.seen
        self.saw(document)
        if before in ("", self.seen):
            return False
        self.history.clear()
        self.surprises += 1
        return True
