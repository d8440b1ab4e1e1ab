"""Judging metrics by how well they track time, keys and ratings."""
