"""Built-in facts that any course can use. Code is read, and never run."""
