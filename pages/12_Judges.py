from courtroom.ui.hearing import judges
from courtroom.ui.shell.frame import frame

with frame("Judges") as visit:
    judges.show(visit)
