"""One folder for each research command."""
