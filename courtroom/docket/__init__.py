"""A whole class: its roster, its run, and what can be said of all its students together.

store.dockets.all(), .rubric(id), .students(id) the classes; each student with their current hearing
regrade.regrade(store, id, rubric)             makes a rubric the class's; then run the class
run.run_docket(store, id, access, stop)        hears every student who has no verdict yet
"""
