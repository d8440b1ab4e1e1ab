"""Translation memories and fuzzy search."""
