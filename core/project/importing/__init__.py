"""From the files that a user names to a stored project."""
