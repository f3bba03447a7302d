"""A game's log and snapshot: what they hold, how they are stored, and how they go back."""
