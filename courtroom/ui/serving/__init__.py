"""The web server, and who may reach it."""
