"""Getting a model onto the disk in the one form that the neural engine runs."""
