"""What the controller has looked up or measured off the GUI thread."""
