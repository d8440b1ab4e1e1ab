"""Reading what an analysis takes from projects, studies and tables."""
