"""Built-in facts that any course can use. Code is read, and never run."""

from courtroom.detectives.general import notebooks, project, python, testing

PROBES = (*testing.PROBES, *project.PROBES, *python.PROBES, *notebooks.PROBES)
