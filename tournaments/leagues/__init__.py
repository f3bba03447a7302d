"""Leagues: events linked into a season, with one table."""
