"""CSV, TSV and XLSX tables with a source column, as documents."""
