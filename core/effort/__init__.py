"""Measures derived from the log."""
