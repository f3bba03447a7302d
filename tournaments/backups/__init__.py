"""Backups. Whatever the database, a backup is one SQLite file, so a hosted game can go on on a laptop."""
