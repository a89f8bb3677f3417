from courtroom.ui.docket import page
from courtroom.ui.shell.frame import frame

with frame("Docket") as visit:
    page.show(visit)
