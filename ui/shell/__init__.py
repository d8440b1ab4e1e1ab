"""The main window, the start page, and what belongs to no one file."""
