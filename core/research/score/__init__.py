"""Scoring files of translations against references."""
