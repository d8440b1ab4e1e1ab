"""Reading and writing tables: CSV, TSV, XLSX and JSON."""
