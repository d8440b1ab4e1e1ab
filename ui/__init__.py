"""Qt widgets and models."""
