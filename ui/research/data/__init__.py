"""Choosing the data for an analysis."""
