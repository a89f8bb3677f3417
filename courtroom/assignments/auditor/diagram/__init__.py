"""What the report's diagrams show."""
