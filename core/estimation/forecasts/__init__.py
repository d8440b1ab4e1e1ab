"""Forecasts in a project, which learn from its editor, and how they turned out."""
