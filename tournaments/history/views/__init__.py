"""The log page, the replay, and records going out and coming in."""
