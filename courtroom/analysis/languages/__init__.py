"""Source in languages other than Python, and the packages that a project declares."""
