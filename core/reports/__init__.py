"""Report tables, charts and the HTML page."""
