"""Parts of a hearing that several pages show."""
