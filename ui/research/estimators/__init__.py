"""Dialogs that train, evaluate and use estimators."""
