"""The demo: a game that plays itself. Its routes exist only in a server started as the demo."""
