from courtroom.ui.frame import frame
from courtroom.ui.views import evidence

with frame("Evidence") as visit:
    evidence.show(visit)
