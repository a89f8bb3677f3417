from courtroom.ui.frame import frame
from courtroom.ui.views import live_hearing

with frame("Live hearing") as visit:
    live_hearing.show(visit)
