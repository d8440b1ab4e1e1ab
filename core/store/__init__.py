"""The SQLite files: schema, migrations and locking."""
