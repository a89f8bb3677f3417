"""Writing a rubric: editing, importing and drafting it, and testing it on work that is already stored."""
