"""The one model of a student's Python program. It is read, and never run.

`program` follows what the entry points reach, as traces of events whose values can be followed back with `flow`.
`uses` lists the uses of a qualified name in all the student's code.
"""

from courtroom.analysis.program.model import Program, layout_of, program, unparsed_files
from courtroom.analysis.program.uses import Use, UseKind, uses

__all__ = ["Program", "Use", "UseKind", "layout_of", "program", "unparsed_files", "uses"]
