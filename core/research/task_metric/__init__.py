"""Fitting and applying the task-oriented metric."""
