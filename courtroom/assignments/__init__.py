"""A folder for each assignment. Only `courtroom.catalogue` imports them, and it finds them by itself."""
