"""Tagged text, tokens, sentences and language codes."""
