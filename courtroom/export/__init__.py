"""Verdicts as files."""
