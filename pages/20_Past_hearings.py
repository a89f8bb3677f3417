from courtroom.ui.archive import past_hearings
from courtroom.ui.shell.frame import frame

with frame("Past hearings") as visit:
    past_hearings.show(visit)
