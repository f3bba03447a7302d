"""A league's public pages, and its organizers'."""
