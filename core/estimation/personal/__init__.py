"""Estimates that learn from one editor, segment by segment."""
