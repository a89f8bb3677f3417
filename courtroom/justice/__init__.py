"""The Chief Justice: scores and a ruling from evidence and opinions. Pure: no model, clock or I/O."""

from courtroom.justice.corrections import corrected, fact_basis, standing
from courtroom.justice.deliberation import deliberate

__all__ = ["corrected", "deliberate", "fact_basis", "standing"]
