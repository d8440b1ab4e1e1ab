"""Quality checks and spelling."""
