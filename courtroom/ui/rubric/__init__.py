"""The Rubric page: writing a rubric in forms, trying it, applying it, and calibrating it."""
