"""An open project: its workspace, its commands and their dialogs."""
