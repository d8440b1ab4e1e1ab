"""Offline machine translation: engines, the process that runs them, and installing their models."""
