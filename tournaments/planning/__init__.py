"""Planning an event by simulating it on the real engine."""
