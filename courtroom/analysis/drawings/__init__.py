"""Diagrams that are written as text."""
