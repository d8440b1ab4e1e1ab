"""What an analysis returns: sections of sentences, tables and charts."""
