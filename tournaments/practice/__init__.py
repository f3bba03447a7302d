"""Games that play themselves: rehearsals, and the demo, whose routes exist only in a demo server."""
