"""A course's rubric, as it is published, read with no model.

`formats` parses a file into blocks, `nesting` and `tables` make a tree of them, `finding` picks the criteria from the
tree, `scales` gives each its points, and `accounting` says what became of the rest.
"""

from courtroom.authoring.importing.importer import Imported, NoCriteriaError, import_rubric, text_of

__all__ = ["Imported", "NoCriteriaError", "import_rubric", "text_of"]
