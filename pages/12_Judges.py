from courtroom.ui.frame import frame
from courtroom.ui.views import judges

with frame("Judges") as visit:
    judges.show(visit)
