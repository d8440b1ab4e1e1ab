"""The result of an analysis in the window."""
