"""Entry points: the command line and the start of the window."""
