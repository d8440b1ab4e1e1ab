"""Effort by condition: totals, gains, tests and the break-even point."""
