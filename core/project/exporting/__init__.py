"""Writing a project's translation, and its recorded work."""
