"""The stored measures, which spare reading a large project's whole log."""
