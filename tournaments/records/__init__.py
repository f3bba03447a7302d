"""Game records in the `grand-melee/1` format, which docs/records.md describes."""
