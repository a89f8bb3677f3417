"""A course's rubric, as it is published, read with no model.

`formats` parses a file into blocks, `nesting` and `tables` make a tree of them, `lifting` and `regrouping` mend that
tree, `finding` picks the criteria from it, `scales` gives each its points, and `accounting` tells of the rest.
"""

from courtroom.authoring.importing.importer import Imported, NoCriteriaError, import_rubric, text_of

__all__ = ["Imported", "NoCriteriaError", "import_rubric", "text_of"]
