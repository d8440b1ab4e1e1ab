"""Agreement between judges, in a study or in a table."""
