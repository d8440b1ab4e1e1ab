"""Reading users' XML safely, and writing XML."""
