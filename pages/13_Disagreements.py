from courtroom.ui.hearing import disagreements
from courtroom.ui.shell.frame import frame

with frame("Disagreements") as visit:
    disagreements.show(visit)
