"""Facts about the student's LangGraph system, read from the program model."""
