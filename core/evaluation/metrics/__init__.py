"""Scoring files with metrics, and judging metrics by how well they track effort and ratings."""
