"""What stands around every page: its frame, the sidebar, and work in the background."""
