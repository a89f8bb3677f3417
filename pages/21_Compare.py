from courtroom.ui.archive import compare
from courtroom.ui.shell.frame import frame

with frame("Compare") as visit:
    compare.show(visit)
