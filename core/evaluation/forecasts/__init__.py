"""A project's forecasts for one editor, and how they turned out."""
