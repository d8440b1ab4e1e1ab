"""What the editing commands do."""
