"""Forecasts in an open project, which learn from its editor."""
