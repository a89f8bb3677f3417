from courtroom.ui.rubric import page
from courtroom.ui.shell.frame import frame

with frame("Rubric") as visit:
    page.show(visit)
