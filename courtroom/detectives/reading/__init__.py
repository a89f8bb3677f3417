"""The model detective. It reads the student's work once, for all that checks cannot settle."""
