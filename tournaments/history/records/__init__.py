"""Game records, which docs/records.md describes."""
