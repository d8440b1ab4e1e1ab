"""Child processes, for work that must not slow down typing."""
