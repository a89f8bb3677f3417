"""Facts about a submission."""
