"""Word documents, Transitional and Strict."""
