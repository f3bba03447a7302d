"""The Django app: events, their games, and the screens that run them."""
