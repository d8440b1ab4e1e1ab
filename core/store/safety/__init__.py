"""Locks, backups and checks that keep a file whole."""
