"""The lists that open under the grid. Using them is part of the visit."""
