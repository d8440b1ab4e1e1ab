"""The task-oriented metric: a weighted sum of whatever is known about a segment."""
