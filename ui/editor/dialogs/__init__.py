"""Dialogs on one segment, term or memory entry."""
