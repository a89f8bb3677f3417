"""A report's text: its sentences, their language and how they are meant."""
