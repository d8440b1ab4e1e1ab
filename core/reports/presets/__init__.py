"""Other tools' tables, computed from the log."""
