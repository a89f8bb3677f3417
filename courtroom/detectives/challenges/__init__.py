"""What the judges look for behind the facts of any course."""
