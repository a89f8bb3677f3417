from courtroom.ui.frame import frame
from courtroom.ui.views import verdict

with frame("Verdict") as visit:
    verdict.show(visit)
