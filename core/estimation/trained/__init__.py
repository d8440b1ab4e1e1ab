"""Estimators that are trained once, on a table or on projects, and saved as a file."""
