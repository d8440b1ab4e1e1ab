"""The grid of segments and its filter."""
