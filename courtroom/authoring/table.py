"""What drafting takes for a mention of the report."""

import re

ABOUT_THE_REPORT = re.compile(r"\b(report|write-?up|writing(?!.*\b(tests|code)\b)|essay|paper)\b", re.IGNORECASE)
