from courtroom.ui.frame import frame
from courtroom.ui.views import compare

with frame("Compare") as visit:
    compare.show(visit)
