"""Version 1 of the JSON API, which docs/api.md describes. Keys may be added to it, and none taken away."""
