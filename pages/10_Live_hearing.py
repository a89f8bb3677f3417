from courtroom.ui.hearing import live_hearing
from courtroom.ui.shell.frame import frame

with frame("Live hearing") as visit:
    live_hearing.show(visit)
