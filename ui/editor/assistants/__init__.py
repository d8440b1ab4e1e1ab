"""Engines and learners that follow the controller and offer their help."""
