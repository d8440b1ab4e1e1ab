"""Learning rules from post-edits, and measuring their impact."""
