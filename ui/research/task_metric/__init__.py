"""Dialogs that fit and apply the task-oriented metric."""
