from courtroom.ui.frame import frame
from courtroom.ui.views import past_hearings

with frame("Past hearings") as visit:
    past_hearings.show(visit)
