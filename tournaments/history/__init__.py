"""A game's past: the log page, the replay, and records."""
