"""Courtroom's own processes."""
