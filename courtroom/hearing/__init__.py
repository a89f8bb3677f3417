"""What the dashboard, the command and the class run ask of the court."""
