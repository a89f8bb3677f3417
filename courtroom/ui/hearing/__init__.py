"""The pages about one hearing."""
