"""A model turns a published rubric into checks, once, so that the rule bench can grade a class with no model.

`starting_point` gets the criteria, with `outline` where the plain import is unsure. `checks` asks for their checks,
by `guide.md`, and `proposals` validates and applies them.
"""

from courtroom.authoring.drafting.draft import Draft, draft_rubric

__all__ = ["Draft", "draft_rubric"]
