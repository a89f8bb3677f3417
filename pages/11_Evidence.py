from courtroom.ui.hearing import evidence
from courtroom.ui.shell.frame import frame

with frame("Evidence") as visit:
    evidence.show(visit)
