"""Showing and typing text that has inline tags."""
