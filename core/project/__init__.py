"""Whole-project jobs that the window and the command line share."""
