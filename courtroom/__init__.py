"""Grades a repository and its report against a rubric, with evidence for every score."""
