from courtroom.ui.frame import frame
from courtroom.ui.rubric import page

with frame("Rubric") as visit:
    page.show(visit)
