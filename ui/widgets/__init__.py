"""Widgets, dialogs and background jobs that every feature builds on."""
