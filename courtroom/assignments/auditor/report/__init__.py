"""What the report explains, and whether what it claims is so."""
