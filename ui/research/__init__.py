"""The dialogs of the Research menu."""
