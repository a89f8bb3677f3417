from courtroom.ui.hearing import verdict
from courtroom.ui.shell.frame import frame

with frame("Verdict") as visit:
    verdict.show(visit)
