"""A game's log: the kinds of action in it, each declared once, and reading its past."""
