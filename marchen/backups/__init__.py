"""Backups. Whatever the database, a backup holds a SQLite file, so that any later release can
bring it up to date with its ordinary migrations before reading it."""
