"""Learning post-editing rules from repeated corrections."""
