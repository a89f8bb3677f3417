from courtroom.ui.frame import frame
from courtroom.ui.views import new_hearing

with frame("New hearing") as visit:
    new_hearing.show(visit)
