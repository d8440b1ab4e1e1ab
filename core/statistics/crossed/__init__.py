"""Comparing conditions where participants and segments are crossed."""
