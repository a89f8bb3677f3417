from courtroom.ui.frame import frame
from courtroom.ui.views import disagreements

with frame("Disagreements") as visit:
    disagreements.show(visit)
