"""Visits, events and replay: the one way a target changes."""
