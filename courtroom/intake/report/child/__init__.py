"""What runs in the reader's own process, where a crash or a hang costs only one report.

It is imported there as the top-level package `child`, so that it starts without the rest of Courtroom.
Its modules therefore import each other relatively, and nothing else of ours but `courtroom.processes.child`.
"""
